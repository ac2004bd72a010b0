"""Finding the way by maze distance. All of it is cached, and no answer depends on the cache."""

from bisect import bisect
from collections.abc import Mapping
from functools import cache, lru_cache

from caverna import Cell, Flood, Maze

_REVERSE = {"up": "down", "down": "up", "left": "right", "right": "left", "": ""}
_CACHED_CELLS = 8_000_000  # four bytes each, over all the floods kept
_CACHED_ANSWERS = 1 << 16


class Routes:
    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self._regions: dict[Cell, frozenset[Cell]] = {}
        self._rows_of = cache(_sorted_rows)
        self._flood = lru_cache(_CACHED_CELLS // (maze.width * maze.height))(self._new_flood)
        self.exits = cache(maze.neighbours)
        self.ways_on = cache(self._ways_on)
        self.distances = lru_cache(_CACHED_ANSWERS)(self._distances)

    def region(self, cell: Cell) -> frozenset[Cell]:
        """Every cell that can be walked to from this one."""
        if cell not in self._regions:
            found, unexplored = {cell}, [cell]
            while unexplored:
                for near in self.exits(unexplored.pop()).values():
                    if near not in found:
                        found.add(near)
                        unexplored.append(near)
            self._regions.update(dict.fromkeys(found, frozenset(found)))
        return self._regions[cell]

    def _ways_on(self, cell: Cell, heading: str) -> tuple[str, ...]:
        """Where a ghost may go: anywhere but back, unless this is a dead end."""
        ways = tuple(self.exits(cell))
        return tuple(way for way in ways if way != _REVERSE[heading]) or ways

    def _distances(self, cell: Cell, target: Cell) -> Mapping[str, int]:
        """For each way out of `cell`, the steps left to `target` after taking it."""
        flood = self._flood(self._nearest(self.region(cell), target))
        # Spreading no further than the ghost keeps a large map cheap once the ghost is near.
        flood.grow(until=cell)
        one_further = (flood.distance(cell) or 0) + 1
        return {
            way: one_further if (steps := flood.distance(near)) is None else steps
            for way, near in self.exits(cell).items()
        }

    def _new_flood(self, source: Cell) -> Flood:
        return self._maze.flood([source])

    def _nearest(self, region: frozenset[Cell], target: Cell) -> Cell:
        """The region's cell nearest `target` in a straight line. Reading order breaks a tie."""
        if target in region:
            return target
        target_x, target_y = target
        candidates = []
        for y, xs in self._rows_of(region).items():
            after = bisect(xs, target_x)
            for x in xs[max(after - 1, 0) : after + 1]:
                candidates.append(((x - target_x) ** 2 + (y - target_y) ** 2, y, x))
        _, y, x = min(candidates)
        return x, y


def _sorted_rows(region: frozenset[Cell]) -> dict[int, list[int]]:
    rows: dict[int, list[int]] = {}
    for x, y in sorted(region):
        rows.setdefault(y, []).append(x)
    return rows
