"""Tournaments of a game for two."""

from collections import Counter
from itertools import chain, permutations

import pytest

from caverna import CavernaError
from caverna.tournament.pairs import draw_pairs
from caverna.tournament.store.results import open_results
from tests.command import refusal
from tests.tournament.contest import WANDERER, arguments, play, report, rows, write

MAP = "trails/1-open"


@pytest.fixture
def pairs(here):
    write(here, {f"agents/{name}.py": f"print('I am {name}')\n{WANDERER}" for name in "abc"})
    return lambda *words, **options: play(*words, **{"maps": [MAP], "seed": 1} | options)


def meetings(folder):
    return sorted((row.agent, row.opponent) for row in rows(folder) if row.player == 0)


def test_all_meet_all_from_both_sides_on_one_seed(pairs):
    assert pairs("out") == 6
    assert meetings("out") == list(permutations("abc", 2))
    with open_results("out") as results:
        assert (results.players, results.scheduled, results.finished) == (2, 6, True)
        assert len({row.seed for row in results.matches()}) == 1
        for row in results.matches():
            seats = results.seats(row)
            assert seats[row.player] == row and seats[1 - row.player].agent == row.opponent
            assert results.log(row) == f"I am {row.agent}\n"
            first, second = results.replay(row).agents
            assert (first, second) == (seats[0].agent, seats[1].agent)
            again = f"--agent agents/{first}.py --opponent agents/{second}.py"
            assert again in results.run_command(row)
    assert "played again: 6. Different: 0." in report("out", "--verify")


def test_a_crash_forfeits_that_seat_alone(pairs, here):
    write(here, {"bad.py": "def act(observation): 1 / 0"})
    pairs("out", "bad.py", opponents="agents/a.py")
    endings = Counter((row.agent, row.outcome, row.fault) for row in rows("out"))
    assert endings == {("bad", "forfeit", "exception"): 2, ("a", "won", None): 2}


def test_the_order_of_the_agents_changes_nothing(pairs, here):
    write(here, {"x/bot.py": WANDERER, "y/bot.py": WANDERER})
    agents = ["agents/a.py", "x/bot.py", "y/bot.py", "random"]
    pairs("one", agents, pairings=1)
    pairs("other", agents[::-1], pairings=1)
    assert rows("one") == rows("other")
    assert pairs("one", agents[::-1], pairings=1) == 0


def test_agents_meet_only_the_opponents_even_their_own_copy(pairs):
    assert pairs("out", "agents/b.py", opponents="agents/a.py") == 2
    assert pairs("out", "agents/a.py agents/b.py", opponents="agents/a.py") == 2
    twin = "a (opponent)"
    assert meetings("out") == [("a", twin), (twin, "a"), (twin, "b"), ("b", twin)]
    with open_results("out") as results:
        assert [entry.name for entry in results.opponents] == [twin]
        assert list(map(results.scheduled_for, results.agents)) == [2, 2, 4]


@pytest.mark.parametrize(("pairings", "late", "edited"), [(None, 6, 6), (1, 2, 2)])
def test_a_late_or_edited_agent_plays_only_its_own_matches(pairs, here, pairings, late, edited):
    pairs("out", pairings=pairings)
    before = rows("out")
    write(here, {"agents/d.py": WANDERER})
    assert pairs("out", pairings=pairings) == late
    assert [row for row in rows("out") if "d" not in (row.agent, row.opponent)] == before
    met = meetings("out")
    write(here, {"agents/d.py": f"{WANDERER}# better"})
    assert (pairs("out", pairings=pairings), meetings("out")) == (edited, met)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"agents": "random"}, "give a second agent, or an opponent"),
        ({"opponents": "random", "pairings": 1}, "Give one"),
    ],
)
def test_a_line_up_without_sense_is_refused(pairs, options, cause):
    with pytest.raises(CavernaError, match=cause):
        pairs("out", **options)


def test_maps_with_different_numbers_of_seats_are_refused_before_any_match(here, install):
    source = """
from caverna import hookimpl
from caverna_trails import Trails

class Odd(Trails):
    name = "odd"
    def __init__(self, layout, settings):
        super().__init__(layout, settings)
        self.players = 3 if "2-" in layout.name else 2

caverna_games = hookimpl(lambda: [Odd])
"""
    install("odd", source)
    write(here, {"a.py": WANDERER})
    said = refusal(
        *arguments(
            "--game", "odd", "--agent", "random", "--no-sandbox", agents="a.py", maps="trails"
        )
    )
    assert "same number of seats" in said and "1-open has 2 and " in said
    assert not (here / "out").exists()


@pytest.mark.parametrize("count", [2, 3, 4, 5, 8, 9, 30])
def test_pairings_are_even_and_link_everyone(count):
    names = list(map(str, range(count)))
    for each in range(1, count + 2):
        pairs = draw_pairs(names, each, 7, ())
        due = min(each, count - 1)
        met = sorted(Counter(chain(*pairs)).values())
        assert met == [due] * (count - 1) + [due + count * due % 2]
        linked = {names[0]}
        for _ in names:
            linked.update(*(pair for pair in pairs if linked.intersection(pair)))
        assert len(linked) == count or each == 1


def test_pairings_follow_the_seed_and_grow_without_loss():
    names = list(map(str, range(20)))
    pairs = draw_pairs(names, 4, 1, ())
    assert draw_pairs(names[::-1], 4, 1, ()) == pairs != draw_pairs(names, 4, 2, ())
    assert draw_pairs(names, 4, 1, pairs) == pairs
    late = set(draw_pairs([*names, "late"], 4, 1, pairs)) ^ set(pairs)
    assert [second for _, second in late] == ["late"] * 4
    more = draw_pairs(names, 6, 1, pairs)
    assert set(pairs) < set(more) and min(Counter(chain(*more)).values()) == 6
