"""The cave solver with each part switched off in turn, after a fixed count of work.

python -m tests.benchmarks.bench_solver_parts [FOLDER]
"""

import sys
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import patch

from caverna import Budget, Registry, load_game, parse_game, solve
from caverna_cave.solver.graph.moves import Moves
from caverna_cave.solver.lagrangian.method import by_beam
from caverna_generate.series import Series
from tests.plugins.games.cave.solver import families
from tests.plugins.games.cave.solver.crowded import crowded

WORK = 500_000


def nothing(*_, **__):
    return ()


def no_local_search(record, *, is_local, **options):
    return () if is_local else by_beam(record, **options)


PARTS = {
    "nothing": None,
    "beam over doors": ("chambers.beam.DoorBeam.opening_order", nothing),
    "digging": ("digging._search", nothing),
    "pricing": ("schedule.by_pricing", nothing),
    "beam over sites": ("schedule.by_beam", nothing),
    "local search": ("schedule.by_beam", no_local_search),
    "A*": ("schedule.by_astar", nothing),
    "forgetting": ("lagrangian.moves.PricedMoves.successors", Moves.successors),
    "arrow balance": ("schedule.by_balance", nothing),
    "credit": ("credit.method.by_credit", nothing),
    "tours": ("tour.method.by_tours", nothing),
}


def caves(folder):
    if folder:
        return {path.stem: load_game(path) for path in sorted(Path(folder).glob("*.cave"))}
    drawn = {
        "maze": families.maze(151, 1),
        "field": families.field(40, 1),
        "closets": families.closets(100, 1),
        "rooms": families.rooms(5, 1),
        "chequers": crowded("chequers", 40, 3, 144),
        "diagonals": crowded("diagonals", 40, 3, 42),
        "lattice": families.lattice(80, 1),
        "cavern": Series(Registry(), "cave", seed=5, size=(151, 151), style="cavern").text(1),
    }
    return {name: parse_game(text, game="cave") for name, text in drawn.items()}


def answer(game):
    """The turns, and the bound if that is less."""
    solution = solve(game.search_problem(game.start()), Budget(work=WORK))
    if solution.plan is None:
        return solution.status
    return solution.turns if solution.optimal else f"{solution.turns}/{solution.lower_bound}"


def main(folder=None):
    games = caves(folder)
    print(f"{'without':16}", *(f"{name:>10}" for name in games))
    for part, change in PARTS.items():
        with patch(f"caverna_cave.solver.{change[0]}", change[1]) if change else nullcontext():
            print(f"{part:16}", *(f"{answer(game):>10}" for game in games.values()), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
