"""What never changes on a map: its halves, the starts, and the moves from each cell."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, TypeVar

from caverna import DIRECTIONS, Cell, Layout, MapFormat, Maze
from caverna_capture.state import BOTS

STAY = "stay"
ACTIONS = (*DIRECTIONS, STAY)
CAMPING_DISTANCE = 2

# Every format needs a "start", so bot a serves as one.
_MEANINGS = ("start", "bot x", "bot b", "bot y")
FORMAT = MapFormat(
    extension=".layout",
    # Pelita's older files number the bots in their order of play.
    marks={"#": "wall", ".": "food", **dict(zip(BOTS + "0123", 2 * _MEANINGS, strict=True))},
    required=BOTS,
)

Value = TypeVar("Value")


class ByCell(dict[Cell, Value]):
    """A table that fills itself as it is read, so that a large map costs nothing to load."""

    def __init__(self, work_out: Callable[[Cell], Value]) -> None:
        self._work_out = work_out

    def __missing__(self, cell: Cell) -> Value:
        value = self[cell] = self._work_out(cell)
        return value


class Board:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.maze = Maze(layout.rows)
        self.middle = (layout.width + 1) // 2
        """The first column of the right half."""
        a, x, b, y = (_only_cell(layout, bot) for bot in range(len(BOTS)))
        self.starts = a, x, b, y
        self.targets = ByCell(self._targets)
        """Where each action leads from a cell."""
        self.useful = ByCell(lambda cell: (*self.maze.neighbours(cell), STAY))
        self.guarded = [ByCell(partial(self._guarded, team)) for team in (0, 1)]
        """For each team, the cells whose food ages while one of its bots is on this one."""

    def half(self, cell: Cell) -> int:
        return int(cell[0] >= self.middle)

    @cached_property
    def food_places(self) -> tuple[list[Cell], list[Cell]]:
        """The cells of each half to which food can move: not the column next to the middle."""
        columns = range(self.middle - 1), range(self.middle + 1, self.layout.width)
        left, right = (
            [(x, y) for x in half for y in range(self.layout.height) if self.maze.is_open((x, y))]
            for half in columns
        )
        return left, right

    def _targets(self, cell: Cell) -> dict[str, Cell]:
        return dict.fromkeys(ACTIONS, cell) | self.maze.neighbours(cell)

    def _guarded(self, team: int, cell: Cell) -> frozenset[Cell]:
        near = within(cell, CAMPING_DISTANCE) if self.half(cell) == team else ()
        return frozenset(filter(self.maze.is_open, near))

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (self.layout,)


def manhattan(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def within(cell: Cell, distance: int) -> frozenset[Cell]:
    (x, y), reach = cell, range(-distance, distance + 1)
    return frozenset(
        (x + dx, y + dy) for dx in reach for dy in reach if abs(dx) + abs(dy) <= distance
    )


def _only_cell(layout: Layout, bot: int) -> Cell:
    cells, name = layout.cells(_MEANINGS[bot]), BOTS[bot]
    if not cells:
        raise layout.error((0, 0), f"the map has no bot '{name}'. It needs a, b, x and y.")
    if len(cells) > 1:
        first = layout.error(cells[0], "")
        where = f"line {first.line}, column {first.column}"
        raise layout.error(cells[1], f"a second bot '{name}'. The first is at {where}.")
    return cells[0]
