"""The editor's screens, on a clock that the test turns."""

import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from caverna import KeyEvent, Maze, PointerEvent, load_game
from caverna_edit import drawing
from caverna_edit.opening import edit_file
from tests.play.sitting import Sitting

ROOM = "#######\n#S    #\n#     #\n#    X#\n#######\n"


@pytest.fixture
def edit(registry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def edit(text=None, name="a.cave", attended=False):
        if text is not None:
            Path(name).write_bytes(text.encode())
        sitting = Sitting.at(registry, "01-daylight", menu=True, attended=attended)
        # The menu's own row is the public way to get a stage.
        with monkeypatch.context() as patch:
            patch.setattr("caverna_edit.EditMaps.open", lambda _, s, *__: edit_file(s, Path(name)))
            pick(sitting, "Edit a map")
        return sitting

    return edit


def pick(sitting, label):
    row = next(n for n, each in enumerate(sitting.labels) if each.startswith(label))
    sitting.loop.pointer(PointerEvent(row=row))
    return sitting.wait(0)


def drag(sitting, *cells, button="left"):
    kinds = ["press", *["drag"] * (len(cells) - 1), "release"]
    for kind, cell in zip(kinds, [*cells, None], strict=True):
        sitting.loop.pointer(PointerEvent(kind=kind, button=button, cell=cell))
    return sitting.wait(0)


def saved(sitting, name="a.cave"):
    sitting.press("ctrl-s")
    return Path(name).read_bytes().decode()


@pytest.mark.parametrize("extension", [".cave", ".pacmap", ".lay", ".layout", ".trails", ".txt"])
def test_a_new_file_is_a_map_that_can_be_played(edit, registry, extension):
    sitting = edit(name=f"new{extension}")
    assert sitting.scene.message == ""
    assert sitting.status["Par"].isdigit() or extension in (".layout", ".trails")
    saved(sitting, f"new{extension}")
    game = load_game(f"new{extension}", registry=registry)
    assert game.layout.format.extension == extension.replace(".txt", ".cave")
    assert game.outcome(game.start()) is None


@pytest.mark.parametrize(
    ("keys", "middle"),
    [
        ("right # right p a", "#S#A  #\n#     #\n#    X#"),
        ("down shift-right shift-right", "#S    #\n####  #\n#    X#"),
        ("down s", "#     #\n#S    #\n#    X#"),
        ("right l down down enter", "#S#   #\n# #   #\n# #  X#"),
        ("right r down down right right p", "#SPPP #\n# P P #\n# PPPX#"),
        ("right f down right space", "#S##  #\n# ##  #\n#    X#"),
        ("right f down right escape", "#S    #\n#     #\n#    X#"),
        ("right tab tab space delete right space", "#S X  #\n#     #\n#    X#"),
        ("right # right # u u y", "#S#   #\n#     #\n#    X#"),
        ("right # u right a y", "#S A  #\n#     #\n#    X#"),
    ],
)
def test_drawing_by_keys(edit, keys, middle):
    assert saved(edit(ROOM).press(keys)) == f"#######\n{middle}\n#######\n"


def test_a_stroke_of_the_mouse_has_no_gaps_and_is_one_step_of_undo(edit):
    sitting = edit(ROOM)
    sitting.loop.pointer(PointerEvent(tile=sitting.scene.legend[3]))
    drag(drag(sitting, (1, 2), (5, 2)), (2, 2), (3, 2), button="right")
    assert saved(sitting).split("\n")[2] == "#P  PP#"
    assert saved(sitting.press("u u")) == ROOM
    assert saved(drag(sitting.press("f"), (2, 1), (4, 3), (3, 2))).count("P") == 4


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("z right down enter", "########\n#S     #\n#      #\n#    X #\n#      #\n########\n"),
        ("z tab left up enter", "########\n#      #\n# S    #\n#      #\n#     X#\n########\n"),
        ("z home pageup enter", "###\n#S#\n###\n"),
        ("z left left right right enter", ROOM),
        ("z end enter u", ROOM),
        ("z right tab left escape", ROOM),
        ("z right tab left enter u", ROOM),
    ],
)
def test_resizing_keeps_the_border(edit, keys, text):
    assert saved(edit(ROOM).press(keys)) == text


def test_growing_opens_no_way_through_the_rock(edit):
    sitting = edit("#####\n#S#X#\n#####\n").press("z down right enter")
    assert saved(sitting) == "######\n#S#X #\n# #  #\n######\n"


@given(*[st.tuples(st.integers(0, 9), st.integers(0, 9))] * 2)
@settings(max_examples=50)
def test_a_line_of_floor_is_a_shortest_walk(start, end):
    rows = drawing.painted(("#" * 10,) * 10, drawing.line(start, end), " ")
    steps = abs(start[0] - end[0]) + abs(start[1] - end[1])
    assert "".join(rows).count(" ") == steps + 1
    assert Maze(rows).distance(start, end) == steps


def test_par_and_the_route_follow_the_drawing(edit):
    sitting = edit("#######\n#S   X#\n#######\n")
    assert (sitting.status["Par"], sitting.scene.marks) == ("4", {(x, 1) for x in range(1, 6)})
    sitting.press("right right p")
    assert (sitting.status["Par"], sitting.scene.marks) == ("none", frozenset())
    assert sitting.scene.message.startswith("It cannot be won: ")
    sitting.press("left a")
    assert (sitting.status["Par"], sitting.scene.directions) == ("5", (((2, 1), "right"),))
    assert not sitting.press("t").scene.marks


def test_the_route_stays_in_place_when_the_edge_is_rubbed_out(edit):
    sitting = edit("####\n#S X\n").press("up left l end delete home down delete")
    assert sitting.scene.marks == {(1, 1), (2, 1), (3, 1)}


def test_a_file_with_mistakes_opens_with_all_of_them_marked(edit):
    sitting = edit("#######\n#S?S\t!#\n#######\n")
    assert sitting.scene.faults == {(2, 1), (3, 1), (4, 1), (5, 1)}
    assert sitting.scene.message.startswith("Row 2, column 3: unknown mark '?'")
    assert "cannot be played" in sitting.press("enter").scene.message


def test_dots_that_a_new_wall_cuts_off_are_marked(edit):
    sitting = edit("*******\n*C....*\n*******\n", "a.pacmap").press("right right *")
    assert sitting.scene.faults == {(4, 1), (5, 1)}
    assert not sitting.press("u").scene.faults


def test_enter_plays_the_map_and_comes_back(edit, home):
    sitting = edit(ROOM).press("right x enter")
    assert sitting.scene.kind == "match"
    assert sitting.press("right").wait(5).scene.banner == "You won"
    assert sitting.press("q").scene.title == "Editing a.cave (not saved)"
    assert Path("a.cave").read_text() == ROOM


@pytest.mark.parametrize(
    ("keys", "is_saved"), [("q s", True), ("q d", False), ("q enter q s", True)]
)
def test_it_asks_before_it_drops_changes(edit, keys, is_saved):
    sitting = edit(ROOM).press(f"right a {keys}")
    assert sitting.scene.title == "Caverna"
    assert ("A" in Path("a.cave").read_text()) == is_saved


def test_ctrl_c_asks_too_even_while_the_map_is_played(edit):
    sitting = edit(ROOM).press("right a enter")
    for _ in range(2):
        assert not sitting.loop.may_quit()
        assert not sitting.loop.may_quit()
        assert sitting.press("b").scene.kind == "match"
    sitting.loop.may_quit()
    with pytest.raises(KeyboardInterrupt):
        sitting.press("s")
    assert "A" in Path("a.cave").read_text()


def test_it_asks_before_it_replaces_what_another_program_wrote(edit):
    sitting = edit(ROOM).press("right a")
    Path("a.cave").write_text("SX")
    assert saved(sitting) == "SX"
    sitting.press("r")
    assert "A" in Path("a.cave").read_text()


def test_a_save_that_fails_loses_nothing(edit):
    sitting = edit(name=os.path.join("folder", "a.cave")).press("down a")  # noqa: PTH118
    Path("folder").write_text("in the way")
    assert "cannot be written" in sitting.press("q s").scene.message
    assert sitting.press("b").scene.title.endswith("(not saved)")


def test_a_bundled_map_is_edited_as_a_copy_and_becomes_the_menus_map(registry, edit):
    Path("Old.cave").write_text("SX")
    sitting = pick(Sitting.at(registry, "04-first-arrow", menu=True), "Edit a map")
    sitting.press("c ctrl-s c o n enter")
    assert "Not every system allows" in sitting.scene.message
    sitting.press("backspace backspace backspace").loop.key(KeyEvent(key="o", typed="O"))
    assert sitting.press("l d enter").scene.text == ("Old.cave exists.",)
    assert sitting.press("b 2 enter").scene.message == "Saved Old2.cave."
    assert Path("Old.cave").read_text() == "SX"
    assert "Map < Old2.cave >" in sitting.press("q").labels
