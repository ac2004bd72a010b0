"""What `lookahead` is after this turn: ghosts while they are edible, then food, then the end."""

import math
from typing import NamedTuple

from caverna import Cell
from caverna_pacman import PacMan, PacManState
from caverna_pacman_agents.nearby import Surroundings

_LONGEST_DETOUR = 40
_SPARE_TURNS, _TURNS_A_DOT = 200, 2


class Aim(NamedTuple):
    """What each thing is worth, where a step towards `goal` is worth a tenth."""

    goal: Cell
    dot: float = 1
    bonus: float = 1
    cherry: float = 3
    ghost: float = 10
    level: float = 100


def choose_aim(game: PacMan, around: Surroundings, state: PacManState, turn: int) -> Aim:
    here = state.position
    dot = around.nearest(here, game.dots(state), math.inf)
    assert dot is not None
    # Ghosts and cherries come back, so without a limit he could score for ever and never win.
    if turn >= state.level * (_SPARE_TURNS + _TURNS_A_DOT * game.start().dots_left):
        return Aim(dot, cherry=0, ghost=0)
    prey = {ghost.cell for ghost in state.ghosts if not (ghost.eaten or ghost.wait)}
    if ghost := around.nearest(here, prey, min(state.invincible / 2, _LONGEST_DETOUR)):
        return Aim(ghost, dot=0.02, bonus=-1, cherry=0.5, level=-1)
    if bonus := around.nearest(here, game.bonuses(state), _LONGEST_DETOUR):
        if state.dots_left == 1:
            return Aim(bonus, dot=0, level=-1)
        return Aim(dot, bonus=-1 if state.invincible else 1, level=-1)
    return Aim(dot)
