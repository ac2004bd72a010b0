"""What can happen in a move. Eating food is too common to be told."""

from dataclasses import dataclass

from caverna import Cell, Event
from caverna_capture.state import BOTS, TEAMS

KILL_POINTS = 5


@dataclass(frozen=True, kw_only=True)
class Eaten(Event):
    """A bot was caught away from home, and sent back to its start."""

    bot: int
    """Its place in `BOTS`."""
    cell: Cell
    """Where it was caught."""

    @property
    def caption(self) -> tuple[Cell, str]:  # type: ignore[override]
        """The points, over the cell where they were won."""
        return self.cell, f"+{KILL_POINTS}"

    def __str__(self) -> str:
        return f"{TEAMS[1 - self.bot % 2]} ate {TEAMS[self.bot % 2]} {BOTS[self.bot]}."


@dataclass(frozen=True, kw_only=True)
class FoodMoved(Event):
    """A team camped beside its food for too long."""

    team: int
    """The team that camped."""
    cells: tuple[Cell, ...]
    """Where the food went."""

    def __str__(self) -> str:
        return f"{TEAMS[self.team]} camped, and {len(self.cells)} of its food moved."


@dataclass(frozen=True, kw_only=True)
class FinalScore(Event):
    scores: tuple[int, int]

    def __str__(self) -> str:
        blue, red = self.scores
        if blue == red:
            return f"A draw, {blue} each."
        return f"{TEAMS[red > blue]} wins, {max(blue, red)} to {min(blue, red)}."
