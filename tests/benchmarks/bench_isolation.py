"""What a turn costs an agent in a process of its own: early and late, and beside one in process.

python -m tests.benchmarks.bench_isolation [--against ANOTHER_RELEASES_COMMAND] [--jobs N]

Times are the CPU time of all processes, less that of starting the command and its workers.
"""

import argparse
import json
import os
import resource
import subprocess
import tempfile
import time
from pathlib import Path

from caverna import Match, load_game, play_out
from tests.command import CAVERNA

ROUNDS = 5
RIGHT = "def act(observation):\n    return 'right'\n"
WANDERER = "def act(observation):\n    return observation.rng.choice(observation.actions)\n"
PACMAN = ("--maps", "arcade/classic", "--set", "lives=99", "--max-turns", "2000")


def tournament(caverna, folder, source, options, seeds):
    """The CPU seconds that it takes, and the turns that it plays."""

    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    with tempfile.TemporaryDirectory(dir=folder) as place:
        Path(place, "agent.py").write_text(source)
        words = f"tournament --agent agent.py --out out --seed 1 --sandbox --json --seeds {seeds}"
        before = used()
        done = subprocess.run(
            [caverna, *words.split(), *options], cwd=place, capture_output=True, check=True
        )
    matches = json.loads(done.stdout)["matches"]
    assert not any(match["fault"] for match in matches)
    return used() - before, sum(match["turns"] for match in matches)


def isolated(commands, folder, source, options, matches):
    """Milliseconds a match and a turn, for each command. They take turns, and the best counts."""
    # A worker starts only when there is a match for it, so the short run has two for each.
    base = 2 * os.cpu_count()
    cases = [(command, seeds) for command in commands for seeds in (base, base + matches)]
    rounds = [
        [tournament(command, folder, source, options, seeds) for command, seeds in cases]
        for _ in range(ROUNDS)
    ]
    best = list(map(min, zip(*rounds, strict=True)))
    return [
        (1000 * (whole - start) / matches, 1000 * (whole - start) / (many - few))
        for (start, few), (whole, many) in zip(best[::2], best[1::2], strict=True)
    ]


def pacman_in_process():
    game = load_game("arcade/classic", settings={"lives": 99})
    began = time.process_time()
    matches = (Match(game, seed=seed, max_turns=2000) for seed in range(10))
    turns = sum(play_out(match, lambda o: o.rng.choice(o.actions)).turns for match in matches)
    return 1000 * (time.process_time() - began) / turns


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", action="append", default=[])
    parser.add_argument("--jobs", help="by default one a core")
    given = parser.parse_args()
    commands, jobs = [CAVERNA, *given.against], ("--jobs", given.jobs) * bool(given.jobs)
    with tempfile.TemporaryDirectory() as folder:
        (_, turn), *others = isolated(commands, folder, WANDERER, PACMAN + jobs, 60)
        print(f"a Pac-Man turn: {turn:.3f} ms isolated, {pacman_in_process():.3f} ms in process")
        for _, theirs in others:
            print(f"the other release: {theirs:.3f} ms, {theirs / turn:.1f} times as long")
        times = []
        for arrows, matches in ((190, 100), (1900, 10)):
            cave = Path(folder, f"{arrows}.cave")
            cave.write_text(f"#S{'A' * arrows}X#\n")
            [(match, turn)] = isolated([CAVERNA], folder, RIGHT, ("--maps", cave, *jobs), matches)
            print(f"{arrows:,} arrows in a row: {match:.1f} ms, {turn:.3f} ms a turn")
            times.append(match)
    print(f"ten times the turns take {times[1] / times[0]:.1f} times as long (target: under 13)")


if __name__ == "__main__":
    main()
