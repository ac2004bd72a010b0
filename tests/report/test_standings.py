"""The order of the agents, and when a lead is called clear."""

from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from caverna.report.statistics.comparison import MapFigures, compare_agents
from caverna.report.statistics.permutation_test import clearly_ahead, trials_needed
from tests.report.simulated import Simulated, both_sides, ranked, solo

WON, LOST, FORFEIT, RESIGNED = ("won", 100), ("lost", 0), ("forfeit", 0), ("resigned", 0)


def compared(old, new):
    results = Simulated(solo(old=old, new=new))
    return compare_agents(*(MapFigures.by_map(results.matches_of(a)) for a in results.agents))


def test_wins_count_before_score_and_score_before_forfeits():
    lines = ranked(
        solo(
            scorer=[("lost", 900), FORFEIT],
            steady=[("lost", 1), LOST],
            winner=[("won", 0), FORFEIT],
            idle=[LOST, LOST],
            stub=[RESIGNED, RESIGNED],
            broken=[LOST, FORFEIT],
        )
    )
    assert list(lines) == ["winner", "scorer", "steady", "idle", "stub", "broken"]
    assert [line.rank for line in lines.values()] == [1, 2, 3, 4, 4, 6]


def test_where_scores_are_negative_a_forfeit_gains_nothing():
    honest, crashing = [("lost", -50)] * 8, [("lost", -50)] + [FORFEIT] * 7
    lines = ranked(solo(crashing=crashing, honest=honest))
    assert [(name, line.score) for name, line in lines.items()] == [
        ("honest", -50),
        ("crashing", -50),
    ]
    assert compared(honest, crashing).verdict == "worse"


def test_on_few_maps_the_seeds_show_a_lead():
    rows = [dict(row, repeat=n) for n in range(10) for row in solo(a=[WON], b=[LOST])]
    assert ranked(rows)["a"].clearly_ahead_of == ["b"]


@pytest.mark.parametrize(("maps", "leads"), [(19, ["b"]), (20, [])])
def test_on_many_maps_the_seeds_of_one_count_once(maps, leads):
    once = solo(a=[WON] * maps, b=[LOST] + [WON] * (maps - 1))
    rows = [dict(row, repeat=n) for n in range(10) for row in once]
    assert ranked(rows)["a"].clearly_ahead_of == leads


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
    found = compared([WON, LOST, *[LOST] * 16, *a], [LOST, WON, *[FORFEIT] * 16, *b])
    assert (found.verdict, found.decided_by) == ("worse", "forfeits")


@pytest.mark.parametrize(("pairs", "maps"), [(1, 6), (6, 9), (10, 9), (4950, 19)])
def test_how_many_maps_a_clear_lead_needs(pairs, maps):
    assert trials_needed(pairs) == maps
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
    assert wrong <= 0.05 * trials + 2 * (0.05 * trials) ** 0.5  # a margin for the trials' chance


matches = st.sampled_from([FORFEIT, LOST, ("lost", 5), ("won", 5), WON, ("won", 9000)])


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.tuples(matches, matches, matches), min_size=6, max_size=25))
def test_doing_better_never_ranks_lower_and_a_comparison_agrees_with_the_standings(maps):
    def merit(match):
        return match[0] == "won", match[1], match[0] != "forfeit"

    rival, before, after = zip(*(sorted(three, key=merit) for three in maps), strict=True)
    rival = after[:2] + rival[2:]
    was, now = (ranked(solo(me=mine, rival=rival)) for mine in (before, after))
    assert now["me"].rank <= was["me"].rank
    if was["me"].rank < was["rival"].rank:
        assert (compared(rival, before).verdict == "better") == bool(was["me"].clearly_ahead_of)
        assert (compared(before, rival).verdict == "worse") == bool(was["me"].clearly_ahead_of)


def test_a_line_adds_up_its_agents_matches():
    rows = solo(a=[WON, FORFEIT, FORFEIT, RESIGNED, ("drawn", 50)])
    for row, fault, seconds in zip(rows, [None, "busy", "busy", None, None], range(5), strict=True):
        row |= {"fault": fault, "answers": 4, "seconds": seconds, "slowest": seconds / 2}
    line = ranked(rows)["a"]
    assert (line.matches, line.played, line.scheduled) == (5, 5, 5)
    assert (line.wins, line.draws, line.resignations, line.forfeits) == (1, 1, 1, 2)
    assert (line.win_rate, line.score, line.forfeit_reasons) == (0.2, 30, {"busy": 2})
    assert (line.turn_seconds, line.slowest_turn_seconds) == (0.5, 2)
    assert line.win_rate_interval == pytest.approx((0.005, 0.716), abs=0.01)


def test_a_draw_is_half_a_win():
    lines = ranked(solo(a=[("drawn", 0)] * 2, b=[("won", 0), LOST], c=[("drawn", 0), LOST]))
    assert [line.rank for line in lines.values()] == [1, 1, 3]


def test_pairs_are_ranked_by_rating_and_compared_on_all_that_they_share():
    results = [("a", "b", "drawn"), ("a", "c", "won"), ("b", "c", "lost")]
    lines = ranked(row for n in range(9) for each in results for row in both_sides(*each, str(n)))
    assert [line.rating for line in lines.values()] == sorted(
        (line.rating for line in lines.values()), reverse=True
    )
    assert {name: line.clearly_ahead_of for name, line in lines.items()} == {
        "a": ["c", "b"],
        "c": ["b"],
        "b": [],
    }
    assert lines["c"].against == {"a": (0, 0, 9), "b": (9, 0, 0)}


def test_figures_are_means_over_seeds_then_opponents_then_maps():
    rows = both_sides("a", "b", "won") + both_sides("a", "b", "drawn") + both_sides("a", "c", "won")
    rows += both_sides("a", "b", "lost", "1") + both_sides("a", "b", "won", "1")
    for row, score in zip(rows[::2], [10, 20, 45, 0, 100], strict=True):
        row["score"] = score
    assert ranked(rows)["a"].score == ((15 + 45) / 2 + 50) / 2
    rows = [dict(row, map="m") for row in solo(a=[WON, WON, FORFEIT, ("drawn", 40)])]
    figures = MapFigures.by_map(Simulated(rows).matches_of(SimpleNamespace(name="a")))
    assert figures["m"].key == (0.625, 60, -0.25)


def test_a_forfeit_takes_only_a_negative_score_and_only_from_its_own_map():
    lines = ranked(solo(a=[("lost", -90), ("lost", 5)], b=[LOST, FORFEIT]))
    assert lines["b"].score == 0
    rows = [dict(row, map="m") for row in solo(a=[WON, WON], b=[WON, FORFEIT])]
    assert ranked(rows)["b"].score == 50


def test_a_rating_allows_for_whom_an_agent_met():
    results = ["ab", "bc", "cd", "bd", "ed"]  # a and e both win all, but a beats a stronger agent
    lines = ranked(row for n in "012" for pair in results for row in both_sides(*pair, "won", n))
    assert lines["a"].rank < lines["e"].rank


def test_the_scores_interval_allows_for_what_others_scored():
    lines = ranked(solo(a=[("lost", 1000)] * 30, b=[LOST] * 30))
    assert lines["b"].score_interval == pytest.approx((0, 142), abs=5)
    assert lines["a"].score_interval[0] > 800


def test_two_agents_are_compared_only_on_opponents_that_both_met():
    results = [("a", "b", "drawn"), ("a", "c", "won"), ("b", "c", "won"), ("a", "d", "won")]
    lines = ranked(row for n in range(12) for each in results for row in both_sides(*each, str(n)))
    assert lines["a"].clearly_ahead_of == ["d", "c"] and "a" not in lines["b"].clearly_ahead_of


def test_six_maps_are_enough_for_two_agents_and_not_for_three():
    agents = {"a": [WON] * 6, "b": [LOST] * 6}
    assert ranked(solo(**agents))["a"].clearly_ahead_of == ["b"]
    assert ranked(solo(**agents, c=[LOST] * 6))["a"].clearly_ahead_of == []
