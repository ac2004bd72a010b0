"""What a person waits for: a whole `caverna solve`, and the screen after a key."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.bench_engine import hall
from tests.command import CAVERNA
from tests.terminal import Terminal

RUNS = 21
KEYS = 100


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
    """From writing each key until the first bytes of the answer. A frame is a single write."""
    seconds = []
    for key in keys:
        terminal.read(0.05)
        began = time.perf_counter()
        terminal.press(key)
        answer = terminal.process.read_nonblocking(65536, 5)
        seconds.append(time.perf_counter() - began)
        terminal.take(answer)
    return seconds


def report(name, seconds):
    median, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
    print(f"{name:34}{median:7.1f} ms median {worst:7.1f} ms worst")


def main():
    commands = {
        "python, doing nothing": [sys.executable, "-c", "pass"],
        "caverna solve 07-save-it": [CAVERNA, "solve", "07-save-it"],
    }
    for name, seconds in process_seconds(commands).items():
        print(f"{name:34}{1000 * seconds:7.1f} ms median")
    with Terminal(program="cat") as terminal:
        report("a bare terminal's echo", answer_seconds(terminal, "a" * KEYS))
    for side in (21, 1000):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "hall.cave")
            path.write_text(hall(side - 2))
            with Terminal("play", path) as terminal:
                terminal.wait_for("Quiver")
                terminal.press("3")
                terminal.wait_for(r"\(\d+ in reach(?s:.*)To exit +go")
                moves = answer_seconds(terminal, ["left", "right"] * (KEYS // 2))
                report(f"key to screen, {side}x{side} cave", moves)
                report("escape to screen", answer_seconds(terminal, ["escape"] * 20))


if __name__ == "__main__":
    main()
