"""How one cell of a grid is drawn at one scale."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from caverna import Tile
from caverna_tui import art, walls
from caverna_tui.art import Characters, filled, overlay
from caverna_tui.palette import HATCHED, VOID, pixel
from caverna_tui.pen import Pen
from caverna_tui.walls import Block

_LIT_GROUND, _MARK = pixel("ground", 9), pixel("plan", 3)
_DARK_GROUND = pixel("ground", 2)
_WALL_SHADE = 8
_SHADED_BLOCKS = set("█▓▒░ ")
_SPECKS = set(" .,:")


class Scale(NamedTuple):
    pen: Pen
    size: int
    """Pixels along a cell's side. A pixel is one column wide and half a line high."""
    in_maze: bool
    """A maze's walls are thin, so a picture may reach one pixel into the next cell."""
    ground: int
    """The pixel of bare floor."""

    @classmethod
    def of(cls, pen: Pen, size: int, tiles: frozenset[Tile], light: float) -> "Scale":
        in_maze = any(tile.solid and tile.texture == "maze" for tile in tiles)
        has_dark = light or any(tile.unseen or tile.texture == "rock" for tile in tiles)
        return cls(pen, size, in_maze, _LIT_GROUND if has_dark else VOID)

    def picture(self, tile: Tile) -> Block:
        """With `VOID` where the ground shows through."""
        if self.pen.is_ascii or self.size <= 2:
            return ()
        return art.picture_of(tile, self.size + 2 * self.in_maze)


class Drawing(NamedTuple):
    pixels: Block
    characters: Characters = ()
    """To write over the pixels."""
    overhang: Block = ()
    """A picture too large for the cell, to centre on it once its neighbours are drawn."""


@lru_cache(16384)
def solid(scale: Scale, tile: Tile, textures: str, *phase: int) -> Drawing:
    """`textures` has a letter for each of the 3 by 3 cells that have this one in the middle."""
    size, symbol = scale.size, tile.pair(scale.pen.theme)
    around = tuple([letter == textures[4] for letter in textures])
    if scale.pen.is_ascii:
        return Drawing(filled(size, pixel(tile.colour, 2)), _tiled(size, symbol))
    if tile.texture == "rock" and not scale.pen.has_shades:
        return Drawing(filled(size, pixel(tile.colour, HATCHED)))
    if tile.texture == "rock":
        if size == 2:  # corners would not show, and ignoring them makes far fewer drawings to cache
            around = tuple([is_rock or n % 2 == 0 for n, is_rock in enumerate(around)])
        return Drawing(walls.rock(size, tile.colour, around, phase))
    if tile.texture == "maze" and size == 2:
        return Drawing(filled(size, VOID), ((0, 0, walls.maze_line(around)),))
    if tile.texture == "maze":
        # Darker than a figure of the same colour, which may touch it.
        line, fill = (_WALL_SHADE, 2) if scale.pen.has_shades else (HATCHED, 0)
        return Drawing(walls.maze(size, pixel(tile.colour, line), pixel(tile.colour, fill), around))
    if scale.picture(tile) or (tile.sprite and size >= art.SPRITE_SIZE):
        return figure(scale, tile)
    # Without colour, the shading of the symbol may be all that tells two kinds of block apart.
    if set(tile.symbol) <= (_SHADED_BLOCKS if scale.pen.has_shades else {"█"}):
        return Drawing(walls.block(size, tile.colour))
    return Drawing(filled(size, pixel(tile.colour, 3)), _tiled(size, symbol))


@lru_cache(1024)
def figure(scale: Scale, tile: Tile, marked: bool = False) -> Drawing:
    """Its picture if one fits, or else its sprite, symbol or glyph."""
    size, pen = scale.size, scale.pen
    ground = filled(size, _DARK_GROUND if tile.unseen else scale.ground)
    if marked:
        margin = 0 if pen.is_ascii or size < 8 else size // 4
        ground = tuple(overlay(list(ground), filled(size - 2 * margin, _MARK), margin, margin))
    if picture := scale.picture(tile):
        margin = (size - len(picture) + 1) // 2
        # Messages name a figure by the digit or letter in its symbol, so its picture shows it.
        is_labelled = tile.glyph.isalnum() and tile.glyph in tile.symbol
        label = ((size // 2, 2 * size // 3, tile.glyph),) if is_labelled else ()
        if art.overhangs(picture, size):
            return Drawing(ground, label, picture)
        return Drawing(tuple(overlay(list(ground), picture, margin, margin)), label)
    if pen.is_ascii and (outline := art.outline(tile, size)):
        return Drawing(ground, _written(outline, 0, 0))
    if pen.is_ascii and size > 2 and tile.glyph not in _SPECKS:  # one glyph is hard to see
        block = [tile.glyph * (size - 2)] * max(2, size // 2 - 2)
        return Drawing(ground, _written(block, 1, 2 * (size >= 8)))
    if tile.sprite and size >= art.SPRITE_SIZE and not pen.is_ascii:
        rows, left = tile.sprite, (size - art.SPRITE_SIZE) // 2
    else:
        rows, left = (tile.pair(pen.theme),), (size - 2) // 2
    if size > art.SPRITE_SIZE and not pen.is_ascii:
        if art.is_made_of_blocks(tile.sprite):
            picture, letters = art.enlarged_sprite(tile, size)
            return Drawing(tuple(overlay(list(ground), picture, 0, 0)), letters)
        if tile.colour not in ("default", "grey") and "".join(rows).strip():
            ground = tuple(overlay(list(ground), art.disc(size, tile.colour), 0, 0))
    return Drawing(ground, _written(rows, left, (size // 2 - len(rows)) // 2 * 2))


def mark(scale: Scale, tile: Tile) -> Drawing:
    """The tile on tinted ground. If there is room it gets a plus, which shows without colour."""
    drawing, size = figure(scale, tile, marked=True), scale.size
    if tile.glyph == " " and not tile.symbol:
        return drawing._replace(characters=(((size - 1) // 2, (size - 1) // 2, "+"),))
    if scale.pen.has_shades or (size == 2 and tile.pair(scale.pen.theme)[-1] != " "):
        return drawing
    return drawing._replace(characters=(*drawing.characters, (size - 1, 0, "+")))


def _written(rows: Sequence[str], left: int, top: int) -> Characters:
    return tuple((left, top + 2 * n, row) for n, row in enumerate(rows) if row.strip())


def _tiled(size: int, symbol: str) -> Characters:
    return tuple((0, y, symbol * (size // 2)) for y in range(0, size, 2))
