"""The modes, which govern all the ghosts at once, and the schedule that says which is on."""

import math
from typing import NamedTuple

from caverna import Settings
from caverna_pacman.behaviours import Behaviour, Chase, Flee, Home
from caverna_pacman.state import TURNS_PER_SECOND


class Mode(NamedTuple):
    name: str
    behaviour: Behaviour | None = None
    """The behaviour of every ghost in this mode. With None, each ghost keeps its own."""
    pace: float = 1.0
    """Multiplies the ghosts' speed."""
    edible: bool = False


NORMAL = Mode("normal")
SCATTER = Mode("scatter", Home())
CRAZY = Mode("crazy", Chase())
INVINCIBLE = Mode("invincible", Flee(), pace=0.5, edible=True)

MODES = (NORMAL, SCATTER, CRAZY, INVINCIBLE)
"""A view gives the mode as its index in this list, so add new modes only at the end."""
BASE_MODES = {mode.name.upper(): mode for mode in (NORMAL, INVINCIBLE, CRAZY)}


class Schedule:
    def __init__(self, settings: Settings, time_share: float) -> None:
        """`time_share` shortens the bonuses and the scatters."""
        self.bonus_turns = _turns(settings["InvincibleModeLength"] * time_share)
        self._base = BASE_MODES[settings["GameMode"]]
        self._base_turns = _turns(settings["NormalModeLength"])
        # The scatter clock stops while Pac-Man is invincible, so in that base mode no scatter ever
        # comes.
        scatter = 0 if self._base.edible else settings["ScatterModeLength"]
        self._scatter_turns = _turns(scatter * time_share)

    def at(self, mode_clock: int, invincible: int) -> tuple[Mode, int]:
        """The mode and its turns left, which are 0 for a mode that never ends."""
        if invincible and not self._base.edible:
            return INVINCIBLE, invincible
        if not self._scatter_turns:
            return self._base, 0
        if not self._base_turns:
            return SCATTER, 0
        cycle = self._base_turns + self._scatter_turns
        into = mode_clock % cycle
        if into < self._base_turns:
            return self._base, self._base_turns - into
        return SCATTER, cycle - into


def _turns(seconds: float) -> int:
    return math.ceil(seconds * TURNS_PER_SECOND)
