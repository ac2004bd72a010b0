"""Finds the odds of a function's results by calling it with chosen random numbers."""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import pairwise
from random import Random

Choose = Callable[[Random], str]

_MOST_DRAWS, _MOST_INTERVALS = 2, 12
_GRID = 64
_PRECISION = 2.0**-44
_LARGEST_DRAW = 1 - 2.0**-53
_LATER_DRAWS = (0.0, 0.3, 0.5, 0.7, _LARGEST_DRAW)
_SAMPLES = 4000


class _NotExactError(BaseException):
    """The function draws too often, or its result changes too often, to be mapped out."""


class _Scripted(Random):
    def __init__(self) -> None:
        self.gauss_next = None  # as `Random` does, without the cost of seeding
        self.draws: tuple[float, ...] = ()
        self.used = 0

    def random(self) -> float:
        if self.used == _MOST_DRAWS:
            raise _NotExactError
        self.used += 1
        return self.draws[self.used - 1]

    def getrandbits(self, k: int) -> int:
        raise _NotExactError

    def _randbelow(self, n: int) -> int:
        """`choice`, `randrange` and `shuffle` draw through this."""
        return int(self.random() * n)


def odds(choose: Choose) -> dict[str, float]:
    """Exact for up to two draws that are compared with fixed limits; otherwise from a sample."""
    rng = _Scripted()

    def run(first: float, second: float) -> tuple[str, int]:
        rng.draws, rng.used = (first, second), 0
        return choose(rng), rng.used

    def after(first: float) -> tuple[str, ...]:
        result, used = run(first, 0)
        return (result,) if used < 2 else tuple(run(first, second)[0] for second in _LATER_DRAWS)

    def given(first: float) -> list[tuple[float, float, str]]:
        result, used = run(first, 0)
        if used < 2:
            return [(0, 1, result)]
        spans = _intervals(lambda second: run(first, second))
        return [(low, high, run(first, (low + high) / 2)[0]) for low, high in spans]

    try:
        result, used = run(0, 0)
        if not used:
            return {result: 1.0}
        found: dict[str, float] = defaultdict(float)
        for low, high in _intervals(after):
            spans = given(low + (high - low) / 4)
            if spans != given(high - (high - low) / 4):
                raise _NotExactError
            for begin, end, result in spans:
                found[result] += (high - low) * (end - begin)
        return dict(found)
    except _NotExactError:
        sampler = Random(0)
        counts = Counter(choose(sampler) for _ in range(_SAMPLES))
        return {result: count / _SAMPLES for result, count in counts.items()}


def _intervals(value: Callable[[float], object]) -> list[tuple[float, float]]:
    """The parts of 0 to 1 on which the value is constant, by bisection between points of a grid."""
    limits = [0.0]
    grid = [(point, value(point)) for point in (*(n / _GRID for n in range(_GRID)), _LARGEST_DRAW)]
    for (low, at_low), (end, at_end) in pairwise(grid):
        while at_low != at_end:
            high = end
            while high - low > _PRECISION:
                middle = (low + high) / 2
                low, high = (middle, high) if value(middle) == at_low else (low, middle)
            limits.append(high)
            low, at_low = high, value(high)
            if len(limits) > _MOST_INTERVALS:
                raise _NotExactError
    return list(pairwise([*limits, 1.0]))
