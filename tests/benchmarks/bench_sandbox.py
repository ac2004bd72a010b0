"""What a match costs in each sandbox, beside a bare fork.

python -m tests.benchmarks.bench_sandbox [--agents 40] [--maps 40]
"""

import argparse
import os
import tempfile
from pathlib import Path

from tests.benchmarks.bench_tournament import TURNS, bare, tournament
from tests.plugins.tournaments.sandbox.confined import other_kernel

_SLOW = 40  # bubblewrap plays this many times fewer matches, or it would take minutes


def show(name, agents, maps, *flags):
    """The bare fork is measured before and after, so that drift hits both alike."""
    before, cost, after = bare(100), tournament(agents, maps, "--jobs", "1", *flags), bare(100)
    wall, cpu = (before.wall + after.wall) / 2, (before.cpu + after.cpu) / 2
    print(
        f"  {name:32} wall {cost.wall:6.1f} ({cost.wall / wall:.1f}x {wall:.1f})"
        f"  cpu {cost.cpu:6.1f} ({cost.cpu / cpu:.1f}x {cpu:.1f})"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agents", type=int, default=40)
    parser.add_argument("--maps", type=int, default=40)
    given = parser.parse_args()
    size = given.agents, given.maps
    print(f"Matches of {TURNS} turns: milliseconds a match, and times a bare fork")
    show("no sandbox", *size, "--no-sandbox")
    for name in ("landlock", "landlock-no-namespaces"):
        show(name, *size, "--sandbox-with", name)
    show("bubblewrap", given.agents, given.maps // _SLOW or 1, "--sandbox-with", "bubblewrap")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PYTHONPATH"] = other_kernel(Path(folder), "5.15")
        show("landlock, seccomp for signals", *size, "--sandbox-with", "landlock")
    print("target: landlock at most 2.5 times a bare fork")


if __name__ == "__main__":
    main()
