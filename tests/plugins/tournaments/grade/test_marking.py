"""Each rule at its very edge. No agent runs here."""

import pytest

from caverna import CavernaError, MatchRow
from caverna_grade.assignment import read_assignment
from caverna_grade.marking import figure, mark_task
from tests.submissions.downloads import write


@pytest.fixture
def earned(here, registry):
    def earned(keys, *matches, turns=None, map_name="m"):
        write(
            here,
            {"t.toml": f"version = 1\n[[task]]\nname = 'T'\npoints = 6\nmaps = 'easy'\n{keys}"},
        )
        [task] = read_assignment(here / "t.toml", registry).tasks
        same = {"agent": "a", "map": "m", "seed": 0, "reason": "", "repeat": 0, "fault": None}
        times = {"answers": 0, "seconds": 0, "slowest": 0}
        rows = [
            MatchRow(
                **same, **times, id=str(n), **{"outcome": "won", "turns": 1, "score": 0} | each
            )
            for n, each in enumerate(matches)
        ]
        points, earned.failures = mark_task(task, rows, {map_name: turns} if turns else {})
        return points

    return earned


WON, LOST = {}, {"outcome": "lost"}
WITHIN = "reference = 'astar'\nturns_within = "


@pytest.mark.parametrize(
    ("keys", "match", "passes"),
    [
        ("", WON, True),
        ("", LOST, False),
        ("", {"outcome": "drawn"}, False),
        ("min_score = 100", {"score": 100}, True),
        ("min_score = 100", {"score": 99.99}, False),
        ("min_score = 100", LOST | {"score": 100}, True),
        ("min_score = 0", LOST, True),
        ("min_score = 0", {"score": -1}, False),
        ("min_score = 0", {"outcome": "forfeit"}, False),
        (WITHIN + "1", {"turns": 100}, True),
        (WITHIN + "1", {"turns": 101}, False),
        (WITHIN + "1.15", {"turns": 115}, True),  # in floating point, the product is under 115
        (WITHIN + "1.159", {"turns": 116}, False),
        (WITHIN + "1\nmin_score = 0", LOST, False),
        (WITHIN + "1\nmin_score = 1", WON, False),
    ],
)
def test_what_passes(earned, keys, match, passes):
    assert earned(keys, match, turns=[100]) == 6 * passes


def test_each_match_is_held_to_the_references_own_and_any_win_passes_where_it_lost(earned):
    matches = {"turns": 5}, {"turns": 5}, {"turns": 99}
    assert earned(WITHIN + "1", *matches, turns=[5, 4, 0]) == 4


@pytest.mark.parametrize(
    ("share", "won", "lost", "points"),
    [
        (0.5, 1, 1, 4),
        (0.501, 1, 1, 1),
        (0.667, 2, 1, 4),
        (0.668, 2, 1, 1),
        (0.3333, 1, 2, 4),
        (1, 9999, 1, 1),
        (1, 2, 0, 4),
        (0.5, 0, 2, 0),
    ],
)
def test_the_best_tier_that_is_reached_counts(earned, share, won, lost, points):
    tiers = f"tiers = [{{ share = {share}, points = 4 }}, {{ share = 0.1, points = 1 }}]"
    assert earned(tiers, *[WON] * won, *[LOST] * lost) == points


def test_without_tiers_the_points_follow_the_share(earned):
    assert earned("", WON, *[LOST] * 6) == 0.8571


def test_each_failure_says_why(earned):
    forfeit = {"outcome": "forfeit", "reason": "It raised."}
    earned(WITHIN + "1\nmin_score = 1.5", forfeit, LOST, WON, {"score": 2, "turns": 3}, turns=[2])
    assert earned.failures == {
        "0": "Forfeited: It raised.",
        "1": "Not won: lost after 1 turn.",
        "2": "Scored 0, and 1.5 are needed.",
        "3": "Won in 3 turns, and 2 are allowed.",
    }


def test_written_turns_must_cover_every_map(earned):
    with pytest.raises(CavernaError, match=r"t\.toml:6: there are no turns for m\."):
        earned("reference_turns = { x = [1] }\nturns_within = 1", WON, turns=[1], map_name="x")


def test_a_figure_has_up_to_four_decimals():
    assert [figure(each) for each in (2.0, 1 / 3, -0.0, 1e6)] == ["2", "0.3333", "0", "1000000"]
