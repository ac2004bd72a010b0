"""The scene beside a scene: a map or a preview, down to one pixel a cell."""

from functools import lru_cache

from caverna import Scene, Tile
from caverna_tui.board import Row, draw_board, fit
from caverna_tui.lines import framed, scrolled, widest, wrapped
from caverna_tui.palette import VOID, pixel
from caverna_tui.pen import Line, Pen

LEAST_HEIGHT = 6


def draw_side(pen: Pen, side: Scene, width: int, height: int, largest_cell: int) -> list[Line]:
    """In a frame of the given size."""
    width -= 4
    words = [*side.text, *(f"{label} {value}" for label, value in side.status)]
    notes = [pen.text(line, "label") for text in words for line in wrapped(text, width)]
    notes = notes[: (height - 2) // 2]
    room = height - 2 - len(notes)
    picture = _picture(pen, side, width, room, largest_cell) if side.grid else []
    indent = pen.space((width - widest(picture)) // 2)
    spare = room - len(picture)
    above, below = spare // 2, spare - spare // 2
    lines = [*[indent] * above, *(indent + line for line in picture), *[indent] * below, *notes]
    return framed(pen, lines, width, side.title)


def _picture(pen: Pen, side: Scene, width: int, height: int, largest_cell: int) -> list[Line]:
    across, down = len(side.grid[0]), len(side.grid)
    if 2 * across <= width and down <= height:
        most = min(width, largest_cell * across)
        return draw_board(side, fit(pen, side, most, height), width, height)
    in_pixels = pen.has_shades and not pen.is_ascii
    x, y = side.focus or (across // 2, down // 2)
    columns = scrolled(x, across, width)
    rows = [
        side.grid[n][columns.start : columns.stop]
        for n in scrolled(y, down, height * (1 + in_pixels))
    ]
    if in_pixels:
        return pen.pixels(list(map(_pixels, rows)))
    return [_glyphs(pen, row) for row in rows]


@lru_cache(512)
def _pixels(row: Row) -> bytes:
    return bytes(map(_pixel, row))


@lru_cache(512)
def _pixel(tile: Tile) -> int:
    if tile.unseen:
        return VOID
    if tile.glyph in " .":
        return pixel("ground", 5)
    return pixel(tile.colour, 9) if tile.solid else pixel(tile.colour)


@lru_cache(512)
def _glyphs(pen: Pen, row: Row) -> Line:
    return [pen.write(tile.glyph, pixel(tile.colour), VOID, False)[0] for tile in row]
