"""Which cells round the caver are in sight, as offsets from the caver."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import ceil, floor

from caverna import Cell

REACH = 4
"""The window reaches this far each way."""

IsWall = Callable[[int, int], bool]

_WINDOW = frozenset((x, y) for x in range(-REACH, REACH + 1) for y in range(-REACH, REACH + 1))
_HALF = Fraction(1, 2)


def _disc(radius: int) -> frozenset[Cell]:
    return frozenset((x, y) for x, y in _WINDOW if x * x + y * y <= radius * radius)


_NEAR = _disc(3)
_SHADOW_RADIUS = 2
_SHADOW = _disc(_SHADOW_RADIUS)


def near(is_wall: IsWall) -> frozenset[Cell]:
    return _NEAR


def full(is_wall: IsWall) -> frozenset[Cell]:
    return _WINDOW


def shadow(is_wall: IsWall) -> frozenset[Cell]:
    """Symmetric shadowcasting: floor is seen when a line between the cells' centres is clear."""
    seen = {(0, 0)}
    for ahead in ((0, -1), (0, 1), (-1, 0), (1, 0)):
        seen.update(_cast(is_wall, ahead, 1, Fraction(-1), Fraction(1)))
    return _SHADOW & seen


def _cast(
    is_wall: IsWall, ahead: Cell, depth: int, low: Fraction, high: Fraction
) -> Iterator[Cell]:
    """Floor that is lit from `depth` on, between two slopes, in the quarter that faces `ahead`."""
    if depth > _SHADOW_RADIUS:
        return
    lit_from: Fraction | None = None
    for side in range(floor(depth * low + _HALF), ceil(depth * high - _HALF) + 1):
        cell = ahead[0] * depth + ahead[1] * side, ahead[1] * depth + ahead[0] * side
        near_edge = (side - _HALF) / depth
        if is_wall(*cell):
            if lit_from is not None:
                yield from _cast(is_wall, ahead, depth + 1, lit_from, near_edge)
            lit_from = None
            continue
        if lit_from is None:
            lit_from = max(low, near_edge)
        if depth * low <= side <= depth * high:
            yield cell
    if lit_from is not None:
        yield from _cast(is_wall, ahead, depth + 1, lit_from, high)


SIGHTS: dict[str, Callable[[IsWall], frozenset[Cell]]] = {
    "near": near,
    "shadow": shadow,
    "full": full,
}
