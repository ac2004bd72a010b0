"""A person is protected from slips of the finger. A script makes none, and is asked nothing."""

import pytest

from tests.play.sitting import Sitting

LONG_RUN = "left right " * 15


@pytest.mark.parametrize("key", ["q", "r", "escape m"])
def test_a_long_run_is_not_thrown_away_unasked(person, key):
    sitting = person("# S X#").press(LONG_RUN + key)
    assert "Are you sure?" in sitting.scene.message
    assert sitting.press("right enter").turns == 30


@pytest.mark.parametrize("yes", ["y", "r", "down enter"])
def test_yes_goes_ahead(person, yes):
    assert person("# S X#").press(f"{LONG_RUN} r {yes}").turns == 0


def test_a_key_that_is_held_does_not_answer_its_own_question(person):
    assert not person("# S X#").press(f"{LONG_RUN} q:press q:repeat q:release").loop.finished


def test_a_short_run_and_a_script_are_not_asked(person, registry, save):
    assert person("# S X#").press("left q").loop.finished
    assert Sitting.at(registry, save("# S X#")).press(LONG_RUN + "q").loop.finished


@pytest.mark.parametrize("gap", [0, 0.1, 0.5, 2])
def test_keys_left_over_from_play_do_not_move_the_end_menu(person, gap):
    sitting = person("#S P X#")
    for key in ["right"] * 6 + ["up", "w", "s", "a", "d"]:
        sitting.press(key).wait(gap)
    assert (sitting.scene.banner, sitting.selected) == ("You lost", "Undo")


def test_a_direction_held_into_the_end_menu_counts_only_after_a_rest(person):
    sitting = person("S\nP\nX")
    for _ in range(100):
        sitting.press("down").wait(0.04)
    assert sitting.selected == "Undo"
    assert sitting.wait(0.5).press("down").selected == "Restart"
