"""95% intervals, and a test of difference, that take each map as one piece of evidence.

Matches on one map are far from independent: an agent that solves it once mostly solves it always.
"""

from collections.abc import Sequence
from math import fsum, sqrt
from statistics import NormalDist, fmean, variance

Interval = tuple[float, float]

_Z = NormalDist().inv_cdf(0.975)
_T_BY_FREEDOM = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}


def rate_interval(rates: Sequence[float], matches: int) -> Interval:
    """Wilson's interval for the mean of the maps' rates, at the effective number of matches.

    That is the number of maps when seeds change nothing, and nears `matches` when maps do not.
    """
    maps, rate = len(rates), fmean(rates)
    size = float(maps)
    if maps > 1 and 0 < rate < 1:
        spread = variance(rates) / maps
        worth = min(rate * (1 - rate) / spread, matches) if spread else matches
        size = max(size, worth * (_Z / _student(maps - 1)) ** 2)
    pull = _Z**2 / size
    middle = (rate + pull / 2) / (1 + pull)
    reach = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return max(min(middle - reach, rate), 0), min(max(middle + reach, rate), 1)


def mean_interval(means: Sequence[float]) -> Interval | None:
    """Student's interval over the maps' means. One map tells nothing of the next."""
    if len(means) < 2:
        return None
    middle, reach = fmean(means), _student(len(means) - 1) * sqrt(variance(means) / len(means))
    return middle - reach, middle + reach


def clearly_ahead(leads: Sequence[float]) -> bool:
    """Whether leads, one a map, are beyond what random signs would give: McNemar's test."""
    return fsum(leads) > _Z * sqrt(fsum(lead**2 for lead in leads))


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t. Past the table, the Cornish-Fisher series is within 0.1%."""
    if freedom in _T_BY_FREEDOM:
        return _T_BY_FREEDOM[freedom]
    z = _Z
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, start=1))
