"""The cave at one moment as a flat run of bytes, which is the fastest thing to flood."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import accumulate

from caverna_cave.state import CaveState

WALL, FLOOR, ARROW, MONSTER, EXIT = b"# APX"
CELLS_PER_WORK = 4  # looking at a cell is far cheaper than the budget's unit of work


@dataclass(frozen=True)
class Board:
    """A cell is an index into `marks`. Walls all round make bounds checks needless."""

    marks: bytes
    stride: int
    start: int
    quiver: int

    @classmethod
    def of(cls, rows: Sequence[str], state: CaveState) -> "Board":
        stride = len(rows[0]) + 1
        border = "#" * stride
        marks = bytearray("#".join([border, *rows, border]).replace("S", " "), "ascii")
        origin = stride + 1
        for x, y in state.taken | state.killed:
            marks[origin + y * stride + x] = FLOOR
        x, y = state.position
        return cls(bytes(marks), stride, origin + y * stride + x, state.quiver)

    @property
    def steps(self) -> dict[int, str]:
        """What each direction adds to a cell."""
        return {-self.stride: "up", self.stride: "down", -1: "left", 1: "right"}

    def cells_with(self, mark: int) -> Iterator[int]:
        return (found.start() for found in re.finditer(bytes([mark]), self.marks))

    def cells_along(self, plan: Iterable[str]) -> Iterator[int]:
        steps = {direction: step for step, direction in self.steps.items()}
        return accumulate((steps.get(action, 0) for action in plan), initial=self.start)

    def manhattan(self, one: int, other: int) -> int:
        """Steps between two cells if nothing stood in the way."""
        stride = self.stride
        return abs(one // stride - other // stride) + abs(one % stride - other % stride)

    @cached_property
    def nearest_exit(self) -> int:
        """As the crow flies."""
        return min(self.cells_with(EXIT), key=partial(self.manhattan, self.start))
