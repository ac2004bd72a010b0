"""What the mouse points at, and the signs that are written over a board."""

from dataclasses import replace

import pytest

from caverna import KeyEvent, MenuItem, PointerEvent, Scene, Tile
from caverna_tui.pointing import locate, steady_focus
from tests.plugins.frontends.tui.screens import SIZES, lines, text
from tests.terminal import Terminal

FLOOR, GEM = Tile(meaning="floor", glyph=" "), Tile(meaning="gem", glyph="$")


def board(side, gem):
    grid = tuple(tuple(GEM if (x, y) == gem else FLOOR for x in range(side)) for y in range(side))
    return Scene(grid=grid, focus=gem, origin=(-3, 10))


def at(scene, words, size=(80, 24)):
    rows = text(scene, size).split("\n")
    position = next((row.index(words), y) for y, row in enumerate(rows) if words in row)
    return locate(lines(scene, size), PointerEvent(position=position))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("side", "gem"), [(5, (0, 0)), (9, (8, 3)), (300, (200, 299))])
def test_a_cell_of_the_map(size, side, gem):
    assert at(board(side, gem), "$", size).cell == (gem[0] - 3, gem[1] + 10)


def test_a_cell_of_the_side_map():
    scene = Scene(grid=((FLOOR,),), side=board(5, (4, 2)))
    assert at(scene, "$", (200, 60)).cell == (1, 12)


@pytest.mark.parametrize("grid", [(), ((FLOOR,) * 5,) * 5, ((FLOOR,) * 38,) * 15])
def test_a_row_of_a_menu_that_has_scrolled(grid):
    menu = tuple(MenuItem(key="", label=f"item {n}", selected=n == 70) for n in range(99))
    found = at(Scene(grid=grid, menu=menu), "item 72")
    assert (found.row, found.cell) == (72, None)


def test_the_legend_and_the_hints():
    hints = ("esc", "menu"), ("up down", "choose")
    scene = replace(board(5, (0, 0)), legend=(FLOOR, GEM), hints=hints)
    assert at(scene, "gem").tile is GEM
    assert at(scene, "menu") == KeyEvent(key="escape")
    assert isinstance(at(scene, "choose"), PointerEvent)
    assert locate(lines(scene), PointerEvent(position=(500, 2))).cell is None


def test_the_board_stays_still_until_the_cursor_nears_its_edge():
    scene = board(300, (100, 100))
    assert steady_focus(lines(scene), replace(scene, focus=(105, 96))) == (100, 100)
    assert steady_focus(lines(scene), replace(scene, focus=(105, 110))) == (100, 110)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("side", [5, 100])
@pytest.mark.parametrize("theme", ["ascii", "unicode"])
@pytest.mark.parametrize("cell", [(1, 1), (2, 2)])
def test_each_sign_shows_without_colour(size, side, theme, cell):
    signs = [{}, {"cursor": cell}, {"faults": frozenset([cell])}]
    signs += [{"directions": ((cell, way),)} for way in ("up", "left")]
    scenes = [replace(board(side, (1, 1)), **sign) for sign in signs]
    assert len({tuple(map(tuple, lines(each, size, theme, 1))) for each in scenes}) == len(signs)


def test_the_mouse_is_left_alone_under_a_renderer_that_cannot_use_it():
    with Terminal("play", "01-daylight", "--renderer", "text") as terminal:
        terminal.wait_for("Quiver")
        terminal.press("ctrl-c")
        terminal.wait_for_exit()
        assert "?1002" not in terminal.output


def test_a_click_on_the_board_travels_there():
    with Terminal("play", "04-first-arrow") as terminal:
        x, y = terminal.find("/█\\")
        terminal.click((x + 8, y))
        terminal.wait_for(r"Quiver +1(?s:.*)Turns +2")
        terminal.click(terminal.find("q quit"))
        assert terminal.wait_for_exit() == 0
        assert terminal.is_as_found()
