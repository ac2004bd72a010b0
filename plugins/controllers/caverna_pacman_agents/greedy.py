"""The baseline: it plans nothing, and plays from the view alone."""

from collections.abc import Collection

from caverna import Cell, Controller, Maze, Observation, View
from caverna_pacman_agents.nearby import Surroundings

_WALL, _DOT, _GHOSTS, _EDIBLE_GHOSTS = "*", ".", "123456789", "~!"
_SIGHT = 3
_TURNS_TO_GET_CLEAR = 4


class Greedy(Controller):
    name = "greedy"
    summary = "Goes for the nearest dot, and steps away from ghosts"
    games = ("pacman",)

    def __init__(self) -> None:
        self._around: Surroundings | None = None
        self._level = 0

    def act(self, observation: Observation) -> str:
        view = observation.view
        if self._around is None or view.facts["level"] != self._level:  # the maze may be new
            self._around = Surroundings(Maze(view.rows, walls=_WALL, wrap=True))
        around, self._level = self._around, view.facts["level"]
        ghosts = _threats(around, view)
        danger = {cell for ghost in ghosts for cell in around.within(ghost, 1)}
        for (x, y), _, first_step in around.spread(view.position, avoid=danger):
            if view.rows[y][x] == _DOT:
                observation.mark([(x, y)])
                return first_step
        return _retreat(around, observation, ghosts)


def _threats(around: Surroundings, view: View) -> list[Cell]:
    """The ghosts that are near enough to matter to the next step."""
    ending = 0 < view.facts["mode_turns"] <= _TURNS_TO_GET_CLEAR
    glyphs = _GHOSTS + _EDIBLE_GHOSTS if ending else _GHOSTS
    return [(x, y) for x, y in around.within(view.position, _SIGHT) if view.rows[y][x] in glyphs]


def _retreat(around: Surroundings, observation: Observation, ghosts: Collection[Cell]) -> str:
    """The action that ends farthest from the nearest ghost, and of those any one."""
    here = observation.view.position
    cells = {**around.exits(here), "stay": here}

    def clearance(action: str) -> tuple[int, float]:
        found = (distance for cell, distance, _ in around.spread(cells[action]) if cell in ghosts)
        return next(found) if ghosts else 0, observation.rng.random()

    return max(cells, key=clearance)
