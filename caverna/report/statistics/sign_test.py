"""Whether one agent is clearly ahead of another: exact sign tests over the maps."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count

import numpy as np

from caverna.report.statistics.intervals import Array, Interval

ERROR_RATE = 0.05
_SINGLE_SHARE = 1 / 6
"""Of the error rate, for the test of wins alone and for that of matches finished alone."""


def clearly_ahead(leads: Array, pairs: int = 1) -> list[bool]:
    """For each other agent, from `leads[other, map]` in wins, matches finished and score.

    The tests are of wins, of matches finished, and of who did better overall, so that noise in
    one measure cannot hide a gap in another. All tests of all `pairs` share the error rate.
    """
    signs = np.sign(leads)
    clear = np.zeros(len(leads), dtype=bool)
    # On too few maps for those two tests ever to pass, their share would be wasted.
    single = _SINGLE_SHARE if _most_behind(leads.shape[1], _SINGLE_SHARE / pairs) >= 0 else 0
    for each, share in (
        (overall_signs(signs), 1 - 2 * single),
        (signs[..., 0], single),
        (signs[..., 1], single),
    ):
        differing = np.count_nonzero(each, axis=1).tolist()
        clear |= (each < 0).sum(axis=1) <= [_most_behind(n, share / pairs) for n in differing]
    return list(clear.tolist())


def overall_signs(signs: Array) -> Array:
    """On each map, the first measure that differs decides."""
    return signs @ (4, 2, 1)


def maps_needed(pairs: int = 1) -> int:
    """With fewer, not even a lead on every map is clear."""
    return next(maps for maps in count(1) if _most_behind(maps, 1 / pairs) >= 0)


def median_interval(values: Sequence[float]) -> Interval | None:
    """The medians that a sign test does not reject, whatever the distribution."""
    outside, ordered = _most_behind(len(values), 1), sorted(values)
    return (ordered[outside], ordered[-1 - outside]) if outside >= 0 else None


@lru_cache(maxsize=4096)
def _most_behind(maps: int, share: float) -> int:
    """On how many of the maps that differ the leader may be behind; -1 if no lead is enough."""
    numerator, denominator = (ERROR_RATE * share / 2).as_integer_ratio()
    allowed = 2**maps * numerator // denominator
    behind, ways, total = -1, 1, 1
    while total <= allowed:
        behind += 1
        ways = ways * (maps - behind) // (behind + 1)
        total += ways
    return behind
