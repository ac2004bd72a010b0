import copy
import pickle

import numpy as np
import pytest
from gymnasium.error import InvalidAction, ResetNeeded
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test
from pettingzoo.utils import aec_to_parallel

from caverna import Match, load_game
from caverna_gym.zoo import GameAECEnv, GameParallelEnv

UP, DOWN, LEFT, RIGHT = range(4)
GAMES = [
    {"game": "capture", "maps": ["1-yard", "2-lanes"], "settings": {"rounds": 10}},
    {"game": "trails", "maps": "trails"},
    {"game": "cave", "maps": "01-daylight", "max_turns": 10},
]

each_game = pytest.mark.parametrize("arguments", GAMES, ids=lambda each: each["game"])
# PettingZoo advises against a dict of arrays, which is what the Gymnasium environments give too.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not|space for each)")


@each_game
def test_pettingzoos_own_checks_pass(arguments):
    api_test(GameAECEnv(**arguments), num_cycles=50)
    seed_test(lambda: GameAECEnv(**arguments), num_cycles=50)
    parallel_api_test(GameParallelEnv(**arguments), num_cycles=50)
    parallel_seed_test(lambda: GameParallelEnv(**arguments))


def test_an_episode_is_a_match_and_rewards_add_up_to_each_score(save, registry):
    path = save("########\n#.a  x.#\n#.b  y.#\n########", "small.layout")
    env = GameAECEnv(game="capture", maps=path)
    env.reset(seed=1)
    match = Match(load_game(path, registry=registry), seed=env.infos["player_0"]["seed"])
    rng, returns, outcomes = np.random.default_rng(1), [0, 0], {}
    for agent in env.agent_iter():
        _, reward, terminated, _, info = env.last()
        seat = env.possible_agents.index(agent)
        returns[seat] += reward
        if terminated:
            outcomes[seat] = info["outcome"]
            env.step(None)
        else:
            action = rng.choice(np.flatnonzero(info["action_mask"]))
            match.play(env.action_names[action], player=seat)
            env.step(action)
    assert returns == [each.score for each in match.results]
    assert min(returns) > 0
    assert outcomes == {each.player: each.outcome for each in match.results}


def test_the_second_mover_does_not_see_the_firsts_move():
    env = GameAECEnv(game="trails", maps="1-open")
    env.reset(seed=0)
    before = env.observe("player_1")["grid"]
    env.step(UP)
    assert env.agent_selection == "player_1"
    assert np.array_equal(env.observe("player_1")["grid"], before)
    env.step(UP)
    assert not np.array_equal(env.observe("player_1")["grid"], before)


def test_a_parallel_step_needs_an_action_only_from_those_to_move():
    env = GameParallelEnv(game="capture", maps="1-yard", max_turns=2)
    _, infos = env.reset(seed=0)
    assert [info["to_move"] for info in infos.values()] == [True, False]
    with pytest.raises(InvalidAction, match="no action for player_0"):
        env.step({"player_1": UP})
    env.step({"player_0": UP})
    _, _, terminations, truncations, _ = env.step({"player_0": UP, "player_1": DOWN})
    assert (any(terminations.values()), all(truncations.values()), env.agents) == (False, True, [])
    with pytest.raises(ResetNeeded):
        env.step({})


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_keeps_a_held_move_and_goes_its_own_way(clone):
    env = GameAECEnv(game="trails", maps="1-open")
    env.reset(seed=0)
    env.step(UP)
    twin = clone(env)
    env.step(LEFT), twin.step(RIGHT)
    positions = [[each.observe(a)["position"].tolist() for a in env.agents] for each in (env, twin)]
    assert positions == [[[4, 9], [14, 3]], [[4, 9], [16, 3]]]


@each_game
def test_the_observation_has_the_mask_and_a_flat_form(arguments):
    env = GameAECEnv(**arguments)
    env.reset(seed=0)
    arrays, *_, info = env.last()
    assert np.array_equal(arrays["action_mask"], info["action_mask"])
    flat = [*arrays["facts"], *arrays["grid"].flat, *arrays["position"]]
    assert arrays["observation"].tolist() == flat
    assert env.state() in env.state_space


def test_the_state_shows_what_fog_hides():
    env = GameParallelEnv(game="capture", maps="1-yard")
    arrays, _ = env.reset(seed=0)
    assert len(set(env.state().flat) - set(arrays["player_0"]["grid"].flat)) == 2  # the enemies


def test_only_a_game_whose_seats_move_at_once_converts_to_parallel():
    env = aec_to_parallel(GameAECEnv(game="trails", maps="1-open"))
    env.reset(seed=0)
    arrays = env.step({"player_0": UP, "player_1": LEFT})[0]
    assert [each["position"].tolist() for each in arrays.values()] == [[4, 9], [14, 3]]
    assert not GameAECEnv(game="capture", maps="1-yard").metadata["is_parallelizable"]
