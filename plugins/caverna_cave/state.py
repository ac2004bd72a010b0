"""A cave's fixed terrain, and the part of it that changes."""

from typing import NamedTuple

from caverna import Cell, Layout, MapFormat

WALL, FLOOR, START, EXIT, MONSTER, ARROW = "#", " ", "S", "X", "P", "A"

FORMAT = MapFormat(
    extension=".cave",
    marks={WALL: "wall", START: "start", EXIT: "exit", MONSTER: "monster", ARROW: "arrow"},
    max_side=2000,
)


class Terrain:
    def __init__(self, layout: Layout) -> None:
        self.rows = layout.rows
        self.width, self.height = layout.width, layout.height
        self.start = layout.start
        self.arrows = frozenset(layout.cells("arrow"))
        self.monsters = frozenset(layout.cells("monster"))
        self.exits = frozenset(layout.cells("exit"))

    def mark(self, x: int, y: int) -> str:
        """What the map file has there."""
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else WALL


class CaveState(NamedTuple):
    position: Cell
    quiver: int = 0
    taken: frozenset[Cell] = frozenset()
    """Arrows picked up."""
    killed: frozenset[Cell] = frozenset()
