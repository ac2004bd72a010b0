"""Finds what is drawn at a place on the screen, for the mouse.

Whatever can be clicked puts an `Anchor` at the start of each of its lines. The anchor then moves
with the text, so the code that lays out the screen needs to keep no list of places.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from caverna import NAMED_KEYS, Cell, KeyEvent, PointerEvent, Scene, Tile
from caverna_tui.pen import Line

_SCROLL_MARGIN = 2


class BoardLine(NamedTuple):
    """One line of a drawn grid."""

    columns: range
    rows: range
    """The cells of the map that the whole drawing shows."""
    cell_width: int
    y: int


Target = BoardLine | Tile | int | str
"""A line of the board, a tile of the legend, an index into the menu, or the key of a hint."""


class Anchor(tuple[str, str, str]):
    """A character that also says what it, and the characters after it, stand for."""

    target: Target
    width: int


def clickable(line: Line, target: Target) -> Line:
    if not line:
        return line
    anchor = Anchor(line[0])
    anchor.target, anchor.width = target, len(line)
    return [anchor, *line[1:]]


def clickable_board(
    lines: Sequence[Line], origin: Cell, columns: range, rows: range, cell_size: tuple[int, int]
) -> list[Line]:
    """`columns` and `rows` are of the grid, and `cell_size` is in pixels."""
    (left, top), (width, height) = origin, cell_size
    columns = range(left + columns.start, left + columns.stop)
    rows = range(top + rows.start, top + rows.stop)
    return [
        clickable(line, BoardLine(columns, rows, width, rows[2 * number // height]))
        for number, line in enumerate(lines)
    ]


def locate(screen: Sequence[Line], event: PointerEvent) -> PointerEvent | KeyEvent:
    x, y = event.position or (-1, -1)
    if not (0 <= y < len(screen) and 0 <= x < len(screen[y])):
        return event
    for distance, char in enumerate(screen[y][x::-1]):
        if isinstance(char, Anchor) and distance < char.width:
            return _pointing_at(char.target, distance, event)
    return event


def _pointing_at(target: Target, distance: int, event: PointerEvent) -> PointerEvent | KeyEvent:
    if isinstance(target, BoardLine):
        return replace(event, cell=(target.columns[distance // target.cell_width], target.y))
    if isinstance(target, Tile):
        return replace(event, tile=target)
    if isinstance(target, int):
        return replace(event, row=target)
    key = "escape" if target == "esc" else target
    is_one_key = len(key) == 1 or key in NAMED_KEYS
    return KeyEvent(key=key) if is_one_key and event.kind == "press" else event


def steady_focus(screen: Sequence[Line], scene: Scene) -> Cell | None:
    """A focus that keeps the board still, until the scene's own focus comes near an edge.

    If the board scrolled at every move of the cursor, it would slide away under the mouse.
    """
    anchors = (char for line in screen for char in line if type(char) is Anchor)
    board = next((each.target for each in anchors if isinstance(each.target, BoardLine)), None)
    if not (board and scene.focus):
        return scene.focus

    def along(focus: int, origin: int, shown: range, size: int) -> int:
        is_inside = origin + focus in shown[_SCROLL_MARGIN:-_SCROLL_MARGIN]
        return min(max(shown[len(shown) // 2] - origin, 0), size - 1) if is_inside else focus

    (x, y), (left, top), grid = scene.focus, scene.origin, scene.grid
    return along(x, left, board.columns, len(grid[0])), along(y, top, board.rows, len(grid))
