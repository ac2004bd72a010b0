"""What the agent and the command both ask of a game."""

from collections.abc import Sequence
from typing import Any

from caverna import DIRECTIONS, CavernaError, Cell, Game, SearchProblem


def problem_of(game: Game[Any], state: Any) -> SearchProblem[Any]:
    problem = game.search_problem(state)
    if problem is None:
        raise CavernaError(f"the game {game.name} offers no search problem, so it has no solver.")
    return problem


def route_of(
    plan: Sequence[str], problem: SearchProblem[Any], game: Game[Any], state: Any
) -> list[Cell]:
    """The player's cell before the plan, and after each of its actions."""
    cells = [game.position(state)]
    if (route := problem.route(plan)) is not None:
        return cells + route
    for action in plan:
        ahead = game.maze.move(cells[-1], action) if action in DIRECTIONS else None
        cells.append(ahead or cells[-1])
    return cells


def in_turns(count: int) -> str:
    return f"{count:,} turn{'s' * (count != 1)}"
