"""An isolated Python agent is sent changes, and sees the same states as one in this process."""

import io
from dataclasses import dataclass
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caverna import Match, Observation, load_game, parse_game
from caverna.game_loading import default_map
from caverna.isolation.python_protocol import Start, TurnWriter, read_frames, read_turns
from caverna.isolation.state_changes import apply_change, change_between


class Pair(NamedTuple):
    left: object
    right: object


class Grid(NamedTuple):
    rows: object

    def __getitem__(self, cell):
        return self.rows[cell[1]][cell[0]]


@dataclass(frozen=True, kw_only=True)
class Box:
    held: object


NUMBERS = st.integers(0, 40)
ACTORS = st.lists(st.builds(Pair, NUMBERS, NUMBERS), max_size=3).map(tuple)
STATES = st.recursive(
    ACTORS
    | st.none()
    | st.frozensets(NUMBERS, min_size=11)
    | st.lists(NUMBERS, min_size=11).map(tuple),
    lambda parts: st.builds(Pair, parts, parts) | st.builds(Box, held=parts) | st.tuples(parts),
    max_leaves=3,
)


def shape(value):
    """A named tuple equals a plain one, so equality does not show a lost class."""
    return type(value), list(map(shape, value)) if isinstance(value, tuple) else None


@given(STATES, STATES)
def test_a_change_leads_from_any_state_to_any_other(old, new):
    rebuilt = apply_change(old, change_between(old, new))
    assert rebuilt == new and shape(rebuilt) == shape(new)


def test_a_named_tuple_with_an_indexing_of_its_own_arrives_whole():
    old, new = Grid(("ab",)), Grid(("cd",))
    assert apply_change(old, change_between(old, new))[1, 0] == "d"
    assert apply_change((old,), change_between((old,), (new,))) == (new,)


def received(game, observations):
    writer, start = TurnWriter(game), Start("", False, game.name, None, 0, 1, 0, 0)
    frames = [writer.frame(observation) for observation in observations]
    turns = read_turns(read_frames(io.BytesIO(b"".join(frames))), start, observations[0].game)
    return list(turns), frames


def observed(match, choose):
    observations = []
    while match.result is None:
        observations.append(observation := match.observe())
        match.play(choose(observation))
    return observations


@pytest.mark.parametrize("fog", [False, True])
def test_every_game_arrives_whole(registry, fog):
    for kind in registry.games:
        game = load_game(default_map(kind, registry), registry=registry)
        sent = observed(Match(game, max_turns=200, fog=fog), lambda o: o.rng.choice(o.actions))
        for got, expected in zip(received(game, sent)[0], sent, strict=True):
            assert (got.state, got.actions) == (expected.state, expected.actions)
            assert not fog or got.view == expected.view


def test_a_late_turn_is_no_longer_than_an_early_one():
    game = parse_game(f"#S{'A' * 500}X#")
    _, frames = received(game, observed(Match(game), lambda _: "right"))
    assert len(frames[-1]) < len(frames[50]) + 10


def test_a_state_that_cannot_be_pickled_goes_by_the_games_encoding():
    game = parse_game("#S X#")

    class Local(type(game.start())):
        pass

    sent = Observation(turn=0, actions=(), rng=None, game=game, state=Local((1, 0), 3))
    assert received(game, [sent])[0][0].state == game.start()._replace(quiver=3)
