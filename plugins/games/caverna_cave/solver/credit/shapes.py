"""What the part of a walk that lies in one piece of the cave connects on the piece's separator."""

from collections.abc import Iterable
from functools import lru_cache

Shape = tuple[int, ...]
"""For each separator site, 0 if it is unused, or a number shared by all that it is connected to.

The way out counts as the last site of every separator.
"""


@lru_cache(1 << 16)
def overlay(first: Shape, second: Shape) -> Shape | None:
    """Two pieces with the same separator as one; `None` if they cannot be parts of one walk."""
    if first[-1] and second[-1]:
        return None
    groups = [a or -b for a, b in zip(first, second, strict=True)]
    met: dict[int, int] = {}  # a group of `second` -> a place where it was met
    for place, b in enumerate(second):
        if b:
            old, new = groups[met.setdefault(b, place)], groups[place]
            if old != new:
                groups = [new if group == old else group for group in groups]
    return _unless_stranded(_renumber(groups))


@lru_cache(1 << 16)
def without_first(shape: Shape) -> Shape | None:
    """The shape once its first site has left the separator; `None` if that breaks the walk."""
    first, rest = shape[0], shape[1:]
    return None if first and first not in rest else _unless_stranded(_renumber(rest))


@lru_cache(1 << 16)
def spread(shape: Shape, places: tuple[int, ...]) -> Shape:
    """The shape on a larger separator, whose sites were at `places` in the old one, or -1."""
    return _renumber([0 if place < 0 else shape[place] for place in places])


def _unless_stranded(shape: Shape) -> Shape | None:
    """Once the way out is connected to no separator site, nothing more can be joined to it."""
    return None if shape[-1] > 1 and shape.count(shape[-1]) == 1 else shape


def _renumber(groups: Iterable[int]) -> Shape:
    numbers = {0: 0}
    return tuple([numbers.setdefault(group, len(numbers)) for group in groups])
