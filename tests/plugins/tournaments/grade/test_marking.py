"""Each rule at its very edge. No agent runs here."""

from types import SimpleNamespace

import pytest

from caverna import CavernaError, MatchRow
from caverna_grade.assignment import read_assignment
from caverna_grade.marking import check_teachers_agents, figure, mark_task, turns_of
from tests.submissions.downloads import write


def rows(*matches):
    usual = {"agent": "a", "map": "m", "outcome": "won", "turns": 1, "score": 0, "reason": ""}
    unused = {"seed": 0, "repeat": 0, "fault": None, "answers": 0, "seconds": 0, "slowest": 0}
    return [MatchRow(id=str(n), **usual | unused | each) for n, each in enumerate(matches)]


@pytest.fixture
def task(here, registry):
    def task(keys=""):
        start = "version = 1\n[[task]]\nname = 'T'\npoints = 6\nmaps = 'easy'\n"
        write(here, {"t.toml": start + keys})
        return read_assignment(here / "t.toml", registry).tasks[0]

    return task


@pytest.fixture
def earned(task):
    def earned(keys, *matches, turns=None):
        return mark_task(task(keys), rows(*matches), {"m": turns} if turns else {})[0]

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
    assert earned(WITHIN + "1", *({"turns": n} for n in (1, 2, 3)), turns=[1, 2, 3]) == 6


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


def test_each_failure_says_why(task):
    matches = rows(
        {"outcome": "forfeit", "reason": "It raised."}, LOST, WON, {"score": 2, "turns": 3}
    )
    assert mark_task(task(WITHIN + "1\nmin_score = 1.5"), matches, {"m": [2]})[1] == {
        "0": "Forfeited: It raised.",
        "1": "Not won: lost after 1 turn.",
        "2": "Scored 0, and 1.5 are needed.",
        "3": "Won in 3 turns, and 2 are allowed.",
    }


def test_written_turns_must_cover_every_map(task):
    written = task("reference_turns = { x = [1] }\nturns_within = 1")
    with pytest.raises(CavernaError, match=r"t\.toml:6: there are no turns for m\."):
        mark_task(written, rows(WON), {"x": [1]})


def test_the_references_turns_are_0_with_a_warning_where_it_does_not_win(task, capsys):
    reference = rows({"turns": 7}, LOST, {"map": "n", "turns": 3})
    assert turns_of(task(), reference) == {"m": [7, 0], "n": [3]}
    assert capsys.readouterr().err.endswith("where the reference did not win: m.\n")


def test_a_reference_must_never_forfeit_and_an_opponent_only_on_time(task, capsys):
    def check(reference, opponent):
        rival = SimpleNamespace(name="rival")
        results = SimpleNamespace(
            opponents=[rival],
            matches_of=lambda entry: rows(opponent) * (entry is rival),
            log=lambda row: f"log of {row.map}\nits end",
        )
        check_teachers_agents(task(WITHIN + "1"), results, rows(reference))

    late, crashed = ({"outcome": "forfeit", "fault": f, "reason": f} for f in ("busy", "exception"))
    check(LOST, LOST)
    assert not capsys.readouterr().err
    check(WON, late)
    assert "rival ran out of time" in capsys.readouterr().err
    with pytest.raises(
        CavernaError, match=r":6: .* the reference a failed on m: busy\n  log of m\n  its"
    ):
        check(late, WON)
    with pytest.raises(CavernaError, match=r":2: .* the opponent a failed on m: exception"):
        check(WON, crashed)


def test_a_figure_has_up_to_four_decimals():
    assert [figure(each) for each in (2.0, 1 / 3, -0.0, 1e6)] == ["2", "0.3333", "0", "1000000"]
