"""Subclasses of the first release, whose own members have names that the base classes took."""

from dataclasses import dataclass

import pytest

from caverna import Event, Match, Observation, Registry, Step, parse_game, play_out
from caverna.play.match.messages import News
from caverna.testing import Arena
from caverna_cave import Cave
from caverna_gym import GameEnv

LINE = "#S  X#"


@pytest.mark.parametrize("name", ["agents", "players", "opponents", "results"])
def test_a_match_with_a_list_of_its_own(name):
    match = type("Own", (Match,), {})(parse_game(LINE))
    setattr(match, name, ["ann", "bob"])
    assert play_out(match, lambda _: "right").outcome == "won"


@pytest.mark.parametrize("as_property", [False, True])
@pytest.mark.parametrize("name", ["players", "opponents", "results", "waiting_for"])
def test_a_match_keeps_what_its_subclass_calls_by_a_new_name(name, as_property):
    class Own(Match):
        def __init__(self, game):
            vars(self)[name] = 7
            super().__init__(game)

    if as_property:
        setattr(Own, name, property(lambda _: 7))
    match = Own(parse_game(LINE))
    assert play_out(match, lambda _: "right").outcome == "won"
    assert getattr(match, name) == 7


def test_an_observation_whose_player_is_a_cell():
    class Seen(Observation):
        @property
        def player(self):
            return self.state.position

    class Own(Match):
        def observe(self):
            return Seen(turn=self.turn, actions=(), rng=None, state=self.state)

    match = Own(parse_game(LINE))
    assert match.observe().player == (1, 0)
    assert play_out(match, lambda _: "right").outcome == "won"


def test_a_registry_that_overrides_collect_finds_commands():
    class Own(Registry):
        def collect(self, hook, noun, base, *, classes=True):
            return super().collect(hook, noun, base, classes=classes)

    assert "solve" in Own().commands


def test_an_environment_is_not_closed_by_a_reset():
    class Own(GameEnv):
        closed = False

        def close(self):
            self.closed = True

    environment = Own(game="cave", maps="lessons")
    environment.reset(seed=1)
    assert not environment.closed


def test_a_match_that_overrides_forfeit_hears_of_a_bad_action():
    class Lenient(Match):
        def forfeit(self, reason):
            self.excused = reason

    match = Lenient(parse_game(LINE))
    match.play("sideways")
    assert "sideways" in match.excused and match.result is None


def test_an_event_whose_caption_is_its_message():
    @dataclass
    class Said(Event):
        caption: str
        loud: bool

    news = News(parse_game(LINE))
    news.follow(Step(state=None, events=(Said("hello", True), Event())))
    assert news.captions == []


def test_a_game_whose_chances_are_lives():
    class Lives(Cave):
        name = "lives"

        def chances(self, state):
            return 3

        def movers(self):
            return []

    Arena().check_game(Lives, [LINE])
