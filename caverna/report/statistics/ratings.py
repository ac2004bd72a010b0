"""Bradley-Terry ratings on the Elo scale, with 95% intervals. docs/statistics.md has the method."""

from collections.abc import Iterator
from math import log
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caverna.report.statistics.intervals import Array, Interval

MEAN_RATING = 1500
MAPS_FOR_RATINGS = 2
"""One map cannot show how much an agent's strength depends on the map."""

_ELO_PER_LOGIT = 400 / log(10)
# A normal prior with a deviation of 800 points keeps the rating of an unbeaten agent finite.
_PRIOR_PRECISION = (_ELO_PER_LOGIT / 800) ** 2
_Z = NormalDist().inv_cdf(0.975)
_T_BY_FREEDOM = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}
_BISECTIONS = 20


class Rating(NamedTuple):
    value: float
    interval: Interval | None
    group: int
    """From 1. Ratings of different groups say nothing about each other."""


def rate(shares: Array, met: NDArray[np.bool_]) -> dict[int, Rating]:
    """The rating of each agent that has played, by its index.

    `shares[a, b, map]` is a's share of the points against b there, and 0 unless they `met` there.
    """
    ratings = {}
    for group, members in enumerate(_groups(met.sum(axis=2) > 0), start=1):
        among = np.ix_(members, members)
        for member, (value, interval) in zip(members, _fit(shares[among], met[among]), strict=True):
            ratings[member] = Rating(value, interval, group)
    return ratings


def _groups(met: NDArray[np.bool_]) -> Iterator[list[int]]:
    """The sets of agents that a chain of matches joins."""
    left = met.any(axis=1)
    while left.any():
        group = np.arange(len(met)) == left.argmax()
        while ((wider := group | met[group].any(axis=0)) != group).any():
            group = wider
        left &= ~group
        yield np.flatnonzero(group).tolist()


def _fit(shares: Array, met: NDArray[np.bool_]) -> Iterator[tuple[float, Interval | None]]:
    points, games = shares.sum(axis=2), met.sum(axis=2)
    strength, covariance = _most_probable(points, games)
    # Only differences between ratings matter, so leave out the uncertainty of their mean.
    covariance -= covariance.mean()
    variance = covariance.diagonal()
    values = _elo(strength)
    maps = int(met.any(axis=(0, 1)).sum())
    if maps < MAPS_FOR_RATINGS:
        yield from ((value, None) for value in values)
        return
    # An agent may do badly on a map against everyone. The spread between maps shows how much.
    surprise = (shares - met * _chances(strength)[:, :, None]).sum(axis=1)
    between_maps = maps * (covariance @ surprise).var(axis=1, ddof=1)
    dispersions = np.maximum(1, (_student(maps - 1) / _Z) ** 2 * between_maps / variance)
    for agent, value in enumerate(values):
        direction = covariance[agent] / variance[agent]
        ends = _profile(strength, direction, points / dispersions[agent])
        low, high = _elo(strength[agent] + ends)
        yield value, (low, high)


def _most_probable(points: Array, games: NDArray[np.intp]) -> tuple[Array, Array]:
    """The strengths in logits, by Newton's method, and their covariance."""
    strength = np.zeros(len(points))
    while True:
        chances = _chances(strength)
        slope = (points - games * chances).sum(axis=1) - _PRIOR_PRECISION * strength
        weights = games * chances * chances.T
        covariance = np.linalg.inv(np.diag(weights.sum(axis=1) + _PRIOR_PRECISION) - weights)
        step = covariance @ slope
        if (longest := np.abs(step).max()) < 1e-8:
            return strength, covariance
        strength += step / max(1, 2 * longest)  # a longer step can overshoot


def _profile(strength: Array, direction: Array, points: Array) -> Array:
    """How far back and on along `direction` the log posterior has fallen by 1.92.

    A standard error would put an unbeaten agent's low end below that of one which lost a match.
    """
    winners, losers = np.nonzero(points)
    weights = points[winners, losers]

    def cost(steps: Array) -> Array:
        moved = strength + steps[:, None] * direction
        likelihood = np.logaddexp(0, moved[:, losers] - moved[:, winners]) @ weights
        return np.asarray(likelihood + _PRIOR_PRECISION / 2 * (moved**2).sum(axis=1))

    steps = np.zeros(2)
    ceiling = cost(steps) + _Z**2 / 2
    # The prior alone makes the cost pass the ceiling within this distance.
    stride = np.array([-1, 1]) * (
        np.linalg.norm(strength) + np.sqrt(2 * ceiling / _PRIOR_PRECISION)
    )
    for _ in range(_BISECTIONS):
        stride = stride / 2
        steps += stride * (cost(steps + stride) < ceiling)
    return steps


def _chances(strength: Array) -> Array:
    """That the agent of each row beats the agent of each column."""
    return np.asarray(1 / (1 + np.exp(strength - strength[:, None])))


def _elo(strength: Array) -> list[float]:
    return list((MEAN_RATING + _ELO_PER_LOGIT * strength).round(3).tolist())


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t. Past the table, the Cornish-Fisher series is within 0.5%."""
    series = _Z + (_Z**3 + _Z) / 4 / freedom + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96 / freedom**2
    return _T_BY_FREEDOM.get(freedom, series)
