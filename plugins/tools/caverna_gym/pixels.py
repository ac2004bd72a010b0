"""A grid of tile numbers as a picture."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from caverna import Colour, Tile

_SIDE = 16
_OVERSAMPLING = 4
_BACKGROUND = "#101014"
_COLOURS: Mapping[Colour, str] = {
    "default": "#e8e8e8",
    "grey": "#787880",
    "red": "#f05050",
    "green": "#50c860",
    "yellow": "#f0d030",
    "blue": "#3858d8",
    "magenta": "#e070e0",
    "cyan": "#40d0e0",
    "orange": "#f09030",
}


class Painter:
    def __init__(self, tiles: Sequence[Tile]) -> None:
        self._sprites = np.stack([np.asarray(_sprite(tile)) for tile in tiles])

    def paint(self, grid: NDArray[np.uint8]) -> NDArray[np.uint8]:
        rows, columns = grid.shape
        return self._sprites[grid].swapaxes(1, 2).reshape(rows * _SIDE, columns * _SIDE, 3)


def _sprite(tile: Tile) -> Image.Image:
    """A block, a speck, or a disc with the glyph on it, so that tiles of one colour differ too."""
    side, colour = _SIDE * _OVERSAMPLING, _COLOURS[tile.colour]
    middle = side / 2
    image = Image.new("RGB", (side, side), colour if tile.solid else _BACKGROUND)
    draw = ImageDraw.Draw(image)
    if tile.glyph == ".":
        draw.ellipse((0.38 * side, 0.38 * side, 0.62 * side, 0.62 * side), colour)
    elif tile.glyph != " " and not tile.solid:
        draw.ellipse((0, 0, side - 1, side - 1), colour)
        font = ImageFont.load_default(0.7 * side)
        draw.text((middle, middle), tile.glyph, _BACKGROUND, font, anchor="mm", stroke_width=1)
    return image.reduce(_OVERSAMPLING)
