"""What can happen in a turn. Eating a dot is too common to be told."""

from caverna import Cell, Event
from caverna_pacman.state import PacManState


class Remark(Event):
    """Something that needs only to be told."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.text!r})"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.text)


class Points(Remark):
    """Something more than a dot was eaten."""

    def __init__(self, what: str, points: int, cell: Cell) -> None:
        super().__init__(f"{what}: {points} points.")
        self.caption = cell, str(points)


class Ending(Remark):
    """A life or a level is over. The step's own state has everyone back at the start."""

    def __init__(self, text: str, moment: PacManState) -> None:
        super().__init__(text)
        self.moment = moment
        """How things stood when it happened."""


class Caught(Ending):
    """He lost a life."""


class LevelCleared(Ending):
    """He ate the last dot."""
