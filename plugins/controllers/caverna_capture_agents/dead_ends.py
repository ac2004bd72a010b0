"""The parts of a maze with only one way out, where an intruder can be shut in."""

from functools import lru_cache

from caverna import Cell, Maze
from caverna_capture_agents.situation import Situation


def can_shut_in(now: Situation, hunter: Cell, quarry: Cell, delay: int = 0) -> bool:
    """Whether the quarry is in a dead end, and the hunter can bar its way out in time."""
    mouth = _mouths(now.maze).get(quarry)
    if mouth is None or now.is_home(mouth) != now.is_home(quarry):
        return False
    return now.distance(hunter, mouth) + delay <= now.distance(quarry, mouth) + 1


@lru_cache(maxsize=2)
def _mouths(maze: Maze) -> dict[Cell, Cell]:
    """For each cell in a dead end, the junction through which every way out leads."""
    cells = [(x, y) for x in range(maze.width) for y in range(maze.height) if maze.is_open((x, y))]
    outward: dict[Cell, Cell] = {}
    for cell in cells:
        ways = [near for near in maze.neighbours(cell).values() if near not in outward]
        if len(ways) == 1 and cell not in outward:
            outward[cell] = ways[0]
            cells.append(ways[0])
    found: dict[Cell, Cell] = {}
    for cell, next_cell in reversed(outward.items()):
        found[cell] = found.get(next_cell, next_cell)
    return found
