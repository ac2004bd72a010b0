"""The cells round Pac-Man, nearest first."""

from collections.abc import Collection, Iterator
from functools import cache
from itertools import takewhile

from caverna import Cell, Maze


class Surroundings:
    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.exits = cache(maze.neighbours)

    def spread(self, start: Cell, avoid: Collection[Cell] = ()) -> Iterator[tuple[Cell, int, str]]:
        """Each cell that he can walk to, with its distance and the first step towards it."""
        seen, queue = {start, *avoid}, [(start, 0, "stay")]
        for cell, distance, first_step in queue:
            yield cell, distance, first_step
            for way, near in self.exits(cell).items():
                if near not in seen:
                    seen.add(near)
                    queue.append((near, distance + 1, first_step if distance else way))

    def within(self, start: Cell, steps: float, avoid: Collection[Cell] = ()) -> Iterator[Cell]:
        near = takewhile(lambda at: at[1] <= steps, self.spread(start, avoid))
        return (cell for cell, _, _ in near)
