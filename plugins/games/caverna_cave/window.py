"""The 9x9 window round the caver, as rows of marks."""

import re
from functools import lru_cache
from itertools import groupby

from caverna import Cell
from caverna_cave.sight import REACH, SIGHTS
from caverna_cave.state import ARROW, EXIT, FLOOR, MONSTER, START, WALL, CaveState, Terrain

CAVER, UNSEEN = "@", "."
SIDE = 2 * REACH + 1

_REMOVABLE = re.compile(f"[{ARROW}{MONSTER}]")
_DARKEN = str.maketrans(dict.fromkeys([FLOOR, EXIT, MONSTER, ARROW], UNSEEN))
_CACHED_WINDOWS = 4096

Rows = tuple[str, ...]


class Window:
    """Costs the same on any size of cave: it slices nine rows and never scans the objects."""

    def __init__(self, terrain: Terrain, sight: str) -> None:
        rim, margin = [WALL * (terrain.width + 2 * REACH)] * REACH, WALL * REACH
        inner = [margin + row.replace(START, FLOOR) + margin for row in terrain.rows]
        self._lit = [*rim, *inner, *rim]
        self._dark = [row.translate(_DARKEN) for row in self._lit]
        self._sight = SIGHTS[sight]
        self._untouched = lru_cache(maxsize=_CACHED_WINDOWS)(self._cut)

    def rows(self, state: CaveState) -> Rows:
        position, _, taken, killed = state
        rows, removable = self._untouched(position)
        for cell, x, y in removable:
            if cell in taken or cell in killed:
                rows = (*rows[:y], f"{rows[y][:x]}{FLOOR}{rows[y][x + 1 :]}", *rows[y + 1 :])
        return rows

    def _cut(self, position: Cell) -> tuple[Rows, tuple[tuple[Cell, int, int], ...]]:
        """The window before anything is taken or killed, and what in it could be."""
        # The map has a rim of half a window, so the player's cell is the window's corner.
        left, top = position
        lit, dark = self._lit, self._dark
        in_sight = self._sight(lambda dx, dy: lit[top + REACH + dy][left + REACH + dx] == WALL)
        cells = "".join(
            [
                (lit if seen else dark)[top + y][left + begin : left + end]
                for y, begin, end, seen in _spans(in_sight)
            ]
        )
        middle = len(cells) // 2
        cells = f"{cells[:middle]}{CAVER}{cells[middle + 1 :]}"
        places = (divmod(found.start(), SIDE) for found in _REMOVABLE.finditer(cells))
        return (
            tuple([cells[begin : begin + SIDE] for begin in range(0, len(cells), SIDE)]),
            tuple([((left + x - REACH, top + y - REACH), x, y) for y, x in places]),
        )


@lru_cache(maxsize=1024)
def _spans(in_sight: frozenset[Cell]) -> list[tuple[int, int, int, bool]]:
    """The window in reading order as (row, begin, end, whether it is seen)."""
    spans = []
    for y in range(SIDE):
        begin = 0
        for seen, run in groupby((x - REACH, y - REACH) in in_sight for x in range(SIDE)):
            end = begin + len(list(run))
            spans.append((y, begin, end, seen))
            begin = end
    return spans
