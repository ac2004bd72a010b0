"""A solid tile's pixels, which depend on the cells round it."""

from functools import cache, lru_cache
from math import dist, hypot, inf
from random import Random

from caverna_tui.palette import PLAIN, VOID, pixel

Block = tuple[bytes, ...]
"""Rows of pixels."""
Around = tuple[bool, ...]
"""For the 3 by 3 cells round a wall, in reading order: is it a wall of the same kind?"""

ROCK_PERIOD = 4
"""The rock's pattern repeats after this many cells."""
_SHADOW = pixel("ground", 3)
_LINES = "□║║║═╝╗╣═╚╔╠═╩╦╬"


@lru_cache(4096)
def rock(size: int, colour: str, around: Around, phase: tuple[int, ...]) -> Block:
    """Stones that are brightest at a ragged edge, and fade into the mass behind it."""
    stones, first_shade = stone_pattern(size), pixel(colour, 0)
    left, top = phase[0] * size, phase[1] * size
    rows = []
    for y, depths in enumerate(_depths(size, around)):
        row = bytearray()
        for depth, stone in zip(depths, stones[top + y][left : left + size], strict=True):
            if size > 4 and depth < (1.05 - stone) * size / 5:
                row.append(_SHADOW)
            else:
                exposure = max(0, 1 - depth / size)
                row.append(first_shade + round((0.42 + 0.58 * stone) * (8 + 6.5 * exposure)))
        rows.append(bytes(row))
    return tuple(rows)


@lru_cache(1024)
def maze(size: int, line: int, fill: int, around: Around) -> Block:
    """An outline one pixel inside the cell, which leaves room for wide figures beside it."""
    return tuple(
        bytes(VOID if depth < 1 else line if depth < 2 + size // 10 else fill for depth in depths)
        for depths in _depths(size, around)
    )


@cache
def maze_line(around: Around) -> str:
    """Two box-drawing characters. Walls are joined, except across the inside of a thick one."""
    nw, n, ne, w, _, e, sw, s, se = around
    up, down = n and not (nw and w and ne and e), s and not (sw and w and se and e)
    left, right = w and not (nw and n and sw and s), e and not (ne and n and se and s)
    return "  " if all(around) else _LINES[up + 2 * down + 4 * left + 8 * right] + " ═"[right]


@lru_cache(256)
def block(size: int, colour: str) -> Block:
    """A brick with a lit upper edge and a shadow."""
    if size <= 2:
        return (bytes([pixel(colour, 9)] * size),) * size
    light, face, shadow = (bytes([pixel(colour, shade)]) for shade in (PLAIN, 9, 5))
    middle = light + face * (size - 2) + shadow
    return (light * (size - 1) + shadow, *[middle] * (size - 2), shadow * size)


@cache
def stone_pattern(size: int) -> list[list[float]]:
    """Brightness from 0 to 1 over `ROCK_PERIOD` cells: Voronoi stones with cracks between."""
    rng, side = Random(0), size * ROCK_PERIOD
    count = max(1, round(side / max(4, 0.6 * size)))
    step = side / count
    stones = [
        [(rng.random(), rng.random(), rng.random()) for _ in range(count)] for _ in range(count)
    ]

    def brightness(x: float, y: float) -> float:
        near = []
        for row in range(int(y / step) - 1, int(y / step) + 2):
            for column in range(int(x / step) - 1, int(x / step) + 2):
                dx, dy, tone = stones[row % count][column % count]
                centre = (column + 0.15 + 0.7 * dx) * step, (row + 0.15 + 0.7 * dy) * step
                near.append((dist((x, y), centre), tone, y < centre[1] - step / 5))
        (nearest, tone, is_top), (second, _, _) = sorted(near)[:2]
        return (
            0.1 if second - nearest < max(0.55, 0.08 * size) else 0.5 + 0.35 * tone + 0.15 * is_top
        )

    return [[brightness(x + 0.5, y + 0.5) for x in range(side)] for y in range(side)]


@cache
def _depths(size: int, around: Around) -> list[list[float]]:
    """How far each pixel lies from open ground, with the wall's outer corners rounded."""
    radius = size / 2 if size > 4 else 0

    def depth(x: float, y: float) -> float:
        found = inf
        for column, dx in ((0, x), (2, size - x)):
            for row, dy in ((0, y), (6, size - y)):
                beside, above = not around[3 + column], not around[row + 1]
                if beside and above and max(dx, dy) < radius:
                    found = min(found, radius - hypot(radius - dx, radius - dy))
                elif not around[row + column]:
                    found = min(found, max(dx, dy) if size <= 4 else hypot(dx, dy))
                found = min(found, dx if beside else inf, dy if above else inf)
        return found

    return [[depth(x + 0.5, y + 0.5) for x in range(size)] for y in range(size)]
