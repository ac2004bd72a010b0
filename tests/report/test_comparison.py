"""The permutation test, its intervals, and what a comparison says."""

from itertools import product
from math import ceil, inf

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from caverna import MapFigures, compare_agents
from caverna.report.statistics.permutation_test import (
    _p_value,
    clear_signs,
    clearly_ahead,
    intervals,
    more_trials_needed,
)
from tests.report import verdict_rates as rates
from tests.report.simulated import Simulated, solo
from tests.report.test_standings import FORFEIT, LOST, WON, compared, matches


def on_one_map(old, new):
    rows = [dict(row, map="m", repeat=int(row["map"])) for row in solo(old=old, new=new)]
    results = Simulated(rows)
    return compare_agents(*(MapFigures.by_map(results.matches_of(a)) for a in results.agents))


@pytest.mark.parametrize(("trials", "error"), [(4, 1e-9), (10, 1e-9), (15, 0.1)])
def test_the_p_value_is_that_of_trying_every_swap(trials, error):
    gains = np.random.default_rng(trials).normal(0.7, 1, trials)
    totals = np.array(list(product((1, -1), repeat=trials))) @ gains
    assert _p_value(gains) == pytest.approx(2 * (totals >= gains.sum() - 1e-9).mean(), rel=error)


def test_on_normal_differences_the_interval_is_about_students():
    gains = np.random.default_rng(0).normal(5, 1, (200, 3))
    mean = gains[:, 0].mean()
    reach = 2.05 * gains[:, 0].std(ddof=1) / 200**0.5  # t at 4.2%
    assert intervals(gains)[0] == pytest.approx([mean - reach, mean + reach], abs=0.01)


@pytest.mark.parametrize("shape", [*rates.SHAPES[2:], (3, 100), (30, 1)])
def test_equal_agents_are_seldom_called_different_and_a_gain_is_found(shape):
    def called_different(old, new):
        return rates.called_different(rates.differences(old, new, *shape, runs=600))

    assert called_different(rates.anything, rates.anything) <= 0.065  # 5%, and the runs' chance
    assert called_different(rates.STEADY, rates.SKEWED) <= 0.1
    gain = rates.differences(rates.wins(0.5), rates.wins(0.6), *shape, runs=600)
    assert rates.called_different(gain) >= rates.found_by_a_paired_t_test(gain) - 0.1


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.tuples(matches, matches | st.just(WON)), min_size=1, max_size=30))
def test_the_first_interval_that_excludes_zero_gives_the_verdict(maps):
    found = compared(*zip(*maps, strict=True))
    fewer_forfeits = [-end for end in reversed(found.forfeit_rate_interval)]
    ends = [found.win_rate_interval, found.score_interval or (0, 0), fewer_forfeits]
    clear = ["better" if low > 0 else "worse" for low, high in ends if not low <= 0 <= high]
    assert found.verdict == [*clear, "unclear"][0]
    assert found.win_rate_interval[0] <= round(found.win_rate_difference, 6)
    assert found.win_rate_interval[1] >= round(found.win_rate_difference, 6)


def test_many_seeds_settle_it_for_one_map():
    found = on_one_map([LOST] * 100, [WON] * 100)
    assert (found.verdict, found.win_rate_interval) == ("better", (1, 1))
    assert "these maps only" in found.sentences()[0]


def test_new_crashes_outweigh_a_small_gain_everywhere_else():
    found = compared([("won", 900)] * 30, [FORFEIT] * 7 + [("won", 908)] * 23)
    assert (found.verdict, found.ahead, found.behind) == ("worse", 23, 7)
    assert found.win_rate_interval[1] < 0 and found.forfeit_rate_difference == pytest.approx(7 / 30)
    assert not found.these_maps_only


def test_one_large_gain_does_not_hide_many_small_ones():
    found = compared([LOST] + [("won", 900)] * 29, [("won", 908)] * 30)
    assert (found.verdict, found.decided_by) == ("better", "score")
    assert found.sentences()[0] == "The verdict goes by score: wins are too close."


@pytest.mark.parametrize("compare", [compared, on_one_map])
def test_the_further_matches_that_it_asks_for_settle_it(compare):
    old, new = [WON] * 4 + [LOST] * 16, [LOST] * 4 + [WON] * 6 + [LOST] * 10
    found = compare(old, new)
    assert found.verdict == "unclear"
    assert f"About {found.more_matches} more matches" in " ".join(found.sentences())
    times = 1 + found.more_matches // 20
    assert compare(old * times, new * times).verdict == "better"
    assert compare(old * (times // 3), new * (times // 3)).verdict == "unclear"


def test_too_few_matches_give_no_verdict_and_no_interval():
    found = compared([LOST] * 5, [WON] * 5)
    assert (found.verdict, found.win_rate_interval) == ("unclear", (-1, 1))
    assert found.score_interval is None


def test_figures_made_by_hand_need_no_seeds():
    old, new = ({str(n): MapFigures(won=won) for n in range(6)} for won in (0.2, 0.7))
    assert compare_agents(old, new).verdict == "better"
    assert compare_agents(old, old).more_matches is None


def test_a_loss_beyond_the_best_gain_is_expected_again():
    assert _p_value(np.array([-9.0, 1, 2, 3, 4])) == 2 * 41 / 64  # as with a sixth trial of -5
    assert _p_value(np.array([-4.0, 1, 2, 3, 4])) == 2 * 8 / 32


def test_each_figure_has_its_share_of_the_error_rate():
    wins, score, forfeits = np.ones((3, 11))
    wins[::2] = -1  # differs often, and is not clear
    for trials, clear in [(8, [0, 0, 0]), (9, [0, 1, 0]), (10, [0, 1, 0]), (11, [0, 1, 1])]:
        assert clear_signs(np.stack([wins, score, forfeits], axis=1)[:trials]).tolist() == clear
    few_wins = np.array([[1, -1, 0], [-1, -1, 0]] * 2 + [[1, -1, 0], [0, -1, 0]])
    assert clear_signs(few_wins).tolist() == [0, -1, 0]


def test_the_first_clear_figure_decides_a_lead():
    signs = [(1, -1, -1), (-1, 1, 1), (0, 1, -1), (0, -1, 1), (0, 0, 1), (0, 0, 0)]
    differences = np.array([[each] * 20 for each in signs], dtype=float)
    assert clearly_ahead(differences) == [True, False, True, False, True, False]


def test_the_trials_needed_are_those_of_the_usual_formula():
    gains = np.array([[2.0, 0, 0]] * 12 + [[-2.0, 0, 0]] * 8)
    # (z at 4.2% + z at 80% power) squared, over the squared ratio of the mean to its noise.
    assert more_trials_needed(gains) == ceil((2.0335 + 0.8416) ** 2 / 0.2**2) - 20
    assert more_trials_needed(np.ones((40, 3))) == 10  # never fewer than a quarter more


def test_the_interval_runs_between_the_means_of_subsets():
    # At 4.2%, one of the 64 subsets of 6 trials may lie beyond each end: the empty one.
    gains = np.array([[3.0, -3, 0], [4, -4, 0], [4, -4, 0], [5, -5, 0], [5, -5, 0], [6, -6, 0]])
    assert intervals(gains) == [(3, 6), (-inf, inf), (-inf, inf)]
