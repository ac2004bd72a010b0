"""A solution as a person wants to read it: the route on the map, the plan, the verdict."""

import textwrap
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Any

import click

from caverna import Cell, Game, Solution
from caverna_astar.planning import in_turns

_TRAIL = {(0, -1): "^", (0, 1): "v", (-1, 0): "<", (1, 0): ">"}
_CROSSING = "+"
_FLOOR = " "
_WIDTH = 100
_LONGEST_SIDE_DRAWN = 500
_MOST_RUNS_LISTED = 400


def report(solution: Solution, game: Game[Any], route: Sequence[Cell]) -> str:
    """The verdict comes last, where a large map cannot scroll it away."""
    if solution.status == "unsolvable":
        return f"No solution: {solution.reason}."
    if solution.plan is None:
        return f"Undecided: {solution.reason} before a plan, or a proof of none, was found."
    return "\n\n".join([_drawing(game, route), _listing(solution.plan), _verdict(solution)])


def _drawing(game: Game[Any], route: Sequence[Cell]) -> str:
    rows = game.overview(game.start())
    if max(len(rows), len(rows[0])) > _LONGEST_SIDE_DRAWN:
        return "The map is too large to draw."
    grid = [list(row) for row in rows]
    for (x, y), trail in _trails(route).items():
        glyph = trail if grid[y][x] == _FLOOR else grid[y][x]
        grid[y][x] = click.style(glyph, fg="green", bold=True)
    return "\n".join("".join(row).rstrip() for row in grid)


def _trails(route: Sequence[Cell]) -> dict[Cell, str]:
    """For each cell on the route, the way that it is left."""
    trails: dict[Cell, str] = {}
    for here, there in pairwise(route):
        if here != there:
            trail = _TRAIL.get((there[0] - here[0], there[1] - here[1]), _CROSSING)
            trails[here] = trail if trails.get(here, trail) == trail else _CROSSING
    return {route[-1]: _CROSSING} | trails


def _listing(plan: Sequence[str]) -> str:
    runs = [(action, len(list(run))) for action, run in groupby(plan)]
    words = [action if times == 1 else f"{action}*{times}" for action, times in runs]
    if len(words) > _MOST_RUNS_LISTED:
        words[_MOST_RUNS_LISTED:] = ["... (--json gives the whole plan)"]
    return textwrap.fill(" ".join(words), _WIDTH, break_on_hyphens=False)


def _verdict(solution: Solution) -> str:
    solved = f"Solved in {in_turns(solution.turns or 0)}"
    if solution.optimal:
        return f"{solved}, the fewest possible."
    bound = f" No plan has fewer than {solution.lower_bound:,}." if solution.lower_bound else ""
    return f"{solved}, perhaps not the fewest: {solution.reason}.{bound}"
