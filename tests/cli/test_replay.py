import json

import pytest

from caverna import Clock, PlayLoop
from caverna.frontend.screen import ScreenStack
from caverna.play.replay_screen import ReplayScreen
from caverna.replays.replay import Replay
from tests.command import caverna, caverna_json, refusal
from tests.play.sitting import Sitting
from tests.terminal import Terminal


@pytest.fixture
def recorded(arena, tmp_path):
    path = tmp_path / "replay.json"
    Replay.of(arena.match("#SA P X#", "right shoot-right right right right right")).write(path)
    return path


def altered(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))
    return path


def test_a_replay_needs_neither_the_map_nor_the_settings_file(save, tmp_path):
    maze = save("*******\n*C...G*\n*.***.*\n*.....*\n*******", "a.pacmap")
    config, path = save("GhostSpeed: 0,5\nghosts: random", "a.txt"), tmp_path / "replay.json"
    played = caverna_json("run", maze, "--agent", "random", "--config", config, "--record", path)
    maze.unlink(), config.unlink()
    verified = caverna_json("replay", path, "--verify")
    assert verified["verified"]
    for field in ("outcome", "turns", "score", "seed"):
        assert verified[field] == played[field]


def test_verify_finds_a_changed_action(recorded):
    altered(recorded, actions=["right", "shoot-left", ["right", 4]])
    done = caverna("replay", recorded, "--verify", status=1)
    assert "outcome: recorded won, simulated lost" in done.stdout


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 99}, "replay format 99 is unknown"),
        ({"format": "other"}, "not a replay"),
        ({"seed": "1"}, "'seed' must be a whole number"),
        ({"actions": [["up", 10**12]]}, "1,000,000,000,000 actions for a match of 6"),
        ({"end": {}}, "'outcome' is missing"),
    ],
)
def test_a_damaged_replay_is_refused(recorded, changes, message):
    assert message in refusal("replay", altered(recorded, **changes), "--verify")


def test_other_rules_are_refused(recorded):
    setup = json.loads(recorded.read_text())["setup"] | {"rules": 99}
    assert "needs cave rules version 99" in refusal("replay", altered(recorded, setup=setup))


def test_pause_step_back_and_jump(recorded, registry):
    replay, stack, clock = Replay.read(recorded), ScreenStack(), Clock(live=False)
    stack.push(ReplayScreen(stack, clock, replay, replay.game(registry)))
    viewer = Sitting(PlayLoop(stack, clock, {})).press("space").wait(9)
    assert viewer.turns == 0
    assert viewer.press(". .").wait(9).rows[4] == "### @   ."
    assert viewer.press(",").rows[4] == "### @ P ."
    assert viewer.press("end").turns == 6
    assert viewer.press("home + + + space").wait(0.2).turns == 6


def test_it_plays_through_any_renderer(recorded):
    assert "Turns: 6 of 6" in caverna("replay", recorded, "--renderer", "text").stdout
    with Terminal("replay", recorded) as terminal:
        terminal.wait_for("6 of 6")
        terminal.press("left")
        terminal.wait_for("5 of 6")


def test_each_match_of_a_sitting_gets_its_own_file(save, tmp_path):
    path = tmp_path / "game.json"
    caverna("play", save("#XSP#"), "--renderer", "text", "--record", path, stdin="right r left")
    outcomes = [Replay.read(each).end.outcome for each in (path, tmp_path / "game-2.json")]
    assert outcomes == ["lost", "won"]
