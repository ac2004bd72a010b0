"""Shapes, and the changes that they make to a map's rows. A change gives new rows."""

from collections.abc import Callable, Iterable, Iterator

from caverna import Cell

FLOOR = " "

Rows = tuple[str, ...]
Span = tuple[int, int, int]
"""A row, and the first and last column of a run of cells in it."""
Shape = Callable[[Cell, Cell], Iterable[Span]]
"""The cells to draw between two corners."""


def line(start: Cell, end: Cell) -> Iterator[Span]:
    """It has no diagonal steps, so a player can walk along a line of floor."""
    (x, top), (last_x, bottom) = sorted([start, end], key=lambda cell: cell[1])
    first_x = x
    for y in range(top, bottom + 1):
        share = 1 if y == bottom else (y - top + 0.5) / (bottom - top)
        before, x = x, round(first_x + share * (last_x - first_x))
        yield y, min(before, x), max(before, x)


def filled_rectangle(start: Cell, end: Cell) -> list[Span]:
    (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
    return [(y, left, right) for y in range(top, bottom + 1)]


def rectangle(start: Cell, end: Cell) -> list[Span]:
    spans = filled_rectangle(start, end)
    return [spans[0], spans[-1], *((y, x, x) for y, *sides in spans for x in sides)]


def painted(rows: Rows, spans: Iterable[Span], mark: str) -> Rows:
    changed = list(rows)
    for y, first, last in spans:
        changed[y] = changed[y][:first] + mark * (last + 1 - first) + changed[y][last + 1 :]
    return tuple(changed)


def resized(rows: Rows, width: int, height: int, walls: str, *, from_top_left: bool) -> Rows:
    """Rows and columns are added and removed just inside the border, so that it stays whole."""
    if from_top_left:
        return _turned(resized(_turned(rows), width, height, walls, from_top_left=False))

    def copy_of(mark: str) -> str:
        """A wall continues into the new cells, so that growing opens no new way."""
        return mark if mark in walls else FLOOR

    *inside, last = (
        row[:-1][: width - 1].ljust(width - 1, copy_of(row[-2:][0])) + row[-1] for row in rows
    )
    new_row = "".join(map(copy_of, inside[-1] if inside else last))
    return (*inside[: height - 1], *[new_row] * (height - len(rows)), last)


def _turned(rows: Rows) -> Rows:
    return tuple(row[::-1] for row in reversed(rows))
