"""What never changes in a match: the maze, the food as first laid out, and the ghosts' posts."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from caverna import Cell, Layout, MapFormat, Maze
from caverna_pacman.routes import Routes
from caverna_pacman.state import STAY, TURNS_PER_SECOND, Ghost

NATIVE = MapFormat(
    extension=".pacmap",
    marks={"*": "wall", ".": "dot", "%": "bonus", "C": "start", "G": "ghost"},
)
BERKELEY = MapFormat(
    extension=".lay",
    marks={"%": "wall", ".": "dot", "o": "bonus", "P": "start", "G": "ghost"},
)

_GHOSTS_FROM_A_LONE_START = 4
_TURNS_BETWEEN_RELEASES = 2 * TURNS_PER_SECOND


class Post(NamedTuple):
    """Where one ghost belongs."""

    start: Cell
    corner: Cell
    release: int
    """Turns that it waits at the start of each life."""


class Board:
    """A set of cells is kept as rows of bits: small to send, and quick to change by one cell."""

    def __init__(self, layout: Layout) -> None:
        self.maze = Maze(layout.rows, walls=layout.format.mark("wall"), wrap=True)
        self.routes = Routes(self.maze)
        self.start = layout.start
        self.posts = _posts(layout)
        self.ghosts = tuple(Ghost(post.start, wait=post.release) for post in self.posts)
        self.useful_actions = cache(lambda cell: (*self.routes.exits(cell), STAY))
        dots, reachable = layout.cells("dot"), self.routes.region(self.start)
        _check_dots(layout, dots, reachable)
        self.dot_count = len(dots)
        self.dots = _bit_rows(dots, layout.height)
        self.bonuses = _bit_rows(layout.cells("bonus"), layout.height)
        self.food = tuple(map(int.__or__, self.dots, self.bonuses))
        self.reachable = _bit_rows(reachable, layout.height)


def columns(bits: int) -> Iterator[int]:
    """The x of each cell in one row of bits."""
    return (x for x, digit in enumerate(reversed(f"{bits:b}")) if digit == "1")


def _bit_rows(cells: Iterable[Cell], height: int) -> tuple[int, ...]:
    rows = [0] * height
    for x, y in cells:
        rows[y] |= 1 << x
    return tuple(rows)


def _posts(layout: Layout) -> tuple[Post, ...]:
    starts, gap = layout.cells("ghost"), 0
    if len(starts) == 1 and layout.format == NATIVE:
        starts, gap = starts * _GHOSTS_FROM_A_LONE_START, _TURNS_BETWEEN_RELEASES
    right, bottom = layout.width - 1, layout.height - 1
    corners = (right, 0), (0, 0), (right, bottom), (0, bottom)
    return tuple(Post(start, corners[n % 4], n * gap) for n, start in enumerate(starts))


def _check_dots(layout: Layout, dots: Sequence[Cell], reachable: frozenset[Cell]) -> None:
    if not dots:
        raise layout.error((0, 0), "the map has no dot, so there is nothing to eat: add a '.'.")
    if cut_off := [dot for dot in dots if dot not in reachable]:
        others = f", nor can {len(cut_off) - 1:,} more" if cut_off[1:] else ""
        start = layout.error(layout.start, "")
        raise layout.error(
            cut_off[0],
            f"this dot cannot be reached from the start at line {start.line}, "
            f"column {start.column}{others}. Open a way to it, or remove it.",
        )
