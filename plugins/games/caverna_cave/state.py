"""A cave's fixed terrain, and the part of it that changes."""

from functools import cached_property
from typing import NamedTuple

from caverna import Cell, Layout, MapFormat

WALL, FLOOR, START, EXIT, MONSTER, ARROW = "#", " ", "S", "X", "P", "A"

FORMAT = MapFormat(
    extension=".cave",
    marks={WALL: "wall", START: "start", EXIT: "exit", MONSTER: "monster", ARROW: "arrow"},
    max_side=2000,
)


class Terrain:
    """The sets of cells are made when first asked for: in the largest caves they are huge."""

    def __init__(self, layout: Layout) -> None:
        self.rows = layout.rows
        self.width, self.height = layout.width, layout.height
        self.start = layout.start
        self.arrow_count = sum(row.count(ARROW) for row in self.rows)
        self.monster_count = sum(row.count(MONSTER) for row in self.rows)
        self._layout = layout

    @cached_property
    def arrows(self) -> frozenset[Cell]:
        return frozenset(self._layout.cells("arrow"))

    @cached_property
    def monsters(self) -> frozenset[Cell]:
        return frozenset(self._layout.cells("monster"))

    @cached_property
    def exits(self) -> frozenset[Cell]:
        return frozenset(self._layout.cells("exit"))

    def mark(self, x: int, y: int) -> str:
        """What the map file has there."""
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else WALL


class CaveState(NamedTuple):
    """All that changes in a cave."""

    position: Cell
    """The caver's cell."""
    quiver: int = 0
    """Arrows in hand."""
    taken: frozenset[Cell] = frozenset()
    """Arrows picked up."""
    killed: frozenset[Cell] = frozenset()
    """Monsters shot."""
