from collections import Counter
from random import Random

import pytest

from caverna import Match, load_game
from caverna_pacman import Caught
from caverna_pacman.probing import odds
from tests.plugins.games.pacman.stage import INSTALLED, Stage

CROSS = "%%%%%%%\n%.P%% %\n%%%% G \n%%%%% %\n%%%%%%%"


def test_a_random_ghost_takes_each_way_equally_and_a_chasing_one_only_one():
    def results(ghosts):
        stage = Stage(CROSS, ghosts=ghosts)
        return {s.state.ghosts[0].heading: p for p, s in stage.game.chances(stage.state, "stay")}

    assert results("random") == dict.fromkeys(["up", "down", "left", "right"], 0.25)
    assert list(results("chase").values()) == [1]


def test_a_cherry_may_appear_on_each_free_cell():
    stage = Stage("* C..*", CherryProbability=5, Cherries="ON")
    results = stage.game.chances(stage.state, "right")
    expected = {None: 0.8, (1, 0): 0.1, (2, 0): 0.1}
    assert {step.state.cherry: p for p, step in results} == pytest.approx(expected)


def test_being_caught_is_among_the_results():
    stage = Stage("%.PG %", ghosts="random")
    results = stage.game.chances(stage.state, "stay")
    assert [p for p, step in results if any(isinstance(e, Caught) for e in step.events)] == [0.5]


def test_chances_agree_with_step_all_through_a_match():
    settings = {"ghosts": "random", "GhostSpeed": 1.5, "CherryProbability": 3}
    match, rng = Match(load_game("pillars", settings=settings, registry=INSTALLED)), Random(1)
    while not match.result and match.turn < 24:
        game, state, action = match.game, match.state, rng.choice(match.observe().actions)
        listed = {(step.state, step.events): p for p, step in game.chances(state, action)}
        assert sum(listed.values()) == pytest.approx(1)
        steps = (game.step(state, action, rng) for _ in range(400))
        for result, count in Counter((step.state, step.events) for step in steps).items():
            assert count / 400 == pytest.approx(listed[result], abs=0.1)
        match.play(action)
    assert match.turn > 8


@pytest.mark.parametrize(
    ("choose", "expected"),
    [
        (lambda rng: "a", {"a": 1}),
        (lambda rng: "ab"[rng.random() < 0.001], {"a": 0.999, "b": 0.001}),
        (lambda rng: "abc"[int(3 * rng.random())], dict.fromkeys("abc", 1 / 3)),
        (lambda rng: rng.choice("aab"), {"a": 2 / 3, "b": 1 / 3}),
        (lambda rng: rng.choices("ab", [1, 4])[0], {"a": 0.2, "b": 0.8}),
        (lambda rng: "a" if rng.random() < 0.8 else rng.choice("ab"), {"a": 0.9, "b": 0.1}),
    ],
)
def test_the_odds_of_a_plugins_behaviour_are_exact_for_two_draws(choose, expected):
    assert odds(choose) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("ways", ["ab", "abc"])
def test_other_behaviours_are_sampled(ways):
    found = odds(lambda rng: max(ways, key=lambda _: rng.random()))
    assert found == pytest.approx(dict.fromkeys(ways, 1 / len(ways)), abs=0.03)
