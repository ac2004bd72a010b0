"""The contract of whatever shows a person the way."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from caverna.engine.game import Game


@dataclass(frozen=True, kw_only=True)
class Survey:
    """What a navigator knows of one position."""

    advice: str = ""
    """The next thing to do for the chosen target, such as "go left" or "unreachable"."""
    reachable: Mapping[str, int] = field(default_factory=dict)
    """For each counted target, by name, how many can be walked to now."""
    complete: bool = True
    """False asks to be called again: a large map is surveyed a slice at a time."""
    reason: str = ""
    """Why the target is unreachable, as a sentence."""
    direction: str = ""
    """The way of the next step, such as "left", for an arrow on the board."""


class Navigator(ABC):
    """Made anew for each match."""

    name: ClassVar[str]
    """What `--navigator` calls it."""
    summary: ClassVar[str] = ""
    """One line for `caverna list`."""

    def __init__(self, game: Game[Any]) -> None:
        self.game = game
        """The game, as the person's seat sees it."""

    @abstractmethod
    def survey(self, state: Any, target: str | None) -> Survey:
        """Advise on the target of that name, if any. Must return within milliseconds."""
