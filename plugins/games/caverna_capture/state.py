"""What changes in a game of Capture."""

from typing import NamedTuple

from caverna import Cell

BOTS = "axby"
"""The bots in their order of play. Bot `n` belongs to team `n % 2`."""
TEAMS = ("Blue", "Red")

Ages = tuple[tuple[Cell, int], ...]


class CaptureState(NamedTuple):
    """Each pair is by team: first the one whose home is the left half."""

    moves: int
    """Moves made so far. Bot `moves % 4` is next."""
    bots: tuple[Cell, Cell, Cell, Cell]
    """In the order of `BOTS`."""
    food: tuple[frozenset[Cell], frozenset[Cell]]
    """The food in each team's own half, which the other team eats."""
    scores: tuple[int, int]
    """Each team's points."""
    ages: tuple[Ages, Ages]
    """The food that each team's bots are camping beside, and for how many of its moves."""
