"""What a person waits for: a whole `caverna solve`, and the screen after a key."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pexpect
import psutil

from tests.command import CAVERNA
from tests.terminal import Terminal

RUNS = 21
KEYS = 100
SIZE = (200, 60)
LONG_RUN = 10_000


def process_seconds(commands):
    """Medians. The commands take turns, so that drift hits all alike."""
    seconds = {name: [] for name in commands}
    for _ in range(RUNS):
        for name, words in commands.items():
            began = time.perf_counter()
            subprocess.run(words, check=True, stdout=subprocess.DEVNULL)
            seconds[name].append(time.perf_counter() - began)
    return {name: statistics.median(measured) for name, measured in seconds.items()}


def answer_seconds(terminal, keys):
    """From writing each key until the last byte of the frame that answers it."""
    seconds = []
    for key in keys:
        terminal.read(0.05)
        began = time.perf_counter()
        terminal.press(key)
        answer = terminal.process.read_nonblocking(65536, 5)
        ended = time.perf_counter()
        with suppress(pexpect.TIMEOUT):
            while True:
                answer += terminal.process.read_nonblocking(65536, 0.02)
                ended = time.perf_counter()
        seconds.append(ended - began)
        terminal.take(answer)
    return seconds


def cpu_seconds(terminal):
    return sum(psutil.Process(terminal.process.pid).cpu_times()[:2])


def time_keys(name, terminal, keys):
    before = cpu_seconds(terminal)
    seconds = answer_seconds(terminal, keys)
    median, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
    cpu = 1000 * (cpu_seconds(terminal) - before) / len(keys)
    print(f"{name:34}{median:7.1f} ms median {worst:7.1f} ms worst {cpu:7.1f} ms of CPU")


def pillars(side):
    """Rock in every window, so that each step redraws it all. The caver's row is clear."""
    rng = random.Random(0)
    rows = ["".join(rng.choices(" #A", (60, 39, 1), k=side)) for _ in range(side)]
    rows[side // 2] = "S".center(side - 1) + "X"
    return "\n".join(rows)


def cave(path, side):
    path.write_text(pillars(side))
    with Terminal("play", path, size=SIZE) as terminal:
        terminal.wait_for("Quiver")
        terminal.press("3")
        for settled in ("Par ", r"\(\d+ in reach", "To exit +go"):
            terminal.wait_for(settled)
        time_keys(
            f"key to screen, {side}x{side} cave",
            terminal,
            (["left"] * 5 + ["right"] * 5) * (KEYS // 10),
        )
        time_keys("escape to screen", terminal, ["escape"] * 20)


def editor(path, side):
    """The solver starts again after each change, so it runs during much of this."""
    path.write_text(pillars(side))
    with Terminal("edit", path, size=SIZE) as terminal:
        terminal.wait_for(r"Par +\d")
        time_keys(f"editor, {side}x{side}: moving", terminal, ["right"] * KEYS)
        time_keys("drawing", terminal, ["down", "#", "down", "a"] * (KEYS // 4))
        time_keys("undoing", terminal, "u" * (KEYS // 5))
        time_keys("a large rectangle", terminal, ["f", *["home", "pageup"] * 10])
        time_keys("resizing", terminal, ["z", *["right", "down"] * 10])


def long_run(path):
    """Played by a script, and taken up by Continue."""
    path.write_text(pillars(99))
    keys = "left*20 right*20 " * (LONG_RUN // 40)
    subprocess.run(
        [CAVERNA, "play", path, "--renderer=text"],
        input=keys.encode(),
        stdout=subprocess.DEVNULL,
        check=True,
    )
    with Terminal(size=SIZE) as terminal:
        terminal.wait_for("Continue")
        terminal.press("c")
        terminal.wait_for(f"Turns +{LONG_RUN}(?s:.*)Par ")
        time_keys(f"undo at turn {LONG_RUN:,}", terminal, "u" * KEYS)


def main():
    commands = {
        "python, doing nothing": [sys.executable, "-c", "pass"],
        "caverna solve 07-save-it": [CAVERNA, "solve", "07-save-it"],
    }
    for name, seconds in process_seconds(commands).items():
        print(f"{name:34}{1000 * seconds:7.1f} ms median")
    with Terminal(program="cat") as terminal:
        time_keys("a bare terminal's echo", terminal, "a" * KEYS)
    print(f"At {SIZE[0]}x{SIZE[1]}:")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CAVERNA_HOME"] = folder
        for side in (21, 1000):
            cave(Path(folder, "pillars.cave"), side)
        editor(Path(folder, "pillars.cave"), 301)
        long_run(Path(folder, "pillars.cave"))


if __name__ == "__main__":
    main()
