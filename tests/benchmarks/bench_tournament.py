"""What isolation and the sandbox cost, how they scale with jobs, and the coordinator's memory.

python -m tests.benchmarks.bench_tournament [--agents 50] [--maps 50] [--against OTHER/bin/caverna]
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
from functools import partial
from pathlib import Path
from typing import NamedTuple

TURNS = 50
ROUNDS = 3
AGENT = "def act(observation):\n    return observation.actions[{} % len(observation.actions)]\n"
# The command itself, which then tells its own peak memory apart from that of its workers.
COORDINATOR = """
import atexit, resource, sys
from caverna.cli.main import main
atexit.register(lambda: print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, file=sys.stderr))
main()
"""
OURS = (sys.executable, "-P", "-c", COORDINATOR)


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


def tournament(agents, maps, *flags, program=OURS):
    """The whole command is timed, its start and its report included."""
    options = f"--agent agents --maps maps --out out --seed 1 --max-turns {TURNS} --json"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "agents").mkdir()
        for number in range(agents):
            (folder / f"agents/agent{number}.py").write_text(AGENT.format(number))
        (folder / "maps").mkdir()
        for number in range(maps):
            (folder / f"maps/{number}.cave").write_text(cave(number))

        def work():
            with (folder / "report.json").open("w") as report:
                command = [*program, "tournament", *options.split(), *flags]
                done = subprocess.run(command, cwd=folder, stdout=report, stderr=subprocess.PIPE)
            assert done.returncode == 0, done.stderr
            peak = int(done.stderr.split()[-1]) if program == OURS else 0
            return peak / (2**20 if sys.platform == "darwin" else 2**10)

        cost = measure(work, agents * maps)
        # A line at a time: a process that has grown forks more slowly, which would flatter us.
        with (folder / "report.json").open() as report:
            assert sum(f'"turns": {TURNS},' in line for line in report) == agents * maps
    return cost


def against(other, size):
    """The two take turns, as the machine's speed drifts by more than they differ."""
    flags = "--jobs", "2", "--sandbox"
    theirs, ours = (tournament(*size, *flags, program=each) for each in ([other], OURS))
    return theirs.wall / ours.wall


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agents", type=int, default=50)
    parser.add_argument("--maps", type=int, default=50)
    parser.add_argument("--against", type=os.path.abspath, help="another installation's command")
    given = parser.parse_args()
    matches, size = given.agents * given.maps, (given.agents, given.maps)
    runs = {"one job": partial(tournament, *size, "--jobs", "1", "--no-sandbox")}
    if sys.platform == "linux":
        runs["sandboxed"] = partial(tournament, *size, "--jobs", "1", "--sandbox")
    runs["two jobs"] = partial(tournament, *size, "--jobs", "2", "--no-sandbox")

    print(f"{matches:,} matches of {TURNS} turns: milliseconds a match, and times a bare fork")
    # The bare fork is measured before and after each run, so that drift hits both alike.
    costs, after = {}, bare(matches // 10 + 1)
    for name, run in runs.items():
        before, costs[name], after = after, run(), bare(matches // 10 + 1)
        cost, wall, cpu = costs[name], (before.wall + after.wall) / 2, (before.cpu + after.cpu) / 2
        print(
            f"  {name:10} wall {cost.wall:5.2f} ({cost.wall / wall:.2f}x {wall:.2f})"
            f"  cpu {cost.cpu:5.2f} ({cost.cpu / cpu:.2f}x {cpu:.2f})"
        )
    print("targets: one job, sandboxed or not, at most 4 times a bare fork")
    one, two = costs["one job"], costs["two jobs"]
    print(f"two jobs over one: {one.wall / two.wall:.2f}x as fast (target: at least 1.6)")
    tenth = tournament(given.agents, given.maps // 10 or 1, "--jobs", "2", "--no-sandbox")
    print(f"coordinator's peak: {two.peak_mb:.1f} MB, and {tenth.peak_mb:.1f} MB at a tenth")
    if given.against:
        ratios = sorted(against(given.against, size) for _ in range(ROUNDS))
        shown = ", ".join(f"{ratio:.2f}" for ratio in ratios)
        print(f"two jobs, times as fast as the other: {shown} (target: at least 1)")


if __name__ == "__main__":
    main()
