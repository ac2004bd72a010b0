"""What isolation costs, how it scales with jobs, and the coordinator's memory.

python -m tests.benchmarks.bench_tournament [--agents 100] [--maps 100]
"""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

TURNS = 50
AGENT = "def act(observation):\n    return observation.actions[{} % len(observation.actions)]\n"
# The command itself, which then tells its own peak memory apart from that of its workers.
COORDINATOR = """
import atexit, resource, sys
from caverna.cli.main import main
atexit.register(lambda: print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, file=sys.stderr))
main()
"""


class Cost(NamedTuple):
    """Milliseconds a match."""

    wall: float
    cpu: float
    peak_mb: float = 0


def cave(seed):
    """It has no exit and no monster, so every match lasts all its turns."""
    rng = random.Random(seed)
    inner = ["".join(rng.choices(" #A", [14, 5, 1], k=18)) for _ in range(10)]
    inner[0] = "S " + inner[0][2:]
    return "\n".join(["#" * 20, *(f"#{row}#" for row in inner), "#" * 20])


def measure(work, matches):
    def cpu():
        spent = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return sum(each.ru_utime + each.ru_stime for each in spent)

    began, used = time.perf_counter(), cpu()
    peak_mb = work() or 0
    wall, used = time.perf_counter() - began, cpu() - used
    return Cost(1000 * wall / matches, 1000 * used / matches, peak_mb)


def bare_fork():
    """The least that any isolated match can cost: a fork, and a JSON round trip a turn."""
    (their_in, out), (back, their_out) = os.pipe(), os.pipe()
    if (pid := os.fork()) == 0:
        os.close(out)
        for line in os.fdopen(their_in, "rb"):
            reply = {"action": json.loads(line)["actions"][0]}
            os.write(their_out, json.dumps(reply).encode() + b"\n")
        os._exit(0)
    os.close(their_in)
    os.close(their_out)
    with os.fdopen(back, "rb") as replies:
        for turn in range(TURNS):
            os.write(out, json.dumps({"turn": turn, "actions": ["up", "left"]}).encode() + b"\n")
            json.loads(replies.readline())
        os.close(out)
    os.waitpid(pid, 0)


def bare(matches):
    def work():
        for _ in range(matches):
            bare_fork()

    return measure(work, matches)


def tournament(folder, agents, maps, jobs):
    folder.mkdir()
    for number in range(agents):
        (folder / f"agent{number}.py").write_text(AGENT.format(number))
    (folder / "maps").mkdir()
    for number in range(maps):
        (folder / f"maps/{number}.cave").write_text(cave(number))
    options = f"--agent . --maps maps --out out --seed 1 --max-turns {TURNS} --jobs {jobs} --json"

    def work():
        with (folder / "report.json").open("w") as report:
            command = [sys.executable, "-c", COORDINATOR, "tournament", *options.split()]
            done = subprocess.run(command, cwd=folder, stdout=report, stderr=subprocess.PIPE)
        assert done.returncode == 0, done.stderr
        return int(done.stderr.split()[-1]) / (2**20 if sys.platform == "darwin" else 2**10)

    cost = measure(work, agents * maps)
    # A line at a time: a process that has grown forks more slowly, which would flatter us.
    with (folder / "report.json").open() as report:
        assert sum(f'"turns": {TURNS},' in line for line in report) == agents * maps
    return cost


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agents", type=int, default=100)
    parser.add_argument("--maps", type=int, default=100)
    size = parser.parse_args()
    matches = size.agents * size.maps
    with tempfile.TemporaryDirectory() as scratch:
        before = bare(matches // 10)
        one = tournament(Path(scratch, "one"), size.agents, size.maps, jobs=1)
        after = bare(matches // 10)
        two = tournament(Path(scratch, "two"), size.agents, size.maps, jobs=2)
        tenth = tournament(Path(scratch, "tenth"), size.agents, size.maps // 10, jobs=2)
    floor = Cost((before.wall + after.wall) / 2, (before.cpu + after.cpu) / 2)
    print(f"{matches:,} matches of {TURNS} turns; milliseconds a match")
    for name, cost in (("bare fork", floor), ("one job", one), ("two jobs", two)):
        total = cost.wall * matches / 1000
        print(f"  {name:10} wall {cost.wall:6.2f}  cpu {cost.cpu:6.2f}  in all {total:6.1f} s")
    wall, cpu = one.wall / floor.wall, one.cpu / floor.cpu
    print(f"one job over a bare fork: wall {wall:.2f}x, cpu {cpu:.2f}x (target: at most 5)")
    print(f"two jobs over one: {one.wall / two.wall:.2f}x as fast (target: at least 1.6)")
    print(f"coordinator's peak: {two.peak_mb:.1f} MB, and {tenth.peak_mb:.1f} MB at a tenth")


if __name__ == "__main__":
    main()
