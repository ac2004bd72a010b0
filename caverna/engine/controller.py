"""The contract of whatever chooses actions: an AI, or a person at the keyboard."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from random import Random
from typing import Any, ClassVar

from caverna.engine.game import Game, View
from caverna.engine.keys import KeyEvent
from caverna.engine.maze import Cell

RESIGN = "resign"
"""The action that gives up, in any game."""


class Observation:
    """All that a controller is told for one turn."""

    __slots__ = (
        "_marked", "_said", "_view", "actions", "game", "player", "players", "rng", "state", "turn",
    )  # fmt: skip

    def __init__(
        self,
        *,
        turn: int,
        actions: tuple[str, ...],
        rng: Random,
        game: Game[Any] | None = None,
        state: Any = None,
        view: View | None = None,
        player: int = 0,
        players: int = 1,
    ) -> None:
        self.turn = turn
        """Turns played so far."""
        self.actions = actions
        """Those that do something now, or all if none does."""
        self.rng = rng
        """The agent's own chance, fixed by the match's seed."""
        self.game: Any = game
        """The rules on this map and from this seat, for looking ahead. None under fog."""
        self.state = state
        """None under fog."""
        self.player = player
        """The agent's seat, counted from 0."""
        self.players = players
        """How many seats the match has."""
        self._view = view
        self._said = ""
        self._marked: Iterable[Cell] = ()

    @property
    def view(self) -> View:
        """What the player sees."""
        if self._view is None:
            self._view = self.game.view_without_fog(self.state)
        return self._view

    def say(self, text: str) -> None:
        """Show a line to whoever is watching. Said before resigning, it becomes the reason."""
        self._said = str(text)

    def mark(self, cells: Iterable[Cell]) -> None:
        """Highlight cells for whoever is watching: cells of the map, or under fog of the view."""
        self._marked = cells

    @property
    def said(self) -> str:
        """What `say` was last given."""
        return self._said

    @property
    def marked(self) -> Iterable[Cell]:
        """What `mark` was last given."""
        return self._marked


class Controller(ABC):
    """Made anew, with no arguments, for each match."""

    name: ClassVar[str]
    """What `--agent` calls it."""
    summary: ClassVar[str] = ""
    """One line, for lists and menus."""
    games: tuple[str, ...] = ()
    """The games it can play; none named means all."""
    needs_state: bool = False
    """It reads `game` or `state`, so it is refused under fog."""
    plays_alone: bool = False
    """It allows for no opponent, so the menu does not offer it in a game with several seats."""

    @abstractmethod
    def act(self, observation: Observation) -> str | None:
        """One of the game's actions, or "resign"."""

    def close(self) -> None:  # noqa: B027
        """The match is over."""


class InteractiveController(Controller):
    """Plays for a person. Its `act` answers None, for "not yet", until keys give it an action."""

    needs_state = True
    prompt: str = ""
    """Shown prominently for as long as it is set."""

    @abstractmethod
    def key(self, event: KeyEvent, observation: Observation) -> bool:
        """Take a key. False leaves it to the play loop."""

    def drop_keys(self) -> None:
        """Play was interrupted: forget what is held down or typed ahead."""


class Forfeit(Exception):
    """Raised by a controller to lose the match on a fault of the agent that it stands for."""
