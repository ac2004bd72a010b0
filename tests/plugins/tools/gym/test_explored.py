from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from caverna import CavernaError, Match, parse_game
from caverna_cave import Cave
from caverna_generate import MapMaker
from caverna_gym import Encoder, ExploredMap, MapMemory, VectorExploredMap

CAVE, PACMAN = "caverna_gym:caverna/Cave-v0", "caverna_gym:caverna/PacMan-v0"
UP, LEFT, RIGHT = 0, 2, 3
GLYPHS = [tile.glyph for tile in Encoder(Cave).tiles]


def middle_row(planes):
    """As glyphs, with "?" for what has never been seen."""
    row = planes[: len(GLYPHS), planes.shape[1] // 2]
    return "".join(GLYPHS[cell.argmax()] if cell.any() else "?" for cell in row.T)


def test_what_has_gone_out_of_sight_is_remembered_and_visits_are_counted():
    env = ExploredMap(gymnasium.make(CAVE, maps=lambda rng: "#PA S       X#"), radius=8)
    assert middle_row(env.reset(seed=0)[0]["planes"]) == "????#PA @   .????"
    for action in (UP, RIGHT, LEFT, RIGHT, RIGHT, RIGHT):
        planes = env.step(action)[0]["planes"]
    assert middle_row(planes) == "?#PA    @   .????"
    assert planes[len(GLYPHS) :, 8, 4:9].tolist() == [
        [0, 1, 1, 1, 0],
        [0, 1, 1, 0, 0],
        [0] * 5,
        [0] * 5,
    ]
    assert middle_row(env.reset()[0]["planes"]) == "????#PA @   .????"


@pytest.mark.parametrize(("text", "away", "back"), [("S{}P", RIGHT, LEFT), ("P{}S", LEFT, RIGHT)])
def test_nothing_is_forgotten_on_a_long_walk(text, away, back):
    env = ExploredMap(gymnasium.make(CAVE, maps=lambda rng: text.format(" " * 60)), radius=2)
    first = env.reset(seed=0)[0]["planes"]
    for action in [away] * 60 + [back] * 60:
        planes = env.step(action)[0]["planes"]
    assert middle_row(planes) == middle_row(first)
    assert planes[len(GLYPHS) + 1].sum() == 2  # the two cells ahead, each crossed twice


def test_an_agent_and_both_wrappers_get_the_same_arrays(registry):
    maps = MapMaker("cave", size=(15, 9), registry=registry)
    batched = VectorExploredMap(gymnasium.make_vec(CAVE, 3, maps=maps, max_turns=25))
    plain = gymnasium.make_vec(CAVE, 3, "sync", wrappers=[ExploredMap], maps=maps, max_turns=25)
    assert batched.observation_space == plain.observation_space
    (ours, info), (theirs, _) = batched.reset(seed=1), plain.reset(seed=1)
    match = Match(parse_game(maps(Random(int(info["seed"][0]))), registry=registry), max_turns=25)
    memory, last, rng = MapMemory(Cave), None, np.random.default_rng(0)
    for _ in range(60):
        assert np.array_equal(ours["planes"], theirs["planes"])
        actions = rng.integers(5, size=3)
        if match.result is None:
            agents = memory.encode(match.observe().view, last)
            assert all(np.array_equal(agents[key], ours[key][0]) for key in ours)
            match.play(last := Cave.actions[actions[0]])
        ours, theirs = batched.step(actions)[0], plain.step(actions)[0]
    assert match.turn > 10
    with pytest.raises(CavernaError, match="last_action is 'stay'"):
        memory.encode(match.observe().view, "stay")


@pytest.mark.filterwarnings("ignore:.*different from the unwrapped")
@pytest.mark.parametrize("name", [CAVE, PACMAN])
def test_gymnasiums_own_checks_pass(name):
    check_env(ExploredMap(gymnasium.make(name)), skip_render_check=True)


def test_pacman_stays_in_the_middle_through_a_tunnel():
    env = ExploredMap(gymnasium.make(PACMAN, maps=lambda rng: "******\nC.... \n******"), radius=3)
    env.reset(seed=0)
    planes, names = env.step(LEFT)[0]["planes"], env.unwrapped.tile_names
    assert planes[names.index("dot"), 3].tolist() == [1, 1, 1, 0, 0, 0, 0]
    assert planes[:, 3, 3].any()


def test_a_vector_that_it_cannot_follow_is_refused():
    with pytest.raises(CavernaError, match="wrappers="):
        VectorExploredMap(gymnasium.make_vec(CAVE, 2, "sync"))
    with pytest.raises(CavernaError, match="autoreset mode"):
        VectorExploredMap(gymnasium.make_vec(CAVE, 2, autoreset_mode="SameStep"))
