import pytest

from tests.play.sitting import Sitting

HELD = "Space may still be held"


@pytest.fixture
def armed(registry, save):
    """Three arrows in the quiver, and two monsters to the right."""
    return Sitting.at(registry, save("#SAAAPP X#")).press("right d right")


def test_space_raises_the_bow_and_never_toggles(armed):
    assert armed.press("space space").scene.banner == "Bow raised"
    assert armed.turns == 3


def test_the_next_direction_fires_and_lowers_it(armed):
    armed.press("space right").wait(1)
    assert (armed.status["Quiver"], armed.scene.banner, armed.rows[4]) == ("2", HELD, "#   @ P .")


def test_escape_lowers_the_bow_and_does_not_pause(armed):
    assert armed.press("space escape").scene.banner == ""
    assert armed.press("left").status["Quiver"] == "3"


@pytest.mark.parametrize("direction", ["right", "right:press right:release"])
def test_after_a_shot_a_step_onto_a_monster_shoots_it(armed, direction):
    """Space arrives as a tap, so it may be held still, whatever the arrows report."""
    armed.press(f"space {direction} {direction} {direction}").wait(1)
    assert (armed.status["Quiver"], armed.turns, armed.scene.banner) == ("1", 6, HELD)


def test_it_still_does_after_a_pause(armed):
    assert armed.press("space left p p right").wait(1).status["Quiver"] == "1"


def test_with_an_empty_quiver_that_step_is_refused_once(armed):
    armed.press("space left space left space left right")
    assert "Careful" in armed.scene.message
    assert armed.turns == 6
    assert armed.press("right").wait(2).scene.banner == "You lost"


@pytest.mark.parametrize(
    ("steps", "banner"), [("left right", HELD), ("left left right right", "You lost")]
)
def test_the_doubt_ends_after_three_steps(armed, steps, banner):
    assert armed.press(f"space left {steps} right").wait(1.9).scene.banner == banner


def test_the_third_step_takes_it_off_the_screen(armed):
    banners = [armed.press(keys).scene.banner for keys in ("space up left", "right", "left")]
    assert banners == [HELD, HELD, ""]


@pytest.mark.parametrize("pause", ["", "p"])
def test_the_doubt_ends_after_two_seconds_with_no_key(armed, pause):
    assert armed.press("space left").wait(1.9).press("x").wait(1.9).scene.banner == HELD
    assert armed.press(pause).wait(2.1).press(pause).scene.banner == ""
    assert armed.press("right").wait(2).scene.banner == "You lost"


def test_once_space_is_known_to_be_up_a_step_is_a_step(armed):
    armed.press("space left space:release right")
    assert armed.wait(2).scene.banner == "You lost"


def test_a_safe_step_right_after_a_shot_is_taken(armed):
    assert armed.press("space right right").turns == 5


def test_with_releases_holding_is_literal(armed):
    armed.press("space:press right:press right:release space:repeat right:press right:release")
    assert armed.wait(1).status["Quiver"] == "1"
    assert armed.scene.banner == "Bow raised"
    armed.press("space:release right:press right:repeat right:repeat right:repeat")
    assert armed.scene.banner == "You won"


def test_a_direction_held_after_the_shot_neither_fires_nor_walks(armed):
    armed.press("space:press right:press right:repeat space:release right:repeat right:repeat")
    assert armed.turns == 4
