"""The batched cave is held to the engine, which plays each cave of a "sync" vector."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import InvalidAction, ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from hypothesis import given, settings
from hypothesis import strategies as st

from caverna import CavernaError, parse_game
from caverna_cave import Cave
from caverna_gym import CaveVectorEnv

CAVE = "caverna_gym:caverna/Cave-v0"
SIGHTS = ("near", "shadow", "full")
RIGHT = 3

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def scatter(rng):
    """Any marks anywhere, with no border, so that every rule and every edge is met."""
    width, height = rng.randint(1, 14), rng.randint(1, 7)
    marks = rng.choices("# APX", (rng.randint(0, 8), 10, 6, 2, 0.5), k=width * height)
    marks[rng.randrange(len(marks))] = "S"
    return "\n".join("".join(marks[at : at + width]) for at in range(0, len(marks), width))


def both(size, mode=AutoresetMode.NEXT_STEP, **arguments):
    batched = gymnasium.make_vec(CAVE, size, autoreset_mode=mode, **arguments)
    plain = gymnasium.make_vec(CAVE, size, "sync", {"autoreset_mode": mode}, **arguments)
    assert isinstance(batched, CaveVectorEnv)
    assert batched.observation_space == plain.observation_space
    assert batched.action_space == plain.action_space
    return batched, plain


def plain_data(value):
    if isinstance(value, dict):
        return {key: plain_data(each) for key, each in value.items()}
    if isinstance(value, np.ndarray) and value.dtype != object:
        return value.dtype.str, (value.round(9) if value.dtype == float else value).tolist()
    return [plain_data(each) for each in value] if isinstance(value, tuple | np.ndarray) else value


def assert_alike(envs, method, *arguments, **keywords):
    ours, theirs = (getattr(env, method)(*arguments, **copy.deepcopy(keywords)) for env in envs)
    assert plain_data(ours) == plain_data(theirs)
    return ours


def play_alike(envs, seed, steps):
    rng = np.random.default_rng(seed)
    assert_alike(envs, "reset", seed=seed)
    events = set()
    for _ in range(steps):
        actions = rng.choice(8, envs[0].num_envs, p=[0.18] * 4 + [0.07] * 4)
        _, _, terminated, truncated, info = assert_alike(envs, "step", actions)
        events.update(*info["events"])
        ended = terminated | truncated
        if ended.any() and envs[0].metadata["autoreset_mode"] is AutoresetMode.DISABLED:
            # The batched cave also gives the action masks of the caves that go on.
            resets = [env.reset(options={"reset_mask": ended}) for env in envs]
            ours, theirs = (plain_data((arrays, info["seed"])) for arrays, info in resets)
            assert ours == theirs
    return events


@given(
    seed=st.integers(0, 10**6),
    mode=st.sampled_from(AutoresetMode),
    sight=st.sampled_from(SIGHTS),
    reward=st.sampled_from(["score", "shaped"]),
    max_turns=st.integers(1, 30),
)
@settings(max_examples=40)
def test_it_plays_as_the_engine_does_step_for_step(seed, mode, sight, **arguments):
    play_alike(both(4, mode, maps=scatter, settings={"sight": sight}, **arguments), seed, 30)


def test_games_of_every_sight_share_a_batch_and_every_event_is_met(registry):
    def game(rng):
        sight = {"sight": rng.choice(SIGHTS)}
        return parse_game(scatter(rng), game="cave", settings=sight, registry=registry)

    events = play_alike(both(16, maps=game, max_turns=40), seed=1, steps=60)
    assert " ".join(sorted(events)) == "bumped eaten empty-quiver escaped killed missed picked-up"


def test_a_list_of_maps_is_drawn_from_in_the_same_order():
    envs = both(2, max_turns=1, render_mode="ansi")
    play_alike(envs, seed=3, steps=150)
    assert_alike(envs, "reset", seed=[7, None], options={"map": "lessons/03-sleepers"})
    assert_alike(envs, "render")
    assert np.array_equal(envs[0].action_masks(), envs[1].call("action_masks"))


def test_gymnasiums_wrappers_and_copies_work_and_results_are_not_reused():
    envs = RecordEpisodeStatistics(gymnasium.make_vec(CAVE, 2, maps=lambda rng: "#SAX#"))
    first, _ = envs.reset(seed=0)
    kept = plain_data(first)
    envs.step(np.full(2, RIGHT))
    twin = copy.deepcopy(envs)
    for each in (envs, twin):
        assert each.step(np.full(2, RIGHT))[4]["episode"]["l"].tolist() == [2, 2]
    assert plain_data(first) == kept

    envs = gymnasium.make_vec(CAVE, 2, max_turns=1)
    envs.reset(seed=0)
    pair = envs, pickle.loads(pickle.dumps(envs))
    for _ in range(3):
        assert_alike(pair, "step", [RIGHT, RIGHT])


@pytest.mark.parametrize("actions", [[0, 8], [-1, 0], [0.0, 1.0], ["up", "up"], [0], 0, [0, None]])
def test_bad_actions_are_refused_and_cost_nothing(actions):
    envs = gymnasium.make_vec(CAVE, 2, max_turns=1)
    envs.reset(seed=0)
    with pytest.raises(InvalidAction):
        envs.step(actions)
    assert envs.step([0, 0])[3].all()


def test_a_step_needs_an_episode():
    envs = gymnasium.make_vec(CAVE, 2, max_episode_steps=1, autoreset_mode="Disabled")
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])
    envs.reset(seed=0)
    envs.step([0, 0])
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])


def test_what_it_cannot_play_is_refused(registry):
    class Changed(Cave):
        pass

    game = parse_game("#SX#", registry=registry)
    with pytest.raises(CavernaError, match="only the bundled cave's rules"):
        gymnasium.make_vec(CAVE, 2, maps=lambda rng: Changed(game.layout, game.settings))
    with pytest.raises(CavernaError, match="more than the batched cave holds"):
        gymnasium.make_vec(CAVE, 2_000_000)
    with pytest.raises(CavernaError, match="num_envs is 0"):
        gymnasium.make_vec(CAVE, 0)
