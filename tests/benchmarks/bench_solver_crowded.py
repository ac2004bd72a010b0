"""The cave solver beside the Fast Downward planner, on caves crowded with monsters.

python -m tests.benchmarks.bench_solver_crowded [--seconds 8] [--side 24|40] [--folder FOLDER]
"""

import argparse
import time
from pathlib import Path

from caverna import Budget, load_game, parse_game, solve
from tests.benchmarks.bench_solver_planner import any_plan, settle
from tests.plugins.games.cave.solver.crowded import BARELY_ENOUGH, crowded


def caves(side, folder):
    if folder:
        return {path.stem: load_game(path) for path in sorted(folder.glob("*.cave"))}
    specs = [spec for spec in BARELY_ENOUGH if spec[1] == side]
    return {f"{spec[0]}-{side}": parse_game(crowded(*spec), game="cave") for spec in specs}


def ours(game, seconds, *, first_plan):
    """The solution, and (turns, CPU seconds) if it is what was asked for."""
    began = time.process_time()
    problem = game.search_problem(game.start())
    solution = solve(problem, Budget(seconds=seconds), first_plan=first_plan)
    is_done = solution.plan if first_plan else solution.optimal
    return solution, (solution.turns, time.process_time() - began) if is_done else None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=8)
    parser.add_argument("--side", type=int, choices=(24, 40), default=24)
    parser.add_argument("--folder", type=Path)
    options = parser.parse_args()
    headings = ("solver --any", "lama-first", "solver, proved", "A* with lmcut")
    print(f"{'cave':16}{'best':>6}{'bound':>6}", *(f"{each:>16}" for each in headings))
    rows = []
    for name, game in caves(options.side, options.folder).items():
        _, first = ours(game, options.seconds, first_plan=True)
        best, proved = ours(game, options.seconds, first_plan=False)
        peers = any_plan(game, options.seconds), settle(game, "lmcut", options.seconds)
        assert all((peer[0] or 0) >= best.lower_bound for peer in peers if peer), name
        rows.append((first, peers[0], proved, peers[1]))
        cells = [f"{each[0]} in {each[1]:.2f} s" if each else "-" for each in rows[-1]]
        print(f"{name:16}{best.turns or '-':>6}{best.lower_bound:>6}", end=" ")
        print(*(f"{cell:>16}" for cell in cells), flush=True)
    counts = [sum(map(bool, column)) for column in zip(*rows, strict=True)]
    print(f"{f'Answered, of {len(rows)}':28}", *(f"{count:>16}" for count in counts))


if __name__ == "__main__":
    main()
