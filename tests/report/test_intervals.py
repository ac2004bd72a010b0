"""Intervals against published values, and how often they hold a known truth."""

from math import exp

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from caverna.report.statistics.intervals import mean_interval, score_interval

MAPS = [4, 8, 30, 100]
# Each gives the maps' mean scores, and has this true mean.
SCORES = {
    "normal": (lambda rng, n: rng.normal(900, 50, n), 900),
    "exponential": (lambda rng, n: rng.exponential(100, n), 100),
    "log-normal": (lambda rng, n: rng.lognormal(0, 1.5, n), exp(1.5**2 / 2)),
    "rare win": (lambda rng, n: rng.uniform(0, 10, n) + 1000 * (rng.random(n) < 0.1), 105),
    "rare loss": (lambda rng, n: rng.normal(900, 20, n) * (rng.random(n) > 0.05), 855),
    "rare penalty": (lambda rng, n: rng.normal(900, 20, n) - 1400 * (rng.random(n) < 0.1), 760),
}
quickly = settings(max_examples=40, deadline=None, derandomize=True)


@pytest.fixture(params=[150, pytest.param(2000, marks=pytest.mark.system)])
def trials(request):
    return request.param


def assert_covers(intervals, truth):
    """Few trials get a margin for their own chance; many get none."""
    least = 0.93 if len(intervals) >= 1000 else 0.9
    assert np.mean([low <= truth <= high for low, high in intervals]) >= least


@pytest.mark.parametrize(
    ("wins", "maps", "published"),
    [(8, 10, (0.444, 0.975)), (6, 6, (0.541, 1)), (0, 20, (0, 0.168)), (500, 1000, (0.469, 0.531))],
)
def test_with_one_match_a_map_it_is_clopper_and_pearsons_interval(wins, maps, published):
    assert mean_interval([1] * wins + [0] * (maps - wins)) == pytest.approx(published, abs=0.01)


def test_seeds_narrow_it_where_maps_are_alike():
    (low, high), (wide_low, wide_high) = (
        mean_interval([0.45, 0.55] * 15),
        mean_interval([0, 1] * 15),
    )
    assert high - low < (wide_high - wide_low) / 2


@pytest.mark.parametrize("maps", MAPS)
@pytest.mark.parametrize(("truth", "likeness"), [(0.5, 0.1), (0.85, 1), (0.97, 0.1), (0.3, 50)])
def test_the_win_rates_interval_holds_the_truth(maps, truth, likeness, trials):
    rng = np.random.default_rng(maps)
    chances = rng.beta(likeness * truth, likeness * (1 - truth), (trials, maps))
    assert_covers([mean_interval(rates) for rates in rng.binomial(10, chances) / 10], truth)


@pytest.mark.parametrize("maps", MAPS)
@pytest.mark.parametrize("kind", SCORES)
def test_the_scores_interval_holds_the_truth_or_is_not_given(maps, kind, trials):
    rng, (draw, truth) = np.random.default_rng(maps), SCORES[kind]
    intervals = [score_interval(draw(rng, maps).tolist()) for _ in range(trials)]
    if maps < 30:
        assert not any(intervals)
    else:
        assert_covers(intervals, truth)


def test_an_agent_that_never_scored_might_score_what_others_did():
    assert score_interval([0] * 30) is None
    assert score_interval([0] * 30, seen=(0, 1000)) == pytest.approx((0, 142), abs=5)


def test_all_wins_look_better_than_nearly_all():
    nearly, perfect = mean_interval([1] * 13 + [0.9] * 2), mean_interval([1] * 15)
    assert nearly[0] < perfect[0] and nearly[1] < perfect[1] == 1


@quickly
@given(st.lists(st.tuples(st.floats(0, 1), st.floats(0, 1)), min_size=1, max_size=150))
def test_winning_more_lowers_neither_end(rates):
    before, after = mean_interval([min(two) for two in rates]), mean_interval([r for r, _ in rates])
    assert after[0] >= before[0] and after[1] >= before[1]


@quickly
@given(st.lists(st.integers(-500, 5000), min_size=30, max_size=90), st.integers(1, 100_000))
def test_scoring_more_lowers_neither_end(scores, gain):
    before, after = (score_interval([scores[0] + x, *scores[1:]], (0, 1)) for x in (0, gain))
    assert after[0] >= before[0] and after[1] >= before[1]
