"""Speeds, and the settings file. The other keys are tested with the rule that they govern."""

import pytest

from caverna import CavernaError, load_game
from tests.command import caverna_json, refusal
from tests.plugins.games.pacman.stage import Stage, load

TRACK = "%P.%G" + " " * 190 + "%"


def cells_in_100_turns(stage):
    return stage.play("stay", 100).ghost.cell[0] - 4


@pytest.mark.parametrize(("difficulty", "cells"), [("EASY", 65), ("MEDIUM", 80), ("hard", 95)])
def test_difficulty_sets_the_ghosts_speed(difficulty, cells):
    assert cells_in_100_turns(Stage(TRACK, GhostSpeed="unset", Difficulty=difficulty)) == cells


@pytest.mark.parametrize(("speed", "cells"), [(0, 0), (0.33, 33), (1.5, 150)])
def test_ghost_speed_overrides_difficulty(speed, cells):
    assert cells_in_100_turns(Stage(TRACK, GhostSpeed=speed, Difficulty="HARD")) == cells


def test_the_increment_multiplies_the_speed_after_each_level():
    stage = Stage(TRACK, GhostSpeed=0.5, GhostSpeedIncrement=1.5, levels=5).play("right right")
    assert cells_in_100_turns(stage) == 112


def test_the_default_increment_does_not_round_away():
    stage = Stage("%P.%G %", levels=2).play("right")
    cells = [stage.ghost.cell, *stage.watch(1000)]
    # Between two cells, only a turn with two steps ends where it began.
    assert [turn for turn in range(1000) if cells[turn] == cells[turn + 1]] == [999]


def test_a_settings_file_sets_every_key_and_set_wins(tmp_path, registry):
    config = tmp_path / "settings.pacset"
    config.write_text(
        "GhostSpeedIncrement: 1,25  # a decimal comma\n"
        "difficulty = hard\nGhostSpeed: 0.5\nGameMode: CRAZY\nCherryProbability: 50\n"
        "InvincibleModeLength: 3\nScatterModeLength: 4\nNormalModeLength: 5\n"
        "lives: 6\nlevels: endless\nghosts: home, chase\n"
        "Cherries: off\nCampaign: on\nTurnCost: 0,5\n"
    )
    game = load_game("yard", config=config, settings={"lives": "2"}, registry=registry)
    assert dict(game.settings) == {
        "Difficulty": "HARD",
        "GhostSpeed": 0.5,
        "GameMode": "CRAZY",
        "CherryProbability": 50,
        "InvincibleModeLength": 3,
        "ScatterModeLength": 4,
        "NormalModeLength": 5,
        "GhostSpeedIncrement": 1.25,
        "lives": 2,
        "levels": None,
        "ghosts": ("home", "chase"),
        "Campaign": "ON",
        "Cherries": "OFF",
        "TimedCherries": "OFF",
        "TurnCost": 0.5,
    }


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("Difficulty", "HRAD", "one of EASY, MEDIUM, HARD"),
        ("GameMode", "SCATTER", "one of NORMAL, INVINCIBLE, CRAZY"),
        ("GhostSpeed", "-1", "from 0 to 10"),
        ("CherryProbability", "0", "at least 1"),
        ("InvincibleModeLength", "nan", "a number from 0"),
        ("GhostSpeedIncrement", "0", "from 0.01 to 100"),
        ("lives", "0", "a whole number from 1"),
        ("levels", "1.5", "or 'endless'"),
        ("ghosts", "chase,ambsh", "no ghost behaviour 'ambsh'.*'ambush'"),
        ("ghosts", ",", "one or more of ambush, chase, home, random"),
    ],
)
def test_a_bad_value_is_refused_with_what_is_allowed(key, value, cause):
    with pytest.raises(CavernaError, match=f"{key}.*{cause}"):
        load("*C.*", **{key: value})


def test_the_command_takes_a_settings_file_and_names_a_fault_in_it(tmp_path):
    map_file, config = tmp_path / "short.pacmap", tmp_path / "settings"
    map_file.write_text("*C.*")
    config.write_text("levels: 4\n")
    arguments = "run", map_file, "--agent", "greedy", "--config", config
    assert caverna_json(*arguments)["score"] == 40
    config.write_text("levels: 4\nCherryProbabilty: 5\n")
    message = refusal(*arguments)
    assert f"{config}:2:1" in message
    assert "CherryProbability" in message
