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
        """The actions that do something now, or all of them if none does."""
        self.rng = rng
        """The agent's own random numbers, fixed by the match's seed."""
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
        """Show a line to whoever is watching. If the agent then resigns, this is its reason."""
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
    """An agent. A new one is made, with no arguments, for each match."""

    name: ClassVar[str]
    """What `--agent` calls it."""
    summary: ClassVar[str] = ""
    """One line, for lists and menus."""
    games: tuple[str, ...] = ()
    """The names of the games that it can play. Empty means every game."""
    needs_state: bool = False
    """It reads `game` or `state`, so it is refused under fog."""
    plays_alone: bool = False
    """It ignores opponents, so the menu does not offer it in a game with several seats."""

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
    prompt_seconds: float | None = None
    """While it is set, `time_out` is called once no key has come for that long."""

    @abstractmethod
    def key(self, event: KeyEvent, observation: Observation) -> bool:
        """Handle a key. Return False to leave the key to the play loop."""

    def drop_keys(self) -> None:
        """Play was interrupted: forget what is held down or typed ahead."""

    def time_out(self) -> None:
        """The `prompt_seconds` have passed with no key, so end the prompt."""
        self.prompt, self.prompt_seconds = "", None


class Forfeit(Exception):
    """Forfeits the match. A controller raises it when the program that it runs has failed."""
