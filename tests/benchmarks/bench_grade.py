"""What grading costs beside the same matches as one sandboxed tournament."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.command import CAVERNA
from tests.submissions.downloads import moodle, write, zipped

AGENT = "# {}\ndef act(o):\n    return o.rng.choice(o.actions)\n"
ASSIGNMENT = """version = 1
max_turns = {turns}
[[task]]
name = "Public"
points = 6
maps = ["{public}"]
[[task]]
name = "Hidden"
points = 4
maps = ["{hidden}"]
hidden = true
"""
SHORT_CAVES = {f"{'ab'[n % 2]}/{n}.cave": f"#S{' ' * n}X#\n" for n in range(1, 5)}
# On the small one, unpacking and pages weigh most.
ASSIGNMENTS = {
    "large": {"public": "lessons", "hidden": "ai-cases", "turns": 100},
    "small": {"public": "a", "hidden": "b", "turns": 30},
}


def seconds(folder, words):
    """On the clock, and of CPU in all processes."""
    with tempfile.TemporaryDirectory() as out:
        before = os.times()
        command = [CAVERNA, *words.split(), "--out", out]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        _, _, user, system, clock = (b - a for a, b in zip(before, os.times(), strict=True))
        return clock, user + system


def measure(folder, rounds, size, values):
    write(folder, {"a.toml": ASSIGNMENT.format(**values)})
    same = "tournament --agent class --maps {public} --maps {hidden} --max-turns {turns} --sandbox"
    runs = [
        seconds(folder, same.format(**values)) + seconds(folder, "grade a.toml class.zip")
        for _ in range(rounds)
    ]
    figures = list(map(median, zip(*runs, strict=True)))
    for kind, (tournament, grading) in (("clock", figures[::2]), ("CPU", figures[1::2])):
        ratio = f"{grading / tournament:.2f} times"
        print(f"{size}, {kind}: tournament {tournament:.1f} s, grade {grading:.1f} s, {ratio}")


def main(students=200, rounds=1, *sizes):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        agents = {number: AGENT.format(number) for number in range(int(students))}
        download = {moodle(f"Student {n}", n, "agent.py"): text for n, text in agents.items()}
        write(folder, {f"class/{n}/agent.py": text for n, text in agents.items()})
        write(folder, SHORT_CAVES | {"class.zip": zipped(download)})
        print(f"{students} students")
        for size in sizes or ASSIGNMENTS:
            measure(folder, int(rounds), size, ASSIGNMENTS[size])


if __name__ == "__main__":
    main(*sys.argv[1:])
