"""Walls, neighbours and walking distances on a grid."""

from array import array
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import Any

Cell = tuple[int, int]
"""(x, y), with (0, 0) at the top left."""

DIRECTIONS: Mapping[str, Cell] = MappingProxyType(
    {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
)
"""Each direction's (dx, dy)."""

_UNREACHED, _CLOSED = -1, -2
# For all the distances that one maze caches. Each cell takes four bytes.
_CACHED_CELLS = 8_000_000


class Maze:
    """The fixed shape of a map. Everything outside it is wall.

    With `wrap`, open cells that face each other on opposite edges are neighbours.
    """

    def __init__(self, rows: Sequence[str], *, walls: str = "#", wrap: bool = False) -> None:
        self.width = max(map(len, rows))
        self.height = len(rows)
        self._rows = [row.ljust(self.width) for row in rows]
        self._walls, self._wrap = walls, wrap

    def __getstate__(self) -> dict[str, Any]:
        # The cache of distances cannot be pickled, so a copy starts with an empty one.
        return {name: value for name, value in vars(self).items() if name != "_field_from"}

    def is_open(self, cell: Cell) -> bool:
        """Whether the cell is on the map and no wall."""
        x, y = cell
        return 0 <= x < self.width and 0 <= y < self.height and self._rows[y][x] not in self._walls

    def move(self, cell: Cell, direction: str) -> Cell | None:
        """The cell one step away, or None if that is a wall."""
        dx, dy = DIRECTIONS[direction]
        x, y = cell[0] + dx, cell[1] + dy
        target = (x % self.width, y % self.height) if self._wrap else (x, y)
        return target if target != cell and self.is_open(target) else None

    def neighbours(self, cell: Cell) -> dict[str, Cell]:
        """The open cells one step away, by direction."""
        return {way: near for way in DIRECTIONS if (near := self.move(cell, way)) is not None}

    def distance(self, start: Cell, goal: Cell) -> int | None:
        """The fewest steps, or None if there is no way. The search from `goal` is cached."""
        return self._field_from(goal).distance(start)

    def shortest_path(
        self, start: Cell, goals: Iterable[Cell], *, avoid: Collection[Cell] = ()
    ) -> list[str] | None:
        """Directions to the nearest goal, never across a cell in `avoid`; or None."""
        flood = self.flood(goals, avoid=[cell for cell in avoid if cell != start])
        flood.grow(until=start)
        if flood.distance(start) is None:
            return None
        path = []
        while (step := flood.step_back(start)) is not None:
            direction, start = step
            path.append(direction)
        return path

    def flood(self, sources: Iterable[Cell], *, avoid: Collection[Cell] = ()) -> "Flood":
        """A breadth-first search that has not started. `avoid` does not apply to the sources."""
        return Flood(self, sources, avoid)

    @cached_property
    def _field_from(self) -> Callable[[Cell], "Flood"]:
        fields = max(2, _CACHED_CELLS // (self.width * self.height))
        return lru_cache(maxsize=fields)(self._full_flood)

    def _full_flood(self, source: Cell) -> "Flood":
        flood = self.flood([source])
        flood.grow()
        return flood

    def _index(self, cell: Cell) -> int:
        return (cell[1] + 1) * (self.width + 1) + cell[0]

    @cached_property
    def _blank_field(self) -> "array[int]":
        """One number a cell, with a border of wall so that a flood needs no bounds checks."""
        wall, border = self._walls[0], self._walls[0] * (self.width + 1)
        marks = border + wall.join(self._rows) + wall + border
        codes = {ord(m): (_CLOSED if m in self._walls else _UNREACHED) % 256 for m in set(marks)}
        return array("i", array("b", marks.translate(codes).encode("latin-1")))

    @cached_property
    def _tunnels(self) -> dict[int, list[int]]:
        if not self._wrap:
            return {}
        edge = [(x, y) for y in (0, self.height - 1) for x in range(self.width)]
        edge += [(x, y) for x in (0, self.width - 1) for y in range(self.height)]
        return {
            self._index(cell): [self._index(near) for near in self.neighbours(cell).values()]
            for cell in edge
        }


class Flood:
    """Distances from some cells, worked out only as far as they are asked for."""

    def __init__(self, maze: Maze, sources: Iterable[Cell], avoid: Collection[Cell]) -> None:
        self._maze = maze
        self._field = maze._blank_field[:]
        for cell in filter(maze.is_open, avoid):
            self._field[maze._index(cell)] = _CLOSED
        self._frontier = [maze._index(cell) for cell in sources if maze.is_open(cell)]
        for index in self._frontier:
            self._field[index] = 0

    @property
    def complete(self) -> bool:
        """Whether it has reached all that it can."""
        return not self._frontier

    def grow(self, *, until: Cell | None = None, cells: float = float("inf")) -> None:
        """Spread until the cell `until` is reached, about `cells` are done, or nothing is left."""
        field, row, tunnels = self._field, self._maze.width + 1, self._maze._tunnels
        while self._frontier and cells > 0 and (until is None or self.distance(until) is None):
            distance = field[self._frontier[0]] + 1
            reached = []
            for at in self._frontier:
                for near in tunnels.get(at) or (at - row, at + row, at - 1, at + 1):
                    if field[near] == _UNREACHED:
                        field[near] = distance
                        reached.append(near)
            cells -= len(self._frontier)
            self._frontier = reached

    def distance(self, cell: Cell) -> int | None:
        """Steps to the nearest source, or None if the flood has not got there."""
        maze = self._maze
        if not (0 <= cell[0] < maze.width and 0 <= cell[1] < maze.height):
            return None
        distance = self._field[maze._index(cell)]
        return distance if distance >= 0 else None

    def step_back(self, cell: Cell) -> tuple[str, Cell] | None:
        """The direction and cell one step nearer a source; None on a source or if unreached."""
        distance = self.distance(cell)
        if not distance:
            return None
        steps = self._maze.neighbours(cell).items()
        return next(step for step in steps if self.distance(step[1]) == distance - 1)
