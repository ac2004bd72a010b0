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
    """It never steps diagonally, so a line of floor can be walked."""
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
    """Rows and columns come and go just inside the last ones, so that a border stays whole."""
    if from_top_left:
        return _turned(resized(_turned(rows), width, height, walls, from_top_left=False))

    def new_cell(neighbour: str, *, is_border: bool) -> str:
        return neighbour if is_border and neighbour in walls else FLOOR

    wider = [
        row[:-1][: width - 1].ljust(
            width - 1, new_cell(row[-2:][0], is_border=y in (0, len(rows) - 1))
        )
        + row[-1]
        for y, row in enumerate(rows)
    ]
    new_row = "".join(
        new_cell(mark, is_border=x in (0, width - 1)) for x, mark in enumerate(wider[-2:][0])
    )
    return (*wider[:-1][: height - 1], *[new_row] * (height - len(rows)), wider[-1])


def _turned(rows: Rows) -> Rows:
    return tuple(row[::-1] for row in reversed(rows))
