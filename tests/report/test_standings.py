"""The order of the agents, and when a lead is called clear."""

from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from caverna.report.statistics.comparison import MapFigures, compare_agents
from caverna.report.statistics.sign_test import clearly_ahead, maps_needed
from tests.report.simulated import Simulated, ranked, solo

WON, LOST, FORFEIT, RESIGNED = ("won", 100), ("lost", 0), ("forfeit", 0), ("resigned", 0)


def compared(old, new):
    results = Simulated(solo(old=old, new=new))
    return compare_agents(*(MapFigures.by_map(results.matches_of(a)) for a in results.agents))


def test_forfeits_count_before_score_and_wins_before_both():
    lines = ranked(
        solo(
            scorer=[("lost", 900), FORFEIT],
            steady=[("lost", 1), LOST],
            winner=[("won", 0), FORFEIT],
            idle=[LOST, LOST],
        )
    )
    assert list(lines) == ["winner", "steady", "idle", "scorer"]


@pytest.mark.parametrize("score", [-50, 0, 50])
def test_ranked_by_matches_completed_a_stub_is_below_real_work(score):
    rows = solo(stub=[RESIGNED] * 5, work=[("lost", score)] * 4 + [FORFEIT])
    assert list(ranked(rows)) == ["stub", "work"]
    assert list(ranked(rows, rank_by="completed")) == ["work", "stub"]


def test_every_pair_is_compared_and_not_only_neighbours():
    lines = ranked(solo(**{f"a{n}": [WON] * n + [LOST] * (12 - n) for n in (12, 6, 0)}))
    assert [line.clearly_ahead_of for line in lines.values()] == [["a0"], [], []]
    assert [line.too_close_to_next for line in lines.values()] == [True, True, False]


@pytest.mark.parametrize("lead", [10, 100, 100_000])
def test_a_larger_lead_on_one_map_keeps_a_lead_clear(lead):
    lines = ranked(solo(a=[("lost", lead)] + [("lost", 10)] * 7, b=[LOST] * 8))
    assert lines["a"].clearly_ahead_of == ["b"]


def test_a_swapped_win_and_noisy_scores_do_not_hide_many_crashes():
    rng = Random(0)
    a, b = ([("lost", rng.random()) for _ in range(200)] for _ in "ab")
    lines = ranked(
        solo(a=[WON, LOST, FORFEIT, *[LOST] * 16, *a], b=[LOST, WON, LOST, *[FORFEIT] * 16, *b])
    )
    assert lines["a"].clearly_ahead_of == ["b"]


@pytest.mark.parametrize(("pairs", "maps"), [(1, 6), (6, 8), (10, 9), (4950, 18)])
def test_how_many_maps_a_clear_lead_needs(pairs, maps):
    assert maps_needed(pairs) == maps
    assert [clearly_ahead(np.ones((1, n, 3)), pairs) for n in (maps - 1, maps)] == [[False], [True]]


@pytest.mark.parametrize("maps", [4, 8, 30, 100])
@pytest.mark.parametrize(
    ("agents", "trials"),
    [
        (2, 100),
        *(
            pytest.param(*size, marks=pytest.mark.system)
            for size in [(2, 400), (4, 400), (10, 100), (100, 20)]
        ),
    ],
)
def test_equal_agents_are_called_different_in_at_most_1_tournament_of_20(maps, agents, trials):
    rng, wrong = Random(maps), 0

    def match(ease):
        outcome = rng.choices(["won", "lost", "forfeit"], [ease, 1 - ease, 0.3])[0]
        return outcome, (outcome != "forfeit") * rng.lognormvariate(ease, 1.5)

    for _ in range(trials):
        eases = [rng.random() for _ in range(maps)]
        lines = ranked(solo(**{f"a{n}": list(map(match, eases)) for n in range(agents)}))
        wrong += any(line.clearly_ahead_of for line in lines.values())
    assert wrong <= 0.05 * trials


matches = st.sampled_from([FORFEIT, LOST, ("lost", 5), ("won", 5), WON, ("won", 9000)])


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.tuples(matches, matches, matches), min_size=6, max_size=25))
def test_doing_better_never_looks_worse_and_a_comparison_agrees_with_the_standings(maps):
    def merit(match):
        return match[0] == "won", match[0] != "forfeit", match[1]

    rival, before, after = zip(*(sorted(three, key=merit) for three in maps), strict=True)
    rival = after[:2] + rival[2:]
    was, now = (ranked(solo(me=mine, rival=rival)) for mine in (before, after))
    assert now["me"].rank <= was["me"].rank
    assert now["me"].clearly_ahead_of >= was["me"].clearly_ahead_of
    assert now["rival"].clearly_ahead_of <= was["rival"].clearly_ahead_of
    assert (compared(rival, before).verdict == "better") == bool(was["me"].clearly_ahead_of)
    assert (compared(before, rival).verdict == "worse") == bool(was["me"].clearly_ahead_of)


def test_a_comparison_gives_its_evidence():
    found = compared([LOST] * 9 + [WON] * 3, [WON] * 12)
    assert (found.verdict, found.ahead, found.behind, found.level) == ("better", 9, 0, 3)
    assert 0 < found.win_rate_interval[0] < found.win_rate_difference == 0.75
    assert found.sentences()[2].endswith(": +100.0 (95% interval +100.0 to +100.0).")


def test_a_comparison_says_when_too_few_maps_differ():
    found = compared([WON] * 20, [LOST] * 5 + [WON] * 15)
    assert (found.verdict, found.score_interval) == ("unclear", None)
    assert found.sentences()[-1] == "Too few maps differ to say: a verdict needs at least 6."
