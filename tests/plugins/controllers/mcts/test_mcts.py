import pytest

from caverna import Match, Step, load_game, play_out
from caverna_mcts import MonteCarlo
from caverna_random import RandomController
from tests.engine.test_seats import AtOnce, InTurn, OneSeat, Three, made


class Quick(MonteCarlo):
    steps = 200


def test_it_shoots_its_way_out_of_a_cave(arena):
    assert arena.play("#SA P X#", Quick, max_turns=20).outcome == "won"


def test_with_no_reward_in_sight_it_explores(arena):
    assert arena.play(f"#S{' ' * 25}X#", Quick, max_turns=40).outcome == "won"


def test_it_plays_a_game_of_chance(arena):
    maze = "*********\n*C......*\n*.*****.*\n*......G*\n*********"
    result = arena.play(maze, Quick, settings={"ghosts": "random"}, max_turns=100)
    assert result.outcome == "won"


@pytest.mark.parametrize("kind", [OneSeat, InTurn, AtOnce, Three])
def test_every_seat_plays_for_itself(kind):
    match = Match(made(kind))
    agents = [Quick().act for _ in range(match.players)]
    play_out(match, agents[0], opponents=agents[1:])
    assert set(match.actions) == {"up"}


@pytest.mark.parametrize(
    ("drawing", "settings"),
    [("1    \n     \n     \n    2", {}), ("#.a    x.#\n#b  ..  y#\n#.      .#", {"rounds": 25})],
    ids=["trails", "capture"],
)
def test_it_beats_random_moves_from_either_seat(arena, drawing, settings):
    game, outcomes = arena.match(drawing, settings=settings).game, []
    for seed in range(4):
        seat, agents = seed % 2, [RandomController().act]
        agents.insert(seat, Quick().act)
        match = Match(game, seed=seed)
        play_out(match, agents[0], opponents=agents[1:])
        outcomes.append(match.results[seat].outcome)
    assert outcomes.count("won") >= 3 and "lost" not in outcomes


class Nim(InTurn):
    """Take one or two of ten. Whoever takes the last wins, so only taking one first does."""

    actions = ("1", "2")

    def start(self):
        return 10, 0

    def to_move(self, state):
        return state[1]

    def step(self, state, action, rng):
        return Step(state=(state[0] - int(action), 1 - state[1]))

    def outcome(self, state):
        return None if state[0] > 0 else "lost" if state[1] == self.me else "won"

    def score(self, state, turns):
        return 0


def test_it_beats_best_play_from_a_won_position():
    for seed in range(3):
        match = Match(made(Nim), seed=seed)
        result = play_out(match, MonteCarlo().act, opponents=[lambda o: str(o.state[0] % 3 or 1)])
        assert result.outcome == "won"


def test_its_work_is_bounded_by_count(registry, monkeypatch):
    game, steps = load_game("15-the-deep", registry=registry), []
    step = game.step
    monkeypatch.setattr(game, "step", lambda *arguments: steps.append(1) or step(*arguments))
    match = Match(game, max_turns=5)
    play_out(match, Quick().act)
    assert Quick.steps <= len(steps) < 5 * (Quick.steps + 50)
