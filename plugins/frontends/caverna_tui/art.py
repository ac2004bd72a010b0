"""A tile's pictures and sprite as blocks of pixels, or as characters of a given size."""

from functools import lru_cache

from caverna import DIRECTIONS, Cell, Tile
from caverna_tui.palette import DARK, LIGHT, PLAIN, VOID, pixel, shade_of
from caverna_tui.walls import Block

Characters = tuple[tuple[int, int, str], ...]
"""(column, pixel row, text) triples."""

SPRITE_SIZE = 4
QUARTERS = {" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"[bits]: bits for bits in range(1, 16)}
"""A bit for each filled quarter of a block character, in reading order."""
_BLACK = pixel("default", 0)
_FIXED = {"o": "default", "r": "red", "g": "green", "y": "yellow", "b": "blue"}
_FIXED |= {"t": "tan", "p": "pink"}


def overlay(rows: list[bytes], picture: Block, left: int, top: int) -> list[bytes]:
    """Draw the picture into `rows`, cut to fit."""
    for y, piece in enumerate(picture, start=top):
        if 0 <= y < len(rows) and any(piece):
            row = bytearray(rows[y])
            for x, value in enumerate(piece, start=left):
                if value and 0 <= x < len(row):
                    row[x] = value
            rows[y] = bytes(row)
    return rows


def put_in_front(rows: list[bytes], picture: Block, left: int, top: int) -> None:
    """Like `overlay`, but it first cuts a gap round the picture in any figure behind it."""
    for dx, dy in _surroundings(picture):
        x, y = left + dx, top + dy
        if 0 <= y < len(rows) and 0 <= x < len(rows[y]) and shade_of(rows[y][x]) >= PLAIN:
            rows[y] = rows[y][:x] + bytes([VOID]) + rows[y][x + 1 :]
    overlay(rows, picture, left, top)


@lru_cache(256)
def _surroundings(picture: Block) -> set[Cell]:
    inked = {(x, y) for y, row in enumerate(picture) for x, value in enumerate(row) if value}
    return {(x + dx, y + dy) for x, y in inked for dx, dy in DIRECTIONS.values()} - inked


@lru_cache(1024)
def picture_of(tile: Tile, room: int) -> Block:
    own = {"#": pixel(tile.colour), "+": pixel(tile.colour, LIGHT), "-": pixel(tile.colour, DARK)}
    pixels = own | {"x": _BLACK} | {mark: pixel(colour) for mark, colour in _FIXED.items()}
    return tuple(bytes(pixels.get(mark, VOID) for mark in row) for row in tile.picture(room))


def overhangs(picture: Block, size: int) -> bool:
    edges = (picture[0], picture[-1], *((row[0], row[-1]) for row in picture))
    return len(picture) > size and any(map(any, edges))


def outline(tile: Tile, size: int) -> list[str]:
    """The picture's shape, filled with the glyph."""
    rows = [row.center(size, ".") for row in tile.picture(size)]
    return [
        "".join(" " if {*pair} <= {".", "x"} else tile.glyph for pair in zip(*two, strict=True))
        for two in zip(rows[::2], rows[1::2], strict=False)
    ]


def is_made_of_blocks(sprite: tuple[str, ...]) -> bool:
    characters = "".join(sprite)
    return len(characters) == 2 * SPRITE_SIZE and not QUARTERS.keys().isdisjoint(characters)


def enlarged_sprite(tile: Tile, size: int) -> tuple[Block, Characters]:
    """Block characters become pixels, and each other character is written in its own place."""
    rows = tile.sprite

    def value(x: int, y: int) -> int:
        across, down = (8 * x + 4) // size, (4 * y + 2) // size
        character = rows[down // 2][across // 2]
        if character in QUARTERS:
            return pixel(tile.colour) * (QUARTERS[character] >> (down % 2 * 2 + across % 2) & 1)
        return VOID if character == " " else pixel(tile.colour, 4)

    picture = tuple(bytes(value(x, y) for x in range(size)) for y in range(size))
    letters = tuple(
        ((2 * x + 1) * size // 8, (2 * y + 1) * size // 4, character)
        for y, row in enumerate(rows)
        for x, character in enumerate(row)
        if character != " " and character not in QUARTERS
    )
    return picture, letters


def disc(size: int, colour: str) -> Block:
    """A disc behind a symbol, which alone would be lost in a large cell."""
    middle, shade = (size - 1) / 2, pixel(colour, 4)
    return tuple(
        bytes(shade * (abs(complex(x - middle, y - middle)) < middle + 0.2) for x in range(size))
        for y in range(size)
    )


def filled(size: int, value: int) -> Block:
    return (bytes([value]) * size,) * size
