"""What the player sees, as arrays."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from caverna import CavernaError, Game, View

Arrays = dict[str, NDArray[Any]]

_FACT = np.iinfo(np.int32)


class Encoder:
    """Gives a trained agent, in any match, the observations that it had in training."""

    def __init__(self, game: type[Game[Any]], shape: tuple[int, int] | None = None) -> None:
        """A view smaller than `shape`, which is (rows, columns), is padded with wall."""
        first = {tile.glyph: tile for tile in reversed(game.tiles)}
        glyphs = sorted(first)
        self.tiles = tuple(first[glyph] for glyph in glyphs)
        """The tile for each number in a grid. They are in the ASCII order of their glyphs."""
        self._shape = shape
        self._codes = bytes(glyphs.index(chr(n)) if chr(n) in glyphs else 0 for n in range(256))
        self._padding = next((tile.glyph for tile in game.tiles if tile.solid), glyphs[0])

    def encode(self, view: View) -> Arrays:
        """The view as an observation."""
        return {
            "facts": np.array(list(view.facts.values()), np.int32),
            "grid": self.grid(view.rows),
            "position": np.array(view.position, np.int32),
        }

    def grid(self, rows: tuple[str, ...]) -> NDArray[np.uint8]:
        """Rows of glyphs as tile numbers."""
        size = len(rows), len(rows[0])
        shape = self._shape or size
        cells = "".join(rows) if size == shape else self._padded(rows, *shape)
        return np.ndarray(shape, np.uint8, bytearray(cells, "ascii").translate(self._codes))

    def space(self, view: View) -> spaces.Space[Any]:
        """The space of what `encode` gives for views like this one."""
        arrays = self.encode(view)
        shape = arrays["grid"].shape
        return spaces.Dict(
            facts=spaces.Box(_FACT.min, _FACT.max, arrays["facts"].shape, np.int32),
            grid=spaces.Box(0, len(self.tiles) - 1, shape, np.uint8),
            position=spaces.Box(0, max(shape) - 1, (2,), np.int32),
        )

    def _padded(self, rows: tuple[str, ...], height: int, width: int) -> str:
        if len(rows) > height or len(rows[0]) > width:
            raise CavernaError(
                f"a view of {len(rows)} rows and {len(rows[0])} columns "
                f"does not fit the shape {(height, width)}. Pass a larger `shape`."
            )
        padding = self._padding
        return "".join([row.ljust(width, padding) for row in rows]).ljust(height * width, padding)
