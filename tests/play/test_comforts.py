"""Redo, running, travelling, the history of messages, and the navigator's arrow."""

from functools import partial

import pytest

from caverna.replays.replay import Replay
from tests.command import caverna

WINDING = """
#########
#S  #   #
### # # #
#     # #
# #####X#
#########
"""


def place(sitting):
    (left, top), (x, y) = sitting.scene.origin, sitting.scene.focus
    return left + x, top + y


def test_redo_plays_what_was_undone_until_another_turn_is_played(person):
    sitting = person("#SAP   X#").press("right space right right").wait(1)
    rows = sitting.rows
    assert sitting.press("u u u y ctrl-y y").wait(1).rows == rows
    assert sitting.press("y").scene.message == "There is nothing to redo."
    assert sitting.press("u u u right y").turns == 2
    assert sitting.press("left y").scene.message == "There is nothing to redo."


@pytest.mark.parametrize("keys", ["g right", "g d", "shift-right"])
def test_a_run_follows_bends_and_stops_at_a_fork(person, keys):
    assert place(person(WINDING).press(keys).wait(1)) == (3, 3)


@pytest.mark.parametrize(
    ("cave", "x"),
    [("#S        P X#", 7), ("#S  P X#", 3), ("#S  X#", 3), ("#S    #X", 4), ("#SP#", 1)],
)
def test_a_run_stops_when_a_thing_is_seen_and_never_steps_on_one(person, cave, x):
    assert place(person(cave).press("g right").wait(1)) == (x, 0)


def test_a_run_goes_straight_through_a_room_and_once_round_a_ring(person):
    assert place(person("S    #\n     #\n######").press("g right").wait(1)) == (4, 0)
    assert person("#####\n# S #\n# # #\n#   #\n#####").press("g right").turns == 7


def test_travel_takes_the_shortest_seen_way_in_ordinary_turns(person, tmp_path):
    sitting = person(WINDING, record=tmp_path / "run.json").press("g right")
    assert place(sitting.wait(1).click(cell=(1, 1)).wait(1)) == (1, 1)
    sitting.press("u q")
    actions = Replay.read(tmp_path / "run.json").actions
    assert " ".join(actions) == "right right down down up up left"


def test_the_steps_are_shown_as_an_animation(person):
    sitting = person("#S   #", sight="full").click(cell=(4, 0))
    assert (sitting.scene.animating, place(sitting)) == (True, (2, 0))
    assert (sitting.wait(1).scene.animating, place(sitting)) == (False, (4, 0))


@pytest.mark.parametrize(
    ("cave", "x", "turns", "words"),
    [
        ("#S      X#", 7, 0, "not seen"),
        ("#S      X#", 5, 0, "not seen"),
        ("#SP X#", 3, 0, "no safe way"),
        ("#SX  #", 3, 0, "no safe way"),
        ("#S# X#", 2, 0, "no safe way"),
        ("#S  P#", 4, 2, "would lose"),
        ("#S   P X#", 4, 1, "come into sight"),
        ("#SA  #  X", 4, 1, "arrow"),
    ],
)
def test_travel_says_why_it_stops(person, cave, x, turns, words):
    sitting = person(cave).click(cell=(x, 0)).wait(1)
    assert (sitting.turns, words in sitting.scene.message) == (turns, True)


def test_travel_ignores_a_short_cut_that_has_not_been_seen(person):
    ring = "\n".join(["S         #", *[" ######## #"] * 3, "          #"])
    sitting = person(ring, sight="shadow").press("right " * 9 + "down " * 4 + "left " * 6)
    assert sitting.click(cell=(0, 0)).turns == 2 * 19


@pytest.mark.parametrize("keys", ["t right right right enter", "t tab enter", "m t tab t"])
def test_travel_by_keys(person, keys):
    assert person("#S  X#").press(keys).wait(1).scene.banner == "You won"


def test_the_cursor_is_shown_and_escape_goes_nowhere(person):
    sitting = person("#S  X#").press("t right")
    assert (sitting.scene.kind, sitting.scene.cursor) == ("map", (2, 0))
    assert sitting.press("escape g escape").turns == 0


def test_the_route_to_the_cursor_is_marked(person):
    scene = person("#S  X#").press("t tab").scene
    assert (scene.marks, scene.message) == ({(2, 0), (3, 0), (4, 0)}, "Steps to go: 3.")


def test_shift_makes_no_difference_where_there_is_no_running(person):
    assert person("*C   .*", "a.pacmap").press("shift-right").wait(0.26).scene.focus == (3, 0)


def test_the_text_renderer_draws_the_direction_and_can_leave_out_animations(save):
    play = partial(caverna, "play", save("#SA  P X#"), stdin="right 2 space+right wait:1")
    assert "@- P" in play("--renderer=text").stdout.replace(">", " ")
    still = play("--renderer=text:still").stdout
    assert ("@> P" in still, "@- P" in still) == (True, False)


def test_messages_are_kept_with_their_turns(person):
    lines = person("#SA  X#").press("left right right l").scene.text
    assert [line.split()[1] for line in lines] == ["2", "1"]
    assert ("arrow" in lines[0], "rock" in lines[1]) == (True, True)


def test_the_navigators_direction_is_on_the_board(person):
    sitting = person("#X  S#")
    assert sitting.press("3").scene.directions == (((3, 4), "left"),)
    assert sitting.press("0").scene.directions == ()


def test_a_run_stops_on_seeing_a_monster_that_undo_has_brought_back(person):
    sitting = person("#SA      P  #X").press("right space right").wait(3)
    sitting.press("right " * 5 + "u " * 6 + "g right").wait(1)
    assert (place(sitting), sitting.scene.message) == ((6, 0), "Something has come into sight.")


def test_in_a_game_of_secrets_travel_stops_in_front_of_a_thing(person, registry, monkeypatch):
    monkeypatch.setattr(registry.games["cave"], "hidden_information", True)
    sitting = person("#S  P#").click(cell=(4, 0)).wait(1)
    assert (sitting.turns, "take it yourself" in sitting.scene.message) == (2, True)
