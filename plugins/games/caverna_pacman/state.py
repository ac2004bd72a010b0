"""The part of a game of Pac-Man that changes."""

from typing import NamedTuple

from caverna import Cell

TURNS_PER_SECOND = 8
STAY = "stay"


class Ghost(NamedTuple):
    """One ghost, as part of a state."""

    cell: Cell
    """Where it is."""
    heading: str = ""
    """The way it last moved, or "" while it is free to turn back."""
    eaten: bool = False
    """It is on its way to its start, and touches nothing."""
    wait: int = 0
    """Turns until it comes out of its start. Until then it touches nothing."""


class PacManState(NamedTuple):
    """All that changes in a game of Pac-Man."""

    position: Cell
    """Pac-Man's cell."""
    heading: str
    """The way Pac-Man last moved."""
    ghosts: tuple[Ghost, ...]
    """In the order of their numbers."""
    food: tuple[int, ...]
    """Bit x of `food[y]` is set while a dot or a bonus lies at (x, y)."""
    dots_left: int
    """On this level."""
    score: int
    """The points won, before any cost of turns."""
    lives: int
    """This one included."""
    level: int
    """From 1."""
    ghost_speed: float
    """Cells a turn, when they are not fleeing."""
    ghost_progress: int = 0
    """How far the ghosts are towards their next step, in billionths of a cell."""
    clock: int = 0
    """Turns since this life or level began."""
    mode_clock: int = 0
    """The turns of `clock` in which Pac-Man was not invincible. It times the scatters."""
    invincible: int = 0
    """Turns left of the last bonus."""
    ghosts_eaten: int = 0
    """Since the last bonus."""
    cherry: Cell | None = None
    """Where it lies, if there is one."""
    cherry_turns: int = 0
    """Turns until the cherry goes."""
