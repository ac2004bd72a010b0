"""The JSON that passes between the server and a tab: scenes one way, keys and clicks the other."""

from dataclasses import fields, replace
from functools import lru_cache

import msgspec

from caverna import NAMED_KEYS, KeyEvent, PointerEvent, Scene, Tile

# These two end and suspend the program, which only the terminal may do.
_NAMED_KEYS = NAMED_KEYS - {"ctrl-c", "ctrl-z"}
_ROWS_REMEMBERED = 2048


class _Message(msgspec.Struct):
    key: KeyEvent | None = None
    pointer: PointerEvent | None = None
    tile: int | None = None
    """The number of the tile that the pointer is on."""

    def __post_init__(self) -> None:
        if self.key and len(self.key.key) != 1 and self.key.key not in _NAMED_KEYS:
            raise ValueError("not a key")


class Translator:
    """For one tab. A tile is sent to it once, and after that both sides know it by its number."""

    def __init__(self) -> None:
        self._numbers: dict[Tile, int] = {}
        self._tiles: dict[int | None, Tile] = {}
        # Most rows of a large map are the same from one scene to the next.
        self._row = lru_cache(_ROWS_REMEMBERED)(self._encode_row)

    def encode(self, scene: Scene) -> bytes:
        known = len(self._tiles)
        described = self._describe(scene)
        new_tiles = list(self._tiles.values())[known:]
        return msgspec.json.encode({"scene": described, "newTiles": new_tiles})

    def decode(self, text: str | bytes) -> KeyEvent | PointerEvent | None:
        """None for `{}`: the player has gone to another window. Raises `msgspec.DecodeError`."""
        message = msgspec.json.decode(text, type=_Message)
        if message.pointer:
            return replace(message.pointer, tile=self._tiles.get(message.tile))
        return message.key

    def _describe(self, scene: Scene) -> dict[str, object]:
        rows = [self._row(row) for row in scene.grid]
        return {field.name: getattr(scene, field.name) for field in fields(scene)} | {
            "grid": [encoded for encoded, _ in rows],
            "tiles": set().union(*(numbers for _, numbers in rows)),
            "legend": [self._number(tile) for tile in scene.legend],
            "brush": scene.brush and self._number(scene.brush),
            "side": scene.side and self._describe(scene.side),
        }

    def _encode_row(self, row: tuple[Tile, ...]) -> tuple[msgspec.Raw, set[int]]:
        numbers = [self._number(tile) for tile in row]
        return msgspec.Raw(msgspec.json.encode(numbers)), set(numbers)

    def _number(self, tile: Tile) -> int:
        number = self._numbers.setdefault(tile, len(self._numbers))
        self._tiles[number] = tile
        return number
