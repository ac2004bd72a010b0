"""Draws a scene's grid, as large as its room allows."""

from functools import lru_cache
from math import hypot

from caverna import Cell, Scene, Tile
from caverna_tui import cells
from caverna_tui.art import put_in_front
from caverna_tui.cells import Drawing, Scale
from caverna_tui.lines import scrolled
from caverna_tui.palette import BRIGHTEST, PLAIN, UNLIT, VOID, pixel, shade_of
from caverna_tui.pen import Line, Pen
from caverna_tui.pointing import clickable_board
from caverna_tui.signs import with_arrows, write_signs
from caverna_tui.walls import ROCK_PERIOD

Row = tuple[Tile, ...]

_BEYOND = Tile(meaning="beyond the map", glyph="#", solid=True, texture="rock")
"""What lies outside the map. Rock joins it, and a maze's walls do not."""
_LARGEST_CELL = 16
_ROWS_LOOKED_AT = 40  # to find the kinds of tile: every row of a large map would take too long


def fit(pen: Pen, scene: Scene, width: int, height: int) -> Scale:
    """The largest scale that shows the whole grid; or the smallest, at which it scrolls."""
    grid, (x, y) = scene.grid, scene.focus or (0, 0)
    near = scrolled(y, len(grid), _ROWS_LOOKED_AT)
    tiles = frozenset(scene.legend).union(*map(_kinds, grid[near.start : near.stop]))
    most = min(width // len(grid[0]), 2 * height // len(grid), _LARGEST_CELL)
    scale = Scale.of(pen, max(2, most), tiles, scene.light)
    # Characters cannot be centred in a cell of an odd size, as pictures can.
    if scale.size % 2 and not any(map(scale.picture, (grid[y][x], *scene.legend))):
        return scale._replace(size=scale.size - 1)
    return scale


def draw_board(scene: Scene, scale: Scale, width: int, height: int) -> list[Line]:
    """As much of the grid as fits, round its focus."""
    size, pen, (focus_x, focus_y) = scale.size, scale.pen, scene.focus or (0, 0)
    columns = scrolled(focus_x, len(scene.grid[0]), width // size)
    rows = scrolled(focus_y, len(scene.grid), 2 * height // size)
    pixels, details = _draw_cells(with_arrows(scene), scale, columns, rows)
    if not pixels or not pixels[0]:
        return []
    focused = scene.grid[focus_y][focus_x]
    details = _moved_apart(details, size)
    overhanging = [detail for detail in details if detail[3].overhang]
    for left, top, _, drawing in sorted(overhanging, key=lambda detail: detail[2] is focused):
        margin = (size - len(drawing.overhang) + 1) // 2
        put_in_front(pixels, drawing.overhang, left + margin, top + margin)
    source = (focus_x - columns.start + 0.5) * size, (focus_y - rows.start + 0.5) * size
    light = _light(len(pixels[0]), len(pixels), source, scene.light * size)
    lines = [list(line) for line in pen.pixels(pixels, light)]
    for left, top, tile, drawing in details:
        for dx, dy, text in drawing.characters:
            x, y = min(left + dx, len(pixels[0]) - 1), min(max(top + dy, 0), len(pixels) - 1)
            ink = pixel("plan" if text == "+" != tile.glyph else tile.colour)
            paper = pixels[y][x + (len(text) > 2)]
            if pen.has_shades and shade_of(paper) >= PLAIN:  # a label on a bright figure
                ink = VOID
            bold, level = tile.colour != "grey" and not tile.solid, light[y // 2][x]
            written = pen.write(text, ink, paper, bold, level)
            if lines[y // 2][x][0]:  # or else it would split a wide character
                lines[y // 2][x : x + len(written)] = written[: len(pixels[0]) - x]
    write_signs(pen, lines, scene, columns, rows, size)
    return clickable_board(lines, scene.origin, columns, rows, (size, size))


Detail = tuple[int, int, Tile, Drawing]
"""The left and top pixel of a cell that has characters, or a picture wider than the cell."""


def _moved_apart(details: list[Detail], size: int) -> list[Detail]:
    """A figure that is wider than its cell moves one pixel away from a wide neighbour."""
    taken = {(left, top) for left, top, _, drawing in details if drawing.overhang}

    def moved(left: int, top: int) -> Cell:
        dx = ((left - size, top) in taken) - ((left + size, top) in taken)
        dy = ((left, top - size) in taken) - ((left, top + size) in taken)
        return (left + dx, top + dy) if (left, top) in taken else (left, top)

    return [(*moved(left, top), tile, drawing) for left, top, tile, drawing in details]


def _draw_cells(
    scene: Scene, scale: Scale, columns: range, rows: range
) -> tuple[list[bytes], list[Detail]]:
    pixels: list[bytes] = []
    details: list[Detail] = []
    grid = scene.grid
    # One cell more on every side, since a wall's look depends on its neighbours.
    shown = [
        _with_neighbours(grid[y] if y in range(len(grid)) else (), columns)
        for y in range(rows.start - 1, rows.stop + 1)
    ]
    textures = list(map(_textures, shown))
    for n, y in enumerate(rows):
        phase = (scene.origin[0] + columns.start) % ROCK_PERIOD, (scene.origin[1] + y) % ROCK_PERIOD
        marks = frozenset(x - columns.start for x in columns if (x, y) in scene.marks)
        strip, found = _draw_row(scale, shown[n + 1][1:-1], *textures[n : n + 3], phase, marks)
        details += [(left, len(pixels), tile, drawing) for left, tile, drawing in found]
        pixels += strip
    return pixels, details


def _with_neighbours(row: Row, columns: range) -> Row:
    inside = (_BEYOND,) * (columns.start == 0) + row[max(0, columns.start - 1) : columns.stop + 1]
    return inside + (_BEYOND,) * (len(columns) + 2 - len(inside))


@lru_cache(512)
def _draw_row(
    scale: Scale,
    row: Row,
    above: str,
    level: str,
    below: str,
    phase: tuple[int, int],
    marks: frozenset[int],
) -> tuple[list[bytes], list[tuple[int, Tile, Drawing]]]:
    # Lit ground is shaded like a chessboard, so that a player can count cells.
    grounds = scale, scale._replace(ground=scale.ground - bool(scale.ground))
    left, top = phase
    drawings = [
        cells.solid(
            scale,
            tile,
            above[x : x + 3] + level[x : x + 3] + below[x : x + 3],
            (left + x) % ROCK_PERIOD,
            top,
        )
        if tile.solid
        else (cells.mark if x in marks else cells.figure)(grounds[(left + x + top) % 2], tile)
        for x, tile in enumerate(row)
    ]
    details = [
        (x * scale.size, row[x], drawing)
        for x, drawing in enumerate(drawings)
        if drawing.characters or drawing.overhang
    ]
    return list(map(b"".join, zip(*[each.pixels for each in drawings], strict=True))), details


@lru_cache(512)
def _textures(row: Row) -> str:
    """The first letter of each wall's texture, and a space for any other tile."""
    return "".join([tile.texture[0] if tile.solid else " " for tile in row])


@lru_cache(512)
def _kinds(row: Row) -> frozenset[Tile]:
    return frozenset(row)


@lru_cache(64)
def _light(width: int, height: int, source: tuple[float, float], reach: float) -> list[bytes]:
    """The level of light on each character."""
    if not reach:
        return [bytes([UNLIT]) * width] * ((height + 1) // 2)

    def level(x: int, y: int) -> int:
        distance = hypot(x + 0.5 - source[0], y + 1 - source[1])
        return round(BRIGHTEST * max(0, 1 - distance / reach))

    return [bytes([level(x, y) for x in range(width)]) for y in range(0, height, 2)]
