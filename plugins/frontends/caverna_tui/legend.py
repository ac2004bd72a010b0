"""The legend. The board's code draws its tiles, at the board's scale if there is room."""

from collections.abc import Iterator
from functools import lru_cache

from wcwidth import width as text_width

from caverna import Scene, Tile
from caverna_tui.board import draw_board
from caverna_tui.cells import Scale
from caverna_tui.lines import in_columns, padded, widest, wrapped
from caverna_tui.pen import Line
from caverna_tui.pointing import clickable

_PLAN, _ROUTE = Tile(meaning="AI's plan", glyph=" "), Tile(meaning="route", glyph=" ")
_GAP, _SHORTEST_LABEL, _LONGEST_LABEL = 1, 7, 24


def explained(scene: Scene) -> tuple[Tile, ...]:
    """The scene's legend, and what its marks mean. An arrow on a mark needs no words."""
    if scene.brush or scene.marks <= {cell for cell, _ in scene.directions}:
        return scene.legend
    if scene.kind == "map":
        return (*scene.legend, _ROUTE)
    # The plan comes early, because a legend that does not fit loses its last entries.
    return (*scene.legend[:1], _PLAN, *scene.legend[1:])


@lru_cache(64)
def draw_legend(
    tiles: tuple[Tile, ...], scale: Scale, width: int, height: int, brush: Tile | None = None
) -> list[Line]:
    """If it does not fit, the tiles get smaller. If that is not enough, some are left out."""
    if not tiles or height <= 0:
        return []
    # In an editor the tiles are brushes to click, so all of them must show.
    smallest = [scale._replace(size=2)] if brush else []
    for smaller in (*_scales(tiles, scale), *smallest):
        entries = _table(tiles, smaller, width, brush)
        for gap in (1, 0) if smaller.size > 2 else (0,):
            lines = [line for entry in entries for line in (*entry, *[[]] * gap)]
            if len(lines) - gap <= height:
                return lines[: len(lines) - gap]
    rows = max(map(len, entries))
    return lines[: height - height % rows]


def _scales(tiles: tuple[Tile, ...], scale: Scale) -> Iterator[Scale]:
    """From large to small, the scales at which the tiles still look as they do on the board."""
    yield scale
    drawn = [tile for tile in tiles if scale.picture(tile)]
    for size in range(scale.size - 1, 1, -1):
        smaller = scale._replace(size=size)
        if drawn:
            if all(map(smaller.picture, drawn)):
                yield smaller
        elif size % 2 == 0 and (size > 2 or scale.pen.is_ascii or not any(t.sprite for t in tiles)):
            yield smaller


def _table(
    tiles: tuple[Tile, ...], scale: Scale, width: int, brush: Tile | None
) -> list[list[Line]]:
    """Rows of entries, in as many columns as fit. A label may take as many lines as its tile."""
    whole = scale
    if scale.in_maze and any(map(scale.picture, tiles)):  # a picture may be wider than its cell
        whole = scale._replace(size=scale.size + 2, in_maze=False)
    pen, swatches = scale.pen, [_swatch(tile, whole) for tile in tiles]
    side, most_lines = widest(swatches[0]) + 1, len(swatches[0])
    least = max(_label_width(tile.meaning, most_lines) for tile in tiles)
    columns = max(1, min(len(tiles), (width + _GAP) // (side + least + _GAP)))
    each = (width + _GAP) // columns
    entries = []
    for tile, swatch in zip(tiles, swatches, strict=True):
        label = wrapped(tile.meaning, each - side - _GAP, most_lines)
        label = ("",) * ((most_lines - len(label)) // 2) + label + ("",) * most_lines
        pairs = zip(swatch, label, strict=False)
        role = "inverse" if tile is brush else "label"
        lines = [padded(pen, art, side) + pen.text(text, role) for art, text in pairs]
        entries.append([clickable(padded(pen, line, each - _GAP), tile) for line in lines])
    return [
        in_columns(pen, entries[first : first + columns], each, width)
        for first in range(0, len(entries), columns)
    ]


def _label_width(meaning: str, most_lines: int) -> int:
    """The fewest columns in which no word of it is broken or left out."""
    longest_word = max([_SHORTEST_LABEL, *map(text_width, meaning.split())])
    widths = range(longest_word, _LONGEST_LABEL)
    return next((n for n in widths if len(wrapped(meaning, n)) <= most_lines), _LONGEST_LABEL)


def _swatch(tile: Tile, scale: Scale) -> list[Line]:
    scene = Scene(grid=((tile,),), marks=frozenset([(0, 0)] if tile in (_PLAN, _ROUTE) else []))
    return draw_board(scene, scale, scale.size, scale.size)
