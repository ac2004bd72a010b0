"""What a match and a turn cost in the way that Windows and macOS take, beside a bare Python.

python -m tests.benchmarks.bench_tournament_portable
.ci/wine python -m tests.benchmarks.bench_tournament_portable
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from caverna import AgentSpec, Limits, Match, Registry, load_game, parse_game
from caverna.agents.packing import pack
from caverna.isolation.referee import play_isolated

MATCHES, TURNS, MANY_TURNS = 10, 50, 5000
AGENT = "def act(observation):\n    return observation.actions[0]\n"


def cost(work, times):
    """Milliseconds on the clock and of CPU time. Windows does not tell that of a child process."""
    began, used = time.perf_counter(), sum(os.times()[:4])
    for _ in range(times):
        work()
    wall, cpu = time.perf_counter() - began, sum(os.times()[:4]) - used
    return 1000 * wall / times, 1000 * cpu / times


def show(name, ours, bare):
    kinds = ["wall"] if os.name == "nt" else ["wall", "cpu"]
    parts = zip(kinds, ours, bare, strict=False)
    print(f"{name:24}", *(f"{kind} {ms:7.2f} ms ({ms / peer:6.3f}x)" for kind, ms, peer in parts))


def main():
    os.environ["CAVERNA_ISOLATION"] = "portable"
    registry = Registry()
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "agent.py")).write_text(AGENT)
        agents = pack([AgentSpec.parse(path)], registry)

    def play(game, turns):
        match = Match(game, seed=1, max_turns=turns, registry=registry)
        play_isolated(match, agents, Limits())
        assert match.result.turns == turns, match.result

    def bare_python():
        subprocess.run([sys.executable, "-c", "pass"], check=True)

    cave = parse_game("#S  #X#", registry=registry)
    pacman = load_game("arcade/classic", settings={"lives": 99}, registry=registry)
    for name, game in ("a Pac-Man match", pacman), ("a cave match", cave):
        cost(lambda game=game: play(game, TURNS), 2)  # from here on, Python is started early
        bare = cost(bare_python, 4 * MATCHES)
        match = cost(lambda game=game: play(game, TURNS), MATCHES)
        show("python -c pass", bare, bare)
        show(f"{name}", match, bare)
    long = cost(lambda: play(cave, TURNS + MANY_TURNS), 1)
    show(
        "a turn", [(more - less) / MANY_TURNS for more, less in zip(long, match, strict=True)], bare
    )
    print(f"a match has {TURNS} turns (target: at most 6 times a bare Python)")


if __name__ == "__main__":
    main()
