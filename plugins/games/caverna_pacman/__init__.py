"""Pac-Man: eat every dot before the ghosts catch you. Only the names in `__all__` are public."""

from types import ModuleType
from typing import TYPE_CHECKING

from caverna import hookimpl
from caverna_pacman import hookspecs
from caverna_pacman.behaviours import BUILT_IN, NOUN, Behaviour, Junction
from caverna_pacman.events import Caught, LevelCleared
from caverna_pacman.game import PacMan, with_behaviours
from caverna_pacman.state import Ghost, PacManState

if TYPE_CHECKING:
    from caverna import Registry

__all__ = ["Behaviour", "Caught", "Ghost", "Junction", "LevelCleared", "PacMan", "PacManState"]


@hookimpl
def caverna_hookspecs() -> list[ModuleType]:
    return [hookspecs]


@hookimpl
def caverna_ghost_behaviours() -> tuple[type[Behaviour], ...]:
    return BUILT_IN


@hookimpl
def caverna_games(registry: "Registry") -> list[type[PacMan]]:
    return [with_behaviours(registry.collect("caverna_ghost_behaviours", NOUN, Behaviour))]
