"""The contract of a plugin that has screens of its own, such as a map editor."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from caverna.engine.game import Game
from caverna.engine.search import Solution
from caverna.frontend.clock import Clock
from caverna.frontend.screen import Screen

if TYPE_CHECKING:
    from concurrent.futures import Future


class Stage(ABC):
    """What a plugin's screens are shown on, under any renderer. Caverna makes it."""

    registry: Any
    """The `Registry` of installed plugins."""
    clock: Clock
    """The time that a screen's `deadline` is on."""
    attended: bool
    """Whether a person types the keys. A key script is asked no questions."""

    @abstractmethod
    def push(self, screen: Screen) -> None:
        """Show the screen over the present one."""

    @abstractmethod
    def pop(self) -> None:
        """Close the top screen. Play is over when none is left."""

    @abstractmethod
    def play(self, game: Game[Any]) -> None:
        """Let the player try the game, then come back to the present screen. Nothing is saved."""

    @abstractmethod
    def solve(self, game: Game[Any]) -> "Future[Solution]":
        """Look for the game's par on a thread, as a match does. `cancel` stops the search."""

    @abstractmethod
    def pick_map(self, then: Callable[[Path], object]) -> None:
        """Let the player walk through their folders, and pass on the map file that they pick."""

    @abstractmethod
    def choose_map(self, path: Path) -> None:
        """Make this file the main menu's chosen map. `CavernaError` if it cannot be played."""


class Tool(ABC):
    """A row of the main menu that leads to a plugin's own screens. Made with no arguments."""

    name: ClassVar[str]
    """The row's label. Its key is the first of its letters that is free."""
    summary: ClassVar[str] = ""
    """Shown while the row is selected."""

    @abstractmethod
    def open(self, stage: Stage, game: type[Game[Any]], path: Path) -> None:
        """Push a screen. `game` and `path` are the game and the map that the menu has chosen."""
