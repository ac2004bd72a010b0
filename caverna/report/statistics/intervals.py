"""95% intervals of a mean over maps. docs/statistics.md gives the reasoning.

Each map is one piece of evidence, since an agent that solves a map once mostly solves it always.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Interval = tuple[float, float]
Array = NDArray[np.float64]

MAPS_FOR_SCORES = 30
"""Fewer maps too often miss a kind of map that comes one time in ten."""

_SCORE_HEADROOM = 3
# The rest of the 5% is kept for when the guess of the bounds is wrong.
_SCORE_ERROR_RATE = 0.02
_DRAWS = 10_000
_MAX_GROUPS = 64


def mean_interval(
    values: Sequence[float], least: float = 0, most: float = 1, error_rate: float = 0.05
) -> Interval:
    """Gaffke's interval for the mean of values between `least` and `most`.

    It is the Bayesian bootstrap with one more value at the worst end, and then at the best.
    Raising a value never lowers either end. On zeros and ones it is Clopper and Pearson's.
    """
    starts, sizes, weights, unseen = _random_weights(len(values))
    # Unlike `@`, einsum starts no threads, which would cost more than they save.
    means = np.einsum("dg,g", weights, np.add.reduceat(np.sort(values), starts) / sizes)
    tail = round(_DRAWS * error_rate / 2)
    low = np.partition(means + unseen * least, tail)[tail]
    high = np.partition(means + unseen * most, -1 - tail)[-1 - tail]
    # Rounded, so that all wins reach exactly 1.
    return round(float(low), 9), round(float(high), 9)


def score_interval(scores: Sequence[float], seen: Interval = (0, 0)) -> Interval | None:
    """Scores have no known bounds, so this allows for a map beyond those that were played.

    It could score 0, three times the agent's extreme, or the least or most `seen` from any agent.
    """
    least = min(0, seen[0], _SCORE_HEADROOM * min(scores))
    most = max(0, seen[1], _SCORE_HEADROOM * max(scores))
    if len(scores) < MAPS_FOR_SCORES or least == most:
        return None
    return mean_interval(scores, least, most, _SCORE_ERROR_RATE)


@lru_cache(maxsize=2)
def _random_weights(count: int) -> tuple[NDArray[np.intp], NDArray[np.intp], Array, Array]:
    """Dirichlet weights, the same on every call. Neighbours share one, which bounds the cost."""
    starts = np.linspace(0, count, min(count, _MAX_GROUPS), endpoint=False).astype(np.intp)
    sizes = np.diff(starts, append=count)
    weights = np.random.default_rng(0).dirichlet([1, *sizes], _DRAWS)
    return starts, sizes, weights[:, 1:].copy(), weights[:, 0].copy()
