"""The cave solver beside the Fast Downward planner, on seeded caves or on a folder of them.

python -m tests.benchmarks.bench_solver [FOLDER]
"""

import statistics
import sys
import time
from pathlib import Path

from caverna import Budget, load_game, parse_game, solve
from tests.benchmarks.bench_solver_planner import settle
from tests.plugins.games.cave.solver import families

SECONDS = 10
CONFIGURATIONS = ("blind", "lmcut", "ipdb")


def caves(folder):
    if folder:
        return {path.stem: load_game(path) for path in sorted(Path(folder).glob("*.cave"))}
    drawn = {f"maze-{side}": families.maze(side, 1) for side in (15, 21, 31, 61, 201)}
    drawn |= {f"field-{arrows}": families.field(arrows, 1) for arrows in (8, 12, 24, 96)}
    for family, sizes in ((families.closets, (6, 12, 200)), (families.rooms, (3, 4, 8))):
        for size in sizes:
            drawn[f"{family.__name__}-{size}-just"] = family(size, 1)
            drawn[f"{family.__name__}-{size}-short"] = family(size, 1, short=1)
    return {name: parse_game(text, game="cave") for name, text in drawn.items()}


def ours(game):
    """(fewest turns or None if unsolvable, CPU seconds); None if it is not settled in time."""
    began = time.process_time()
    solution = solve(game.search_problem(game.start()), Budget(seconds=SECONDS))
    settled = solution.optimal or solution.status == "unsolvable"
    return (solution.turns, time.process_time() - began) if settled else None


def planners(game):
    """The same for the planner's quickest configuration."""
    best = None
    for configuration in CONFIGURATIONS:
        answer = settle(game, configuration, SECONDS)
        if answer and (not best or answer[1] < best[1]):
            best = answer
    return best


def main(folder=None):
    games, ratios, settled_by_us, settled_by_planner = caves(folder), [], 0, 0
    print(f"{'cave':20}{'turns':>8}{'solver':>12}{'planner':>12}")
    for name, game in games.items():
        own, peer = ours(game), planners(game)
        settled_by_us += bool(own)
        settled_by_planner += bool(peer)
        if own and peer:
            assert own[0] == peer[0], f"{name}: {own[0]} turns, but the planner says {peer[0]}"
            ratios.append(peer[1] / own[1])
        times = [f"{answer[1]:.3f} s" if answer else "unsettled" for answer in (own, peer)]
        turns = (own[0] or "none") if own else "?"
        print(f"{name:20}{turns:>8}{times[0]:>12}{times[1]:>12}", flush=True)
    print(f"Settled, of {len(games)}: solver {settled_by_us}, planner {settled_by_planner}.")
    print(f"Where both did, {statistics.geometric_mean(ratios):.0f} times faster (geometric mean).")


if __name__ == "__main__":
    main(*sys.argv[1:])
