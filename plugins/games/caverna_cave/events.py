"""What can happen in a turn in the cave."""

from dataclasses import dataclass

from caverna import Cell, Event


@dataclass(frozen=True)
class Remark(Event):
    """Something that needs only to be told."""

    kind: str
    """Its name in the `info` of a Gymnasium environment."""
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True)
class Shot(Event):
    direction: str
    stop: Cell
    """The wall or monster that stopped the arrow."""
    killed: bool

    @property
    def kind(self) -> str:
        return "killed" if self.killed else "missed"

    def __str__(self) -> str:
        return "Your arrow kills a monster." if self.killed else "Your arrow breaks on the rock."


BUMPED = Remark("bumped", "You walk into the rock.")
EMPTY_QUIVER = Remark("empty-quiver", "Your quiver is empty.")
PICKED_UP = Remark("picked-up", "You pick up an arrow.")
ESCAPED = Remark("escaped", "You found the way out.")
EATEN = Remark("eaten", "You walked into a monster.")
