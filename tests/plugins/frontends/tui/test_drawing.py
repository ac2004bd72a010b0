"""Light, legends and colours."""

import re
from dataclasses import replace
from itertools import combinations, product

import pyte
import pytest

from caverna import Scene, Tile, load_game, parse_game
from caverna.testing.scenes import scenes_of
from caverna_tui.board import draw_board, fit
from caverna_tui.escapes import changes
from caverna_tui.legend import draw_legend
from tests.plugins.frontends.tui.screens import SIZES, lines, pen, text
from tests.terminal import Terminal


def start(registry, name):
    game = load_game(name, registry=registry)
    return game.scene(game.start())


def shape(block):
    return ["".join(char[0] for char in line) for line in block]


def test_light_falls_off_with_distance(registry):
    game = parse_game("S", game="cave", registry=registry)
    scene = game.scene(game.start())
    board = draw_board(scene, fit(pen("unicode", 24), scene, 108, 54), 108, 54)

    def brightness(column):
        chars = [char for line in board[24:30] for char in line[12 * column :][:12]]
        return sum(int(channel) for char in chars for channel in char[1].split(";")[-3:])

    assert brightness(5) > brightness(6) > brightness(7) > brightness(8)
    assert brightness(5) > 1.5 * brightness(8)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("theme", ["ascii", "unicode"])
@pytest.mark.parametrize("name", ["01-daylight", "classic"])
def test_without_colour_no_two_things_look_alike(registry, name, size, theme):
    scene = start(registry, name)
    scale = fit(pen(theme, 1), scene, size[0] - 25, size[1] - 3)
    floor = next(tile for row in scene.grid for tile in row if tile.glyph == " ")

    def drawn(tile):
        grid = ((floor,) * 3, (floor, tile, floor), (floor,) * 3)
        return shape(draw_board(Scene(grid=grid), scale, 99, 99))

    for one, other in combinations((*scene.legend, floor), 2):
        assert drawn(one) != drawn(other), (one.meaning, other.meaning)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("theme", ["ascii", "unicode"])
def test_the_legend_draws_a_tile_as_the_board_does(registry, size, theme):
    scene = start(registry, "01-daylight")
    scale = fit(pen(theme, 1), scene, size[0] - 25, size[1] - 3)
    board, side = shape(draw_board(scene, scale, *size)), scale.size
    caver = [row[4 * side : 5 * side] for row in board[2 * side :][: side // 2]]
    assert [row[:side] for row in shape(draw_legend(scene.legend[:1], scale, 40, 20))] == caver
    assert text(scene, size, theme, 1).count(max(caver, key=lambda row: len(row.strip()))) >= 2


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("bits", [1, 24])
def test_marks_show_and_are_explained(registry, size, bits):
    scene = start(registry, "classic")
    assert "AI's" not in text(scene, size, bits=bits)
    for cell in [(1, 1), (13, 7)]:  # a dot, and bare floor
        marked = replace(scene, marks=frozenset([cell]))
        assert "AI's" in text(marked, size, bits=bits)
        assert (
            lines(replace(marked, legend=()), size, bits=bits)[:30]
            != lines(replace(scene, legend=()), size, bits=bits)[:30]
        )


@pytest.mark.parametrize("name", ["04-first-arrow", "yard"])
def test_sending_only_the_changes_gives_the_same_screen(registry, name):
    scenes = list(scenes_of(load_game(name, registry=registry)))[1:6]
    scenes += [replace(scenes[-1], message=words) for words in ("洞窟洞窟", "a洞窟b洞", "ab")]
    by_changes, at_once, shown = pyte.Screen(80, 24), pyte.Screen(80, 24), []
    for scene in scenes:
        pyte.Stream(by_changes).feed(changes(shown, shown := lines(scene)))
    pyte.Stream(at_once).feed(changes([], shown))
    assert by_changes.display == at_once.display
    assert changes(shown, shown) == ""
    for y in range(24):
        for one, other in zip(
            by_changes.buffer[y].values(), at_once.buffer[y].values(), strict=True
        ):
            assert one.bg == other.bg
            assert one.data == " " or one == other


@pytest.mark.parametrize(
    ("env", "used", "unused"),
    [
        ({"COLORTERM": "truecolor"}, "38;2;", "38;5;"),
        ({"COLORTERM": ""}, "38;5;", "38;2;"),
        ({"COLORTERM": "", "TERM": "linux"}, "1;36m", "[34]8;"),
        ({"COLORTERM": "truecolor", "NO_COLOR": "1"}, "░", r"[\[;](3[0-8]|4\d|9\d)(;[\d;]*)?m"),
    ],
)
def test_it_uses_the_colours_that_the_terminal_has(env, used, unused):
    with Terminal("play", "01-daylight", env=env) as terminal:
        terminal.wait_for("help")
        assert used in terminal.output
        assert not re.search(unused, terminal.output)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("bits", [1, 24])
def test_each_bot_shows_its_letter(registry, size, bits):
    scene = Scene(grid=start(registry, "capture/1-yard").grid)
    assert sorted(re.findall("[a-zA-Z]", text(scene, size, bits=bits))) == list("abxy")


@pytest.mark.parametrize("size", SIZES)
def test_a_ghost_shows_the_number_that_messages_call_it_by(registry, size):
    assert re.findall(r"\d", text(Scene(grid=start(registry, "classic").grid), size))[0] == "1"


@pytest.mark.parametrize("name", ["classic", "capture/1-yard", "01-daylight"])
def test_a_legend_shows_each_label_whole_or_not_at_all(registry, name):
    scene = start(registry, name)
    for width, height, size in product((22, 31, 40, 78), (1, 2, 3, 7, 20), (2, 3, 4, 8)):
        scale = fit(pen("unicode", 24), scene, 0, 0)._replace(size=size)
        shown = " ".join(shape(draw_legend(scene.legend, scale, width, height)))
        assert "..." not in shown
        kinds = re.findall("chase|ambush|random|home|edible |eaten|waiting", shown)
        assert name != "classic" or shown.count("ghost") == len(kinds)


def test_figures_side_by_side_have_a_gap_between_them():
    wall = Tile(meaning="wall", glyph="#", solid=True, texture="maze")
    box = Tile(meaning="box", glyph="$", pictures="###### " * 6, colour="red")
    scene = Scene(grid=((wall,) * 4, (wall, box, box, wall), (wall,) * 4))
    board = draw_board(scene, fit(pen("unicode", 1), scene, 16, 6), 16, 6)
    assert re.search("█+ █+", shape(board)[2])
