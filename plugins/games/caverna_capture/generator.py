"""Mazes that are the same for both teams: each half is the other, turned half way round."""

from collections.abc import Iterable
from random import Random

from caverna import DIRECTIONS, CavernaError, Cell
from caverna_generate import MapGenerator, MapRequest

_CELLS_FOR_A_PELLET = 17  # 30 a team at the default size, as in Pelita
_LONGEST_WALL = 7
# A wall that stands alone makes a loop. A wall that branches from another makes a dead end.
_FREE_WALL_CHANCE = 0.15
_TRIES_A_CELL = 6


class CaptureGenerator(MapGenerator):
    name = "capture"
    styles = ("maze",)
    smallest = (10, 6)
    default_size = (32, 16)

    def draw(self, request: MapRequest) -> list[str]:
        if request.width % 2:
            raise CavernaError("a Capture maze needs an even width, for two equal halves.")
        return _Draft(request.width, request.height, request.rng).draw()


class _Draft:
    def __init__(self, width: int, height: int, rng: Random) -> None:
        self._width, self._height, self._rng = width, height, rng
        self._marks = {
            (x, y): " " if 0 < x < width - 1 and 0 < y < height - 1 else "#"
            for y in range(height)
            for x in range(width)
        }

    def draw(self) -> list[str]:
        width, height, marks = self._width, self._height, self._marks
        self._put((1, height - 3), "a", "x")
        self._put((1, height - 2), "b", "y")
        for _ in range(_TRIES_A_CELL * width * height):
            self._grow_wall((self._below(width // 2), self._below(height)))
        self._scatter_food(width * height // _CELLS_FOR_A_PELLET)
        return ["".join(marks[x, y] for x in range(width)) for y in range(height)]

    def _grow_wall(self, cell: Cell) -> None:
        """A straight wall that touches others only where it begins, so it never cuts a way off."""
        dx, dy = list(DIRECTIONS.values())[self._below(4)]
        if self._marks[cell] != "#":
            is_clear = self._has_room(cell, dx, dy) and self._has_room(cell, -dx, -dy)
            if not is_clear or self._rng.random() > _FREE_WALL_CHANCE:
                return
            self._put(cell, "#", "#")
        for _ in range(2 + self._below(_LONGEST_WALL - 1)):
            cell = cell[0] + dx, cell[1] + dy
            if not self._has_room(cell, dx, dy):
                return
            self._put(cell, "#", "#")

    def _has_room(self, cell: Cell, dx: int, dy: int) -> bool:
        """Whether a wall can go here: it must touch no other wall, nor its own mirror image."""
        x, y = cell
        around = [
            (x + ahead * dx + side * dy, y + ahead * dy + side * dx)
            for ahead in (0, 1)
            for side in (-1, 0, 1)
        ]
        clear = all(self._marks.get(near, "#") != "#" for near in around)
        return clear and self._marks[cell] == " " and self._opposite(cell) not in around

    def _scatter_food(self, pellets: int) -> None:
        """A third goes in dead ends, where an intruder can be trapped, and none by the middle."""
        trapped = self._put_food(pellets // 3, self._dead_ends())
        self._put_food(pellets - trapped, self._marks)

    def _put_food(self, pellets: int, places: Iterable[Cell]) -> int:
        bare = [c for c in places if self._marks[c] == " " and c[0] < self._width // 2 - 1]
        pellets = min(pellets, len(bare))
        for _ in range(pellets):
            self._put(bare.pop(self._below(len(bare))), ".", ".")
        return pellets

    def _dead_ends(self) -> list[Cell]:
        """The cells with one way out, and the corridors that lead only to them."""
        ground = {cell for cell, mark in self._marks.items() if mark != "#"}
        found, waiting = [], sorted(ground)
        for x, y in waiting:
            ways = [near for dx, dy in DIRECTIONS.values() if (near := (x + dx, y + dy)) in ground]
            if len(ways) == 1 and (x, y) in ground:
                ground.remove((x, y))
                found.append((x, y))
                waiting += ways
        return found

    def _put(self, cell: Cell, mark: str, opposite_mark: str) -> None:
        self._marks[cell], self._marks[self._opposite(cell)] = mark, opposite_mark

    def _opposite(self, cell: Cell) -> Cell:
        return self._width - 1 - cell[0], self._height - 1 - cell[1]

    def _below(self, limit: int) -> int:
        return int(self._rng.random() * limit)
