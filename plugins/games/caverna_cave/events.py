"""What can happen in a turn in the cave."""

from dataclasses import dataclass

from caverna import Cell, Event


@dataclass(frozen=True)
class Remark(Event):
    """Something that needs only to be told."""

    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True)
class Shot(Event):
    direction: str
    stop: Cell
    """The wall or monster that stopped the arrow."""
    killed: bool

    def __str__(self) -> str:
        return "Your arrow kills a monster." if self.killed else "Your arrow breaks on the rock."


BUMPED = Remark("You walk into the rock.")
EMPTY_QUIVER = Remark("Your quiver is empty.")
PICKED_UP = Remark("You pick up an arrow.")
ESCAPED = Remark("You found the way out.")
EATEN = Remark("You walked into a monster.")
