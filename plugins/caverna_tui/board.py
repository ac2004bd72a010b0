"""Draws the grid. A character is twice as tall as it is wide, so a cell takes two columns."""

from functools import lru_cache

from caverna import Scene, Theme, Tile
from caverna_tui.lines import Line, scrolled

_TRAIL = "+ "


def draw_board(scene: Scene, width: int, height: int, theme: Theme) -> list[Line]:
    """As much of the grid as fits, round its focus; at double size if the game has sprites."""
    across, down = len(scene.grid[0]), len(scene.grid)
    focus_x, focus_y = scene.focus or (0, 0)
    has_sprites = theme == "unicode" and scene.grid[focus_y][focus_x].sprite
    zoom = 2 if has_sprites and 4 * across <= width and 2 * down <= height else 1
    lines: list[Line] = []
    shown_columns = scrolled(focus_x, across, width // (2 * zoom))
    for y in scrolled(focus_y, down, height // zoom):
        row = scene.grid[y]
        cells = [_cell(row[x], (x, y) in scene.marks, zoom, theme) for x in shown_columns]
        lines += [[(style, art[part]) for style, art in cells] for part in range(zoom)]
    return lines


def swatch(tile: Tile, theme: Theme) -> tuple[str, str]:
    """The tile at its small size, as a legend shows it."""
    style, art = _cell(tile, False, 1, theme)
    return style, art[0]


@lru_cache(maxsize=1024)
def _cell(tile: Tile, marked: bool, zoom: int, theme: Theme) -> tuple[str, tuple[str, ...]]:
    style = f"class:{tile.colour}" + (" class:figure" if tile.colour != "grey" else "")
    symbol = tile.pair(theme)
    if marked and symbol.isspace():
        style, symbol = "class:trail", _TRAIL
    elif marked:
        style += " class:marked"
    if zoom == 1:
        return style, (symbol,)
    if tile.solid:
        return style, tile.sprite or (symbol * 2,) * 2
    return style, tile.sprite or ("    ", f" {symbol} ")
