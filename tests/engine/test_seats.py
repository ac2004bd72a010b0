import copy
import itertools
from random import Random
from typing import NamedTuple

import pytest

from caverna import CavernaError, Game, Layout, MapFormat, Match, Scene, Step, play_out
from caverna.replays.replay import Replay


class Tally(NamedTuple):
    turn: int
    points: tuple[int, ...]


class OneSeat(Game):
    """The seats take turns, and `up` wins a point. It ends after four turns."""

    name = "tally"
    formats = (MapFormat(extension=".tally", marks={"#": "wall", "S": "start"}),)
    tiles = ()
    me = 0

    def start(self):
        return Tally(0, (0,) * self.players)

    def to_move(self, state):
        return state.turn % self.players

    def step(self, state, action, rng):
        return self.scored(state, {self.to_move(state): action})

    def scored(self, state, actions):
        points = (n + (actions.get(player) == "up") for player, n in enumerate(state.points))
        return Step(state=Tally(state.turn + 1, tuple(points)))

    def outcome(self, state):
        if state.turn < 4:
            return None
        if state.points[self.me] < max(state.points):
            return "lost"
        return "won" if state.points.count(max(state.points)) == 1 else "drawn"

    def score(self, state, turns):
        return state.points[self.me]

    def position(self, state):
        return self.me, 0

    def scene(self, state):
        return Scene()


class InTurn(OneSeat):
    players = 2

    def for_player(self, player):
        seat = copy.copy(self)
        seat.me = player
        return seat


class AtOnce(InTurn):
    def movers(self, state):
        return tuple(range(self.players))

    def step_all(self, state, actions, rng):
        return self.scored(state, actions)


class Three(AtOnce):
    players = 3


class Dice(OneSeat):
    def step(self, state, action, rng):
        return Step(state=Tally(state.turn + 1, (int(rng.random() * 1e9), 0)))


class Backwards(AtOnce):
    def movers(self, state):
        return [1, 0]


def made(kind):
    return kind(Layout(name="room", format=kind.formats[0], rows=("S ",), source="room"), {})


def outcomes(match):
    return [result.outcome for result in match.results]


def test_a_game_with_two_players_and_no_seats_is_told_what_to_add():
    with pytest.raises(CavernaError, match="sets `players = 2` and has no `for_player`"):
        made(type("Seatless", (OneSeat,), {"players": 2}))


def test_the_seed_fixes_a_start_that_is_dealt():
    class Dealt(OneSeat):
        def deal(self, rng):
            return Tally(0, (int(rng.random() * 1e9),))

    first, again, other = (Match(made(Dealt), seed=seed) for seed in (1, 1, 2))
    assert first.start == first.state == again.state != other.state


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ("raise raise", "forfeit forfeit"),
        ("jump raise", "forfeit forfeit"),
        ("resign resign", "resigned resigned"),
        ("resign jump", "resigned forfeit"),
        ("up raise", "won forfeit"),
    ],
)
def test_seats_that_fail_in_the_same_turn_all_lose(answers, expected):
    def act(observation):
        answer = answers.split()[observation.player]
        return 1 / 0 if answer == "raise" else answer

    match = Match(made(AtOnce))
    play_out(match, act, on_error=lambda _: None)
    assert outcomes(match) == expected.split()
    assert Replay.of(match).simulate(match.game) == Replay.of(match)


@pytest.mark.parametrize(("kind", "message"), [(OneSeat, "takes no opp"), (InTurn, "takes 1 opp")])
def test_too_many_opponents_are_refused(kind, message):
    with pytest.raises(CavernaError, match=message):
        Match(made(kind), opponents=("a", "b"))


def test_seats_take_turns_and_each_gets_a_result():
    match = Match(made(InTurn), agent="ann", opponents=("bob",))
    assert (match.waiting_for, match.results) == ((0,), ())
    with pytest.raises(ValueError, match="not for seat 1"):
        match.play("up", player=1)
    assert play_out(match, lambda _: "down", opponents=[lambda _: "up"]) is match.results[0]
    found = [(each.player, each.agent, each.outcome, each.score) for each in match.results]
    assert found == [(0, "ann", "lost", 0), (1, "bob", "won", 2)]
    assert match.waiting_for == ()


def test_movers_in_any_order_replay_alike():
    match = Match(made(Backwards))
    assert match.waiting_for == (0, 1)
    play_out(match, lambda _: "down", opponents=[lambda _: "up"])
    replay = Replay.of(match)
    assert replay.differences(replay.simulate(match.game)) == []


def test_the_default_agent_of_a_game_with_seats_can_play_it():
    assert [kind.default_agent for kind in (OneSeat, InTurn, AtOnce)] == ["astar", "mcts", "mcts"]


def test_equal_sides_draw():
    match = Match(made(AtOnce))
    play_out(match, lambda _: "up")
    assert outcomes(match) == ["drawn", "drawn"]


def test_a_move_is_held_unseen_until_all_have_answered():
    match = Match(made(AtOnce))
    match.play("up", player=1)
    assert (match.waiting_for, match.turn, match.actions) == ((0,), 0, [])
    assert match.observe().state == match.game.start()
    with pytest.raises(ValueError, match="not for seat 1"):
        match.play("down", player=1)
    match.play("left")
    assert (match.waiting_for, match.state, match.actions) == ((0, 1), (1, (0, 1)), ["left", "up"])


def test_each_seat_has_its_own_game_view_and_chance():
    match, fogged = Match(made(Three), seed=5), Match(made(Three), fog=True)
    seen = [match.observe(player) for player in range(3)]
    assert [(each.player, each.players, each.game.me) for each in seen] == [
        (player, 3, player) for player in range(3)
    ]
    assert fogged.observe(1).view.position == (1, 0)
    draws = [each.rng.random() for each in seen]
    assert len(set(draws)) == 3
    assert draws[0] == Match(made(OneSeat), seed=5).observe().rng.random()
    with pytest.raises(ValueError, match="no seat -1"):
        match.observe(-1)


def test_a_crash_forfeits_that_seat_alone():
    match, errors = Match(made(Three)), []
    opponents = [lambda observation: 1 / (2 - observation.turn) and "up", lambda _: "down"]
    play_out(match, lambda _: "up", opponents=opponents, on_error=errors.append)
    assert (outcomes(match), len(errors)) == (["won", "forfeit", "won"], 1)
    assert [each.score for each in match.results] == [2, 0, 0]
    assert "ZeroDivisionError" in match.results[1].reason


ENDINGS = {
    "won resigned": lambda match: match.play("resign", player=1, reason="Enough."),
    "forfeit won": lambda match: match.play("jump"),
    "won forfeit": lambda match: match.forfeit("It crashed.", player=1),
    "forfeit forfeit": lambda match: match.forfeit_all({0: "Late.", 1: "Later."}),
    "turn-limit turn-limit": lambda match: play_out(match, lambda _: "up"),
    "": lambda match: None,
}


@pytest.mark.parametrize(("kind", "expected"), list(itertools.product([InTurn, AtOnce], ENDINGS)))
def test_every_ending_is_recorded_and_verifies(kind, expected):
    match = Match(made(kind), max_turns=3, agent="ann", opponents=("bob",))
    match.play("up"), match.play("left")
    ENDINGS[expected](match)
    assert outcomes(match) == expected.split()
    replay = Replay.parse(Replay.of(match).dump(), source="replay")
    assert (replay, replay.agents) == (Replay.of(match), ("ann", "bob"))
    assert replay.simulate(match.game) == replay
    assert len(list(replay.steps(Match(match.game)))) == match.turn


def test_rewinding_takes_back_the_result_and_the_chance():
    match = Match(made(Dice))
    match.play("up")
    checkpoint = match.checkpoint()
    play_out(match, lambda _: "up")
    last = match.state
    match.rewind(checkpoint)
    assert (match.turn, match.actions, match.result, match.results) == (1, ["up"], None, ())
    play_out(match, lambda _: "up")
    assert match.state == last


def test_rewinding_drops_a_held_move():
    match = Match(made(AtOnce))
    checkpoint = match.checkpoint()
    for action in ("up", "up", "up"):
        match.play(action)
    match.rewind(checkpoint)
    assert (match.waiting_for, match.actions, match.state.turn) == ((0, 1), [], 0)


def test_chances_default_to_the_one_step_and_never_to_a_guess():
    game = made(InTurn)
    assert list(game.chances(game.start(), "up")) == [(1, game.step(game.start(), "up", Random()))]
    with pytest.raises(CavernaError, match="tally has chance"):
        made(Dice).chances(game.start(), "up")
