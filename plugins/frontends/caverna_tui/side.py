"""The scene beside a scene: a map or a preview, down to one pixel a cell."""

from functools import lru_cache

from caverna import Scene, Tile
from caverna_tui.board import Row, draw_board, fit
from caverna_tui.lines import centred_across, centred_down, framed, scrolled, wrapped
from caverna_tui.palette import VOID, pixel
from caverna_tui.pen import Line, Pen
from caverna_tui.pointing import clickable_board

LEAST_HEIGHT, _HEIGHT_FOR_SYMBOLS = 6, 18


def draw_side(pen: Pen, side: Scene, width: int, height: int, *, grows: bool) -> list[Line]:
    """In a frame of that size. A map that `grows` keeps one scale, and others fill the frame."""
    width -= 4
    words = [*side.text, *(f"{label} {value}" for label, value in side.status)]
    notes = [pen.text(line, "label") for text in words for line in wrapped(text, width)]
    notes = notes[: (height - 2) // 2]
    room = height - 2 - len(notes)
    if not side.grid:
        picture = []
    elif grows and height >= _HEIGHT_FOR_SYMBOLS:
        picture = draw_board(side, fit(pen, side, 0, 0), width, room)
    elif not grows and 2 * len(side.grid[0]) <= width and len(side.grid) <= room:
        picture = draw_board(side, fit(pen, side, width, room), width, room)
    else:
        picture = _in_dots(pen, side, width, room)
    lines = centred_down(centred_across(pen, picture, width), room)
    return framed(pen, lines + notes, width, side.title)


def _in_dots(pen: Pen, side: Scene, width: int, height: int) -> list[Line]:
    """One pixel a cell, or one character where pixels have no colour."""
    across, down = len(side.grid[0]), len(side.grid)
    in_pixels = pen.has_shades and not pen.is_ascii
    x, y = side.focus or (across // 2, down // 2)
    columns = scrolled(x, across, width)
    rows = scrolled(y, down, height * (1 + in_pixels))
    tiles = [side.grid[n][columns.start : columns.stop] for n in rows]
    lines = pen.pixels(list(map(_pixels, tiles))) if in_pixels else [_glyphs(pen, t) for t in tiles]
    return clickable_board(lines, side.origin, columns, rows, (1, 1 if in_pixels else 2))


@lru_cache(512)
def _pixels(row: Row) -> bytes:
    return bytes(map(_pixel, row))


@lru_cache(512)
def _pixel(tile: Tile) -> int:
    if tile.unseen:
        is_all_black = tile.pictures == "x"  # the tile for cells that were never on the screen
        return VOID if is_all_black else pixel("ground", 3)
    if tile.glyph in " .":
        return pixel("ground", 7)
    return pixel(tile.colour, 9) if tile.solid else pixel(tile.colour)


@lru_cache(512)
def _glyphs(pen: Pen, row: Row) -> Line:
    return [pen.write(tile.glyph, pixel(tile.colour), VOID, False)[0] for tile in row]
