"""Whether one agent is clearly better than another: a paired permutation test, and its interval.

`differences[..., trial, figure]` is one agent's figure less the other's. A trial is a map, or one
seed of a map. The figures are those that rank, in order. docs/statistics.md explains the method.
"""

from functools import cache
from itertools import count, product
from math import ceil, erfc, inf, sqrt
from statistics import NormalDist

import numpy as np

from caverna.report.statistics.intervals import Array, Interval

MANY_MAPS = 20
"""With fewer maps than this, each seed is a trial, and a verdict holds for those maps only."""

# How often each figure may give a false verdict. Together they stay a little under 5%.
_ERROR_RATES = np.array([0.042, 0.004, 0.001])
_LARGEST = 10
_EVERY_SUBSET = np.array(list(product((0.0, 1.0), repeat=_LARGEST))).T
_Z = np.linspace(-9, 9, 1801)
_NORMAL_CDF = np.array([erfc(-z / sqrt(2)) / 2 for z in _Z])
_TINY = 1e-9
_BISECTIONS = 36
_POWER = 0.8


def clear_signs(differences: Array, pairs: int = 1) -> Array:
    """For each figure: 1 if it is clearly higher, -1 if clearly lower, and otherwise 0.

    The error rate is divided among all the `pairs` of agents that are compared.
    """
    columns = differences.swapaxes(-1, -2)
    signs = np.sign(columns.sum(axis=-1))
    clear = _p_value(columns * signs[..., None]) <= _error_rates(differences, pairs)
    return np.asarray(signs * clear)


def clearly_ahead(differences: Array, pairs: int = 1) -> list[bool]:
    """For each other agent. The first figure that is clear decides."""
    return list((clear_signs(differences, pairs) @ (4, 2, 1) > 0).tolist())


def intervals(differences: Array) -> list[Interval]:
    """For each figure, all true differences that the test would not reject.

    So it excludes 0 exactly when the figure is clear. With too few trials it has no ends.
    """
    figures = zip(differences.T, _error_rates(differences), strict=True)
    return [(_low_end(column, rate), 0 - _low_end(-column, rate)) for column, rate in figures]


@cache
def trials_needed(pairs: int = 1) -> int:
    """With fewer, not even a lead in every trial is clear."""
    return next(n for n in count(1) if _p_value(np.ones(n)) <= _ERROR_RATES[0] / pairs)


def more_trials_needed(differences: Array) -> int | None:
    """About how many would make the likeliest lead clear, if it is real. None if there is none."""
    trials, z_at = len(differences), NormalDist().inv_cdf
    needed = [
        # The ratio of a lead to its noise grows with the square root of the number of trials.
        trials * (z_at(1 - rate / 2) + z_at(_POWER)) ** 2 * (column @ column) / column.sum() ** 2
        for column, rate in zip(differences.T, _error_rates(differences), strict=True)
        if abs(column.sum()) > _TINY
    ]
    return ceil(max(min(needed) - trials, trials / 4)) if needed else None


def _error_rates(differences: Array, pairs: int = 1) -> Array:
    """A figure that differs in too few trials can never be clear, so the next takes its share."""
    can_be_clear = np.count_nonzero(differences, axis=-2) >= trials_needed(pairs)
    return np.asarray(_ERROR_RATES[can_be_clear.cumsum(axis=-1) - can_be_clear] / pairs)


def _p_value(gains: Array) -> Array:
    """Twice the chance that swapping the agents' results at random gives as high a total.

    That happens when the swapped trials add up to 0 or less. Every way to swap the largest few is
    tried, and the sum of the rest is taken from the normal curve, so no random numbers are needed.
    """
    # Rare, large losses are easily missed by a sample. If there is a sign of them, expect another.
    excess = np.minimum(gains.min(axis=-1) + np.maximum(gains.max(axis=-1), 0), 0)[..., None]
    gains = np.concatenate([gains, excess, np.zeros((*gains.shape[:-1], _LARGEST))], axis=-1)
    gains = np.take_along_axis(gains, np.argsort(-abs(gains), kind="stable"), axis=-1)
    largest, rest = gains[..., :_LARGEST], gains[..., _LARGEST:]
    means = np.einsum("...t,ts", largest, _EVERY_SUBSET) + rest.sum(axis=-1, keepdims=True) / 2
    spread = np.maximum(np.linalg.norm(rest, axis=-1, keepdims=True) / 2, _TINY**2)
    return np.asarray(2 * np.interp((_TINY - means) / spread, _Z, _NORMAL_CDF).mean(axis=-1))


def _low_end(gains: Array, error_rate: float) -> float:
    """The lowest true mean that these gains are not clearly above."""
    rejected, possible = float(gains.min()) - 1, float(gains.mean())
    if _p_value(gains - rejected) > error_rate:
        return -inf
    # Starting from the test's own verdict on 0, the search cannot end on the other side of it.
    clear = possible > 0 and _p_value(gains) <= error_rate
    rejected, possible = (0, possible) if clear else (rejected, min(possible, 0))
    for _ in range(_BISECTIONS):
        middle = (rejected + possible) / 2
        if _p_value(gains - middle) <= error_rate:
            rejected = middle
        else:
            possible = middle
    return max(round(possible, 6), _TINY) if clear else round(possible, 6) + 0.0
