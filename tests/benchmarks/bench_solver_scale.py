"""`caverna solve --any` as a whole process, from a small maze to a million cells."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.command import CAVERNA
from tests.plugins.games.cave.solver.families import maze

SIDES = (15, 317, 1001)  # the last has ten times the cells of the one before
ROUNDS = 5


def save_maze(side, path):
    """With guards at the exit, or a dash would win it without looking at most of the cave."""
    text = maze(side, seed=1).replace("X#", " " + "P" * (side // 5) + "X#")
    rows = text.splitlines()
    path.write_text("\n".join(row.ljust(len(rows[-2]), "#") for row in rows))
    return text.count("P")


def run(command):
    """(wall seconds, CPU seconds, peak megabytes, output)."""
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, _, usage = os.wait4(process.pid, 0)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes, output


def report(label, command):
    *figures, outputs = zip(*(run(command) for _ in range(ROUNDS)), strict=True)
    wall, cpu, megabytes = map(statistics.median, figures)
    assert not outputs[0] or json.loads(outputs[0])["status"] == "solved"
    print(f"{label:36}{wall:6.2f} s {cpu:6.2f} s of CPU {megabytes:5.0f} MB", flush=True)
    return cpu


def main():
    report("Python doing nothing", [sys.executable, "-c", ""])
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        for side in SIDES:
            path = Path(folder, f"{side}.cave")
            # Not in this process: a child's peak memory starts from its parent's.
            with ProcessPoolExecutor(1) as pool:
                monsters = pool.submit(save_maze, side, path).result()
            label = f"{side}x{side} maze, {monsters:,} monsters"
            seconds.append(report(label, [CAVERNA, "solve", path, "--any", "--json"]))
    small, middle, large = seconds
    print(
        f"Ten times the cells: {large / middle:.1f} times the time,"
        f" or {(large - small) / (middle - small):.1f} without start-up."
    )


if __name__ == "__main__":
    main()
