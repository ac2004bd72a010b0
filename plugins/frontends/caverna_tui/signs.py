"""What is written over a drawn board: captions, arrows, mistakes and the cursor."""

from dataclasses import replace
from itertools import product

from wcwidth import width as text_width

from caverna import Cell, Scene, Tile
from caverna_tui.lines import paste
from caverna_tui.palette import VOID, pixel
from caverna_tui.pen import Line, Pen

_ARROW = Tile(
    meaning="this way",
    glyph=">",
    pictures="""
    ..#.. ........
    ...#. ....#...
    ##### ....##..
    ...#. .######.
    ..#.. .######.
          ....##..
          ....#...
          ........
    """,
)
_ARROWS = {
    way: replace(_ARROW.turned(way), glyph=glyph, symbol=f"{symbol} ")
    for way, glyph, symbol in zip(("up", "down", "left", "right"), "^v<>", "↑↓←→", strict=True)
}


def with_arrows(scene: Scene) -> Scene:
    """On bare floor an arrow fills its cell. Elsewhere it is small, so that it hides nothing."""
    for (x, y), way in scene.directions:
        if scene.grid[y][x].glyph == " ":
            scene = scene.with_tile((x, y), _ARROWS[way])
    return scene


def write_signs(
    pen: Pen, lines: list[Line], scene: Scene, columns: range, rows: range, size: int
) -> None:
    def write(cell: Cell, dx: int, dy: int, text: str, colour: str) -> None:
        """`dx` and `dy` are pixels from the cell's top left."""
        x, y = cell
        if x in columns and y in rows:
            left = min((x - columns.start) * size + dx, len(lines[0]) - text_width(text))
            top = ((y - rows.start) * size + dy) // 2
            sign = pen.write(text, VOID, pixel(colour, 13), True)
            paste(lines, max(0, left), max(0, top), [sign])

    for (x, y), way in scene.directions:
        if scene.grid[y][x].glyph != " ":
            write((x, y), size - 1, 1, _ARROWS[way].pair(pen.theme)[0], "plan")
    for cell in scene.faults:
        write(cell, size // 2 - (size > 2), size // 2, " ! " if size > 2 else "!", "red")
    for cell, text in scene.captions:
        write(cell, (size - text_width(text)) // 2, -2, text, "cyan")
    if scene.cursor and size == 2:
        tile = scene.grid[scene.cursor[1]][scene.cursor[0]]
        write(scene.cursor, 0, 0, tile.pair("ascii" if tile.solid else pen.theme), "yellow")
    elif scene.cursor:
        # Round a small cell, and in the corners of a large one.
        across, down = (-1, size) if size < 6 else (0, size - 1), (0, size - 1)
        for (dy, dx), corner in zip(product(down, across), pen.either("┌┐└┘", "[][]"), strict=True):
            write(scene.cursor, dx, dy, corner, "yellow")
