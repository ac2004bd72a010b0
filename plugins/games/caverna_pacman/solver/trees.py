"""Held and Karp's lower bound, which serves as A*'s estimate.

A walk through the dots is a spanning tree in which each dot has two legs. Charging a toll for each
leg at a dot, and refunding two, leaves every walk's length as it was, but raises the length of the
shortest tree. Any tolls give a true bound; `tune` looks for good ones.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from caverna_pacman.solver.ruler import Ruler

# Costs are counted in these parts of a step. Whole numbers give the same search on every platform.
_PARTS = 1000
_ROUNDS_BEFORE_SLOWING = 12
_SLOWEST = 1 / 256


class TreeBound:
    """Stop 0 is the start, and the others are dots."""

    def __init__(self, ruler: Ruler, stops: int) -> None:
        self._ruler, self._stops = ruler, stops
        rows = map(ruler.to_all, range(stops))
        self._distances = [[row[b] * _PARTS for b in range(stops)] for row in rows]
        self._set_tolls([0] * stops)

    def estimate(self, at: int, left: int) -> int:
        """Steps needed from stop `at` to eat the dots whose bits are set in `left`."""
        dots, length = self._tree_of(left)
        row, tolls = self._distances[at], self._tolls
        return _steps(length + min([row[dot] + tolls[dot] for dot in dots]))

    def tune(self, known_walk: int) -> Iterator[int]:
        """Ever higher bounds from the start. It ends with the best tolls in force."""
        dots, best, best_tolls = range(1, self._stops), -1, self._tolls
        pace, fruitless = 1.0, 0
        drift = [0.0] * self._stops
        while pace >= _SLOWEST and _steps(best) < known_walk:
            tolls = self._tolls
            length, legs = self._tree(dots)
            first_leg, first = min((self._distances[0][dot] + tolls[dot], dot) for dot in dots)
            length += first_leg
            legs[first] += 1
            fruitless += 1
            if length > best:
                best, best_tolls, fruitless = length, tolls, 0
                yield _steps(best)
            elif fruitless % _ROUNDS_BEFORE_SLOWING == 0:
                pace /= 2
            excess = [0, *(legs[dot] - 2 for dot in dots)]
            if not any(excess):
                break
            # Following the recent average, not the last tree alone, damps the zigzag among ties.
            drift = [0.6 * old + 0.4 * new for old, new in zip(drift, excess, strict=True)]
            step = pace * (known_walk * _PARTS - length) / sum(n * n for n in excess)
            self._set_tolls([t + round(3 * step * d) for t, d in zip(tolls, drift, strict=True)])
        self._set_tolls(best_tolls)

    def _set_tolls(self, tolls: list[int]) -> None:
        self._tolls = tolls
        # The remainder of a cost names the stop that its leg comes from.
        self._costs = [
            [(d + toll + tolls[a]) * self._stops + a for d, toll in zip(row, tolls, strict=True)]
            for a, row in enumerate(self._distances)
        ]
        self._tree_of = lru_cache(1 << 14)(self._find_tree_of)

    def _find_tree_of(self, left: int) -> tuple[list[int], int]:
        dots = [dot for dot in range(1, self._stops) if left >> dot & 1]
        return dots, self._tree(dots)[0]

    def _tree(self, dots: Sequence[int]) -> tuple[int, Counter[int]]:
        """The shortest tree with a last leg to nowhere, tolls refunded; and each dot's legs."""
        self._ruler.budget.spend(len(dots) ** 2 // 16)
        last = min(dots, key=self._tolls.__getitem__)
        length = self._tolls[last] - 2 * sum(map(self._tolls.__getitem__, dots))
        ends, outside = [last], list(dots[1:])
        cheapest = [self._costs[dots[0]][dot] for dot in outside]
        while outside:
            place = cheapest.index(min(cheapest))
            (cost, parent), dot = divmod(cheapest.pop(place), self._stops), outside.pop(place)
            length += cost
            ends += parent, dot
            row = self._costs[dot]
            pairs = zip(cheapest, outside, strict=True)
            cheapest = [old if old < row[other] else row[other] for old, other in pairs]
        return length, Counter(ends)


def _steps(parts: int) -> int:
    return -(-parts // _PARTS)
