import copy
import pickle
import subprocess
import sys
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.error import InvalidAction, ResetNeeded
from gymnasium.utils.env_checker import check_env

from caverna import CavernaError, Match, load_game, parse_game
from caverna_cave import Cave
from caverna_gym import Encoder
from caverna_gym.pixels import Painter
from caverna_pacman import PacMan

CAVE, PACMAN = "caverna_gym:caverna/Cave-v0", "caverna_gym:caverna/PacMan-v0"
CAPTURE = "caverna_gym:caverna/Capture-v0"
UP, DOWN, LEFT, RIGHT, SHOOT_RIGHT = 0, 1, 2, 3, 7

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
both = pytest.mark.parametrize("name", [CAVE, PACMAN])


def hall(rng):
    return f"#S{' ' * rng.randint(1, 6)}X#"


@pytest.fixture
def corridor(tmp_path):
    path = tmp_path / "corridor.cave"
    path.write_text("#######\n#SAP X#\n#######\n")

    def make(**arguments):
        env = gymnasium.make(CAVE, maps=path, **arguments)
        return env, *env.reset(seed=0)

    return make


@pytest.mark.parametrize("name", [CAVE, PACMAN, CAPTURE])
def test_gymnasiums_own_checks_pass(name):
    check_env(gymnasium.make(name).unwrapped)


@both
def test_sync_and_async_vectors_play_the_same_episodes(name):
    def play(mode):
        envs = gymnasium.make_vec(name, 2, vectorization_mode=mode, max_turns=10)
        envs.action_space.seed(0)
        _, info = envs.reset(seed=1)
        history = []
        for _ in range(25):
            arrays, *results, info = envs.step(envs.action_space.sample())
            assert arrays in envs.observation_space
            history.append([each.tolist() for each in (*results, arrays["grid"])])
        assert info["action_mask"].shape == (2, envs.single_action_space.n)
        envs.close()
        return history

    history = play("sync")
    assert history == play("async")
    assert any(any(truncated) for _, _, truncated, _ in history)


def test_the_numbers_that_trained_agents_rely_on_are_fixed():
    cave, pacman = gymnasium.make(CAVE).unwrapped, gymnasium.make(PACMAN).unwrapped
    assert "".join(tile.glyph for tile in Encoder(Cave).tiles) == " #*-.@APX|"
    assert "".join(tile.glyph for tile in Encoder(PacMan).tiles) == ' !"%&*.123456789CGX~'
    assert " ".join(cave.fact_names) == "quiver arrows monsters"
    assert " ".join(pacman.fact_names) == "score lives level dots mode mode_turns cherry_turns"
    assert " ".join(pacman.action_names) == "up down left right stay"
    assert cave.action_names[:4] == pacman.action_names[:4]
    assert cave.action_names[4:] == tuple(f"shoot-{way}" for way in cave.action_names[:4])


def test_the_arrays_show_what_the_caver_sees(corridor):
    env, arrays, _ = corridor()
    seen = [env.unwrapped.tile_names[code] for code in arrays["grid"][4, 3:]]
    assert seen == ["wall", "you", "arrow", "monster", "floor", "out of sight"]
    assert (arrays["facts"].tolist(), arrays["position"].tolist()) == ([0, 1, 1], [4, 4])
    env, arrays, _ = corridor(settings={"sight": "full"})
    assert env.unwrapped.tile_names[arrays["grid"][4, 8]] == "exit"


def test_the_mask_allows_what_does_something(corridor):
    env, _, info = corridor()
    assert env.action_space.sample(info["action_mask"]) == RIGHT
    info["action_mask"][:] = 0
    assert env.step(UP)[4]["action_mask"].tolist() == [0, 0, 0, 1, 0, 0, 0, 0]
    assert env.step(RIGHT)[4]["action_mask"].tolist() == [0, 0, 1, 1, 1, 1, 1, 1]
    assert env.unwrapped.action_masks().tolist() == [False] * 2 + [True] * 6


@pytest.mark.parametrize(
    ("actions", "ending"),
    [
        ([RIGHT, SHOOT_RIGHT, RIGHT, RIGHT, RIGHT], (952.380952, True, False, "won")),
        ([RIGHT, RIGHT], (0, True, False, "lost")),
        ([UP] * 5, (0, False, True, "turn-limit")),
    ],
)
def test_only_the_turn_limit_truncates(actions, ending, corridor):
    env, *_ = corridor(max_turns=np.int64(5))
    *before, (_, *last, info) = [env.step(np.int64(action)) for action in actions]
    assert {step[1:4] for step in before} == {(0, False, False)}
    assert (*last, info["outcome"]) == ending
    with pytest.raises(ResetNeeded):
        env.step(UP)


def test_an_episode_is_the_match_of_its_map_and_seed(registry):
    env = gymnasium.make(PACMAN, maps="arcade", settings={"lives": 1})
    env.action_space.seed(0)
    arrays, info = env.reset(seed=3, options={"map": "arcade/yard"})
    game = load_game(info["map"], settings={"lives": 1}, registry=registry)
    match, total = Match(game, seed=info["seed"]), 0
    encoder = Encoder(PacMan, env.observation_space["grid"].shape)
    while match.result is None:
        action = env.action_space.sample(info["action_mask"])
        arrays, reward, terminated, _, info = env.step(action)
        match.play(game.actions[action])
        total += reward
        assert np.array_equal(arrays["grid"], encoder.encode(match.observe().view)["grid"])
    assert terminated
    assert total == match.result.score > 0
    padding = arrays["grid"][game.layout.height :]
    assert {env.unwrapped.tile_names[code] for code in padding.flat} == {"wall"}


def test_a_view_too_large_for_the_trained_shape_is_refused(registry):
    view = Match(load_game("arcade/yard", registry=registry)).observe().view
    with pytest.raises(CavernaError, match=r"does not fit the shape \(5, 99\)"):
        Encoder(PacMan, (5, 99)).encode(view)


def test_resets_draw_from_all_the_maps():
    env = gymnasium.make(CAVE, maps=["ai-cases", "01-daylight"])
    drawn = {env.reset(seed=seed)[1]["map"] for seed in range(100)}
    assert drawn == set(env.unwrapped.map_names)
    assert len(drawn) == 9


def test_ansi_is_the_window_and_the_facts(corridor):
    lines = corridor(render_mode="ansi")[0].render().splitlines()
    assert (lines[4], lines[-1]) == ("####@AP .", "quiver: 0  arrows: 1  monsters: 1")


@pytest.mark.parametrize("game", [Cave, PacMan])
def test_every_tile_has_a_picture_of_its_own(game):
    tiles = Encoder(game).tiles
    painter = Painter(tiles)
    pictures = {painter.paint(np.array([[code]])).tobytes() for code in range(len(tiles))}
    assert len(pictures) == len(tiles)


def test_rgb_array_draws_each_cell_in_its_place(corridor):
    picture = corridor(render_mode="rgb_array")[0].render()
    assert (picture.shape, picture.dtype) == ((144, 144, 3), np.uint8)
    red, green, blue = picture[64:80, 96:112].mean(axis=(0, 1))  # the monster
    assert red > 2 * max(green, blue)


@pytest.mark.parametrize("action", [-1, 8, 1.0, "up", None, np.array([1, 2])])
def test_a_bad_action_is_refused_and_costs_nothing(action, corridor):
    env = corridor(max_turns=1)[0].unwrapped
    with pytest.raises(InvalidAction, match="The actions are: 0 up, 1 down"):
        env.step(action)
    assert env.step(UP)[3]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"maps": "arcade"}, "is a map for pacman, not cave"),
        ({"maps": []}, "maps is empty"),
        ({"maps": "01-dayligt"}, "Did you mean '01-daylight'"),
        ({"settings": {"sigth": "full"}}, "Did you mean 'sight'"),
        ({"config": "missing.txt"}, "missing.txt: cannot be read"),
        ({"opponent": "random"}, "takes no opponent"),
        ({"max_turns": 0}, "must be a whole number from 1"),
        ({"max_turns": True}, "must be a whole number from 1"),
        ({"maps": 3}, "maps has a value of type int"),
        ({"maps": [None]}, "maps has a value of type NoneType"),
        ({"maps": lambda rng: ["#SX#"]}, "returned a value of type list"),
        ({"maps": lambda rng: "#X#"}, "start"),
        ({"settings": "sight=full"}, "must be a dict of settings"),
        ({"config": 3}, "must be the path of a file"),
        ({"reward": "dense"}, "must be score or shaped"),
        ({"shape": 9}, "must be a pair"),
        ({"shape": (5, 5)}, r"need at least \(9, 9\)"),
        ({"seat": 1}, "seat is 1, but must be 0"),
        ({"sight": "full"}, "has no argument 'sight'"),
    ],
)
def test_a_bad_argument_is_refused_with_the_reason(arguments, cause):
    with pytest.raises(CavernaError, match=cause):
        gymnasium.make(CAVE, **arguments)


def test_reset_refuses_an_unknown_map_or_option(corridor):
    env, *_ = corridor()
    with pytest.raises(CavernaError, match=r"maps\. `map_names` lists them"):
        env.reset(options={"map": "other"})
    with pytest.raises(CavernaError, match=r"Did you mean 'corridor\.cave'"):
        env.reset(options={"map": "corridor"})
    with pytest.raises(CavernaError, match="seed is -1"):
        env.reset(seed=-1)
    with pytest.raises(CavernaError, match="no option 'maps'"):
        env.reset(options={"maps": "corridor.cave"})


def test_without_the_extra_the_import_says_what_to_install():
    script = "import sys; sys.modules['gymnasium'] = None; import caverna_gym"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "needs Caverna's `gym` extra (gymnasium not found)" in done.stderr


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        (CAVE, {}),
        (PACMAN, {"settings": {"ghosts": "random"}}),
        (CAPTURE, {"opponent": "random"}),
        (CAVE, {"maps": hall, "reward": "shaped"}),
    ],
)
def test_a_copy_plays_on_as_the_original_does(clone, name, arguments):
    def play(env, steps):
        history = []
        for number in range(steps):
            arrays, reward, *ended, _ = env.step(number // 3 % 4)
            history.append((arrays["grid"].tolist(), reward, ended))
            if any(ended):
                with pytest.raises(ResetNeeded):
                    copy.deepcopy(env).step(UP)
                history.append(env.reset()[1]["seed"])
        return history

    env = clone(gymnasium.make(name, max_turns=40, **arguments))
    env.reset(seed=1)
    play(env, 15)
    twin = clone(env)
    assert play(twin, 50) == play(env, 50)


def test_events_are_named_and_the_shaped_reward_pays_for_them(corridor):
    env, _, info = corridor(reward="shaped")
    assert info["events"] == ()
    actions = SHOOT_RIGHT, UP, RIGHT, SHOOT_RIGHT, LEFT, RIGHT, RIGHT, RIGHT, RIGHT
    steps = [env.step(action) for action in actions]
    events = " ".join(name for step in steps for name in step[4]["events"])
    assert events == "empty-quiver bumped picked-up killed escaped"
    earned = [step[1] + 0.005 for step in steps]
    assert earned == pytest.approx([0, 0, 0.22, 0.5, 0, 0, 0.02, 0.02, 1.02])


def test_another_games_events_are_named_after_their_classes():
    env = gymnasium.make(PACMAN, maps=lambda rng: "*C.*", reward="shaped")
    env.reset(seed=0)
    _, reward, _, _, info = env.step(RIGHT)
    assert (info["events"], reward) == (("level-cleared",), pytest.approx(1.1))


def test_a_function_gives_each_episode_a_map_from_its_seed(tmp_path):
    (config := tmp_path / "settings.txt").write_text("sight: full")
    env = gymnasium.make(CAVE, maps=hall, config=config, render_mode="ansi")
    halls = set()
    for seed in range(20):
        text = hall(Random(env.reset(seed=seed)[1]["seed"]))
        halls.add(row := env.render().splitlines()[4])
        assert row[5:] == (text[2:] + "###")[:4]
    assert len(halls) == 4


def test_a_function_may_return_a_game_of_the_right_kind(registry):
    env = gymnasium.make(CAVE, maps=lambda rng: parse_game("#SX#", registry=registry))
    env.reset(seed=0)
    assert env.step(RIGHT)[4]["outcome"] == "won"
    with pytest.raises(CavernaError, match="or a cave game"):
        gymnasium.make(CAVE, maps=lambda rng: load_game("arcade/yard", registry=registry))


def test_a_shape_gives_the_same_space_on_any_maps():
    envs = [gymnasium.make(PACMAN, maps=maps, shape=(40, 40)) for maps in ("yard", "labyrinths")]
    assert envs[0].observation_space == envs[1].observation_space
    assert envs[0].reset(seed=0)[0]["grid"].shape == (40, 40)


def test_maps_are_loaded_once_until_a_file_changes(tmp_path, monkeypatch):
    loads = []
    monkeypatch.setattr(
        "caverna_gym.maps.load_game",
        lambda file, **more: loads.append(file) or load_game(file, **more),
    )
    for text, winning in ("#SX#", RIGHT), ("#XS#", LEFT):
        (tmp_path / "hall.cave").write_text(text)
        envs = gymnasium.make_vec(CAVE, 3, vectorization_mode="sync", maps=tmp_path)
        envs.reset(seed=0)
        assert envs.step([winning] * 3)[2].all()
    assert len(loads) == 2
    (tmp_path / "new.cave").write_text("#S X#")
    assert gymnasium.make(CAVE, maps=tmp_path).unwrapped.map_names == ("hall.cave", "new.cave")
