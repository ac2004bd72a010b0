"""What `lookahead` is after this turn: ghosts while they are edible, then food, then the end."""

import math
from collections.abc import Set
from typing import NamedTuple

from caverna import Cell
from caverna_pacman import PacMan, PacManState
from caverna_pacman_agents.nearby import Surroundings

_SLOW = 0.5
_LONGEST_DETOUR = 40
_SPARE_TURNS, _TURNS_A_DOT = 200, 2


class Aim(NamedTuple):
    """What each thing is worth, where a step towards `goal` is worth a tenth."""

    goal: Cell
    avoid: Set[Cell]
    """Cells that the way to the goal goes round."""
    dot: float = 1
    bonus: float = 1
    cherry: float = 3
    ghost: float = 10
    level: float = 100


def choose_aim(game: PacMan, around: Surroundings, state: PacManState, turn: int) -> Aim:
    def nearest(cells: Set[Cell], steps: float, avoid: Set[Cell] = frozenset()) -> Cell | None:
        found = (cell for cell in around.within(state.position, steps, avoid) if cell in cells)
        return next(found, None) if cells else None

    ghosts = {ghost.cell for ghost in state.ghosts if not (ghost.eaten or ghost.wait)}
    # A quick ghost will be gone when Pac-Man gets there, but a slow one blocks the way like a wall.
    in_the_way = state.ghost_speed < _SLOW and game.mode(state) != "invincible"
    avoid, dots = ghosts if in_the_way else set(), game.dots(state)
    dot = nearest(dots, math.inf, avoid) or nearest(dots, math.inf)
    assert dot is not None
    # Ghosts can come back to be eaten again, so without a limit Pac-Man might score for ever and
    # never win.
    if turn >= state.level * (_SPARE_TURNS + _TURNS_A_DOT * game.start().dots_left):
        return Aim(dot, avoid, cherry=0, ghost=0)
    if prey := nearest(ghosts, min(state.invincible / 2, _LONGEST_DETOUR)):
        return Aim(prey, avoid, dot=0.02, bonus=-1, cherry=0.5, level=-1)
    if bonus := nearest(game.bonuses(state), _LONGEST_DETOUR, avoid):
        if state.dots_left == 1:
            return Aim(bonus, avoid, dot=0, level=-1)
        return Aim(dot, avoid, bonus=-1 if state.invincible else 1, level=-1)
    return Aim(dot, avoid)
