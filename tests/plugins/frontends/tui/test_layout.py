import re
from dataclasses import replace
from itertools import chain
from random import Random

import pytest
from wcwidth import width

from caverna import MenuItem, Scene, Tile, load_game
from caverna.testing.scenes import ODD, scenes_of
from caverna_tui.panel import menu_width
from tests.plugins.frontends.tui.screens import SIZES, lines, text

FAMILY = "👨\u200d👩\u200d👧"
WALL = Tile(meaning="wall", glyph="#", solid=True)
DOT, YOU = Tile(meaning="dot", glyph="."), Tile(meaning="you", glyph="@", colour="cyan")
ROOM = Scene(grid=((WALL,) * 7, *[(WALL, DOT, YOU, *[DOT] * 3, WALL)] * 5, (WALL,) * 7))


def crowded(words):
    menu = (MenuItem(key="", label=words, detail=words, ticked=True),) * 30
    side = replace(ROOM, title=words, text=(words,))
    page = Scene(title=words, banner=words, message=words, text=(words,), menu=menu, side=side)
    status = {"status": ((words, words),), "gauges": ((words, 2),), "captions": (((6, 0), words),)}
    legend = (Tile(meaning=words, glyph="?", symbol="洞"),) * 3
    match = replace(page, grid=ROOM.grid, legend=legend, hints=((words, words),), **status)
    wide = replace(match, grid=((DOT,) * 22,) * 2, side=None)
    scenes = [replace(page, legend=legend), match, wide]
    return [*scenes, *(replace(scene, menu=()) for scene in scenes)]


@pytest.mark.parametrize("size", [(1, 1), (43, 30), (44, 12), (45, 13), (80, 24), (201, 70)])
@pytest.mark.parametrize("theme", ["ascii", "unicode"])
def test_every_line_is_exactly_as_wide_as_the_window(registry, size, theme):
    games = [load_game(name, registry=registry) for name in ("01-daylight", "classic")]
    played = [list(scenes_of(game))[-1] for game in games]
    for scene in (*ODD.values(), *crowded("洞窟" * 90), *crowded(f"a{FAMILY} " * 60), *played):
        assert list(map(width, text(scene, size, theme).split("\n"))) == [size[0]] * size[1]


def test_a_joined_emoji_is_two_columns_and_is_never_split():
    shown = text(Scene(title=FAMILY * 39, message=FAMILY * 50))
    assert shown.split("\n")[0].count(FAMILY) == 39
    assert shown.count(FAMILY) == shown.count("👨") == 89


@pytest.mark.parametrize("focus", [(0, 0), (50, 50), (99, 99), (99, 0)])
def test_a_large_grid_scrolls_to_keep_its_focus(focus):
    grid = tuple(tuple(YOU if (x, y) == focus else DOT for x in range(100)) for y in range(100))
    assert text(Scene(grid=grid, focus=focus)).count("@") == 1


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("theme", ["ascii", "unicode"])
def test_a_game_with_only_glyphs_fills_the_window(size, theme):
    rows = [row for row in text(ROOM, size, theme).split("\n") if row.strip()]
    assert len(rows) >= 0.8 * size[1] - 3
    if theme == "unicode":
        assert "".join(rows).count("@") == 5
    else:  # as blocks
        assert sum("@@@@" in row for row in rows) >= 5 * 2


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("name", "theme"),
    [("01-daylight", "unicode"), ("01-daylight", "ascii"), ("classic", "unicode")],
)
def test_the_bundled_games_fill_the_window(registry, name, theme, size):
    game = load_game(name, registry=registry)
    shown = text(replace(game.scene(game.start()), status=(), gauges=(), legend=()), size, theme)
    rows = [row.strip() for row in shown.split("\n") if row.strip()]
    assert len(rows) >= 0.7 * size[1]
    assert max(map(len, rows)) >= 0.45 * size[0]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("grid", [(), ROOM.grid])
def test_every_part_of_a_scene_is_shown(size, grid):
    scene = Scene(
        grid=grid,
        text=("Take the arrow.",),
        menu=(MenuItem(key="1", label="Daylight", detail="par 21", ticked=True),),
        side=Scene(title="Explored", grid=((Tile(meaning="gem", glyph="$"),),)),
        gauges=(("Air", 0.5),),
    )
    shown = text(scene, size, "ascii")
    assert shown.isascii()
    for part in (r"Take the arrow\.", r"\* Daylight +par 21", "Explored", r"\$", r"Air +=+\.+"):
        assert re.search(part, shown), part


def test_long_names_of_both_sides_stay_whole(registry):
    game = load_game("classic", registry=registry)
    names = ("Blue", "a_rather_long_name_v2"), ("Red", "another_long_name_v17")
    shown = text(replace(game.scene(game.start()), status=names))
    assert all(name in shown for _, name in names)


def test_a_caption_is_written_over_its_cell():
    plain, captioned = (text(replace(ROOM, captions=c)) for c in ((), (((4, 3), "200"),)))
    assert "200" not in plain
    y, row = next((y, row) for y, row in enumerate(captioned.split("\n")) if "200" in row)
    assert "." in "".join(r[row.index("200") :][:3] for r in plain.split("\n")[y : y + 3])


def test_the_selected_item_of_a_long_menu_is_in_view():
    menu = tuple(MenuItem(key="", label=f"item {n}", selected=n == 70) for n in range(99))
    assert re.search(r"(?s)▲.*> +item 70.*▼", text(Scene(menu=menu)))


def test_the_board_stays_put_whatever_comes_and_goes_beside_it():
    def board(scene):
        return [(y, row.index("@")) for y, row in enumerate(text(scene).split("\n")) if "@" in row]

    busy = replace(ROOM, text=("A note.",), side=Scene(title="Map"), message="News.")
    assert board(busy) == board(ROOM)
    assert lines(busy) != lines(ROOM)


@pytest.mark.parametrize("size", SIZES)
def test_the_side_map_keeps_its_place_and_its_scale(size):
    def frame(scene, across):
        grid = ((Tile(meaning="gold", glyph="$", solid=True), *[DOT] * across),)
        shown = text(replace(scene, side=Scene(title="Explored", grid=grid)), size, "ascii")
        return [found.start() for found in re.finditer(r"\+", shown)], shown.count("$")

    busy = replace(ROOM, status=(("Way", "left"),) * 3, text=("A note.",), legend=(DOT, YOU))
    assert frame(ROOM, 1) == frame(ROOM, 15)
    assert frame(ROOM, 1)[0] == frame(busy, 1)[0] != []


def test_a_wide_grid_is_shown_whole_with_its_words_under_it():
    menu = (MenuItem(key="r", label="Restart"),)
    scene = Scene(grid=((WALL, *[DOT] * 36, WALL),) * 16, status=(("Red", "duo"),), legend=(DOT,))
    assert re.search(r"(?s)(##(\. ){36}## *\n *){16}Red +duo.*\. +dot", text(scene, theme="ascii"))
    assert "Restart" in text(replace(scene, menu=menu))


def test_any_tiles_in_any_window_give_whole_lines():
    rng = Random(0)

    def tile():
        return Tile(
            meaning=rng.choice(["a", "a rather long meaning of a tile", "洞窟"]),
            glyph=rng.choice(" .#1+"),
            symbol=rng.choice(["", "██", "[]", "洞", FAMILY]),
            sprite=rng.choice([(), ("▟洞▙", f"{FAMILY}ab"), ("洞洞", "    ")]),
            pictures=rng.choice(["", "#", "### ### ###", "#### " * 4, "####### " * 7]),
            colour=rng.choice(["default", "grey", "red"]),
            solid=rng.random() < 0.4,
            texture=rng.choice(["block", "rock", "maze"]),
            unseen=rng.random() < 0.1,
        )

    for _ in range(120):
        tiles = [tile() for _ in range(4)]
        across, down = rng.randint(1, 30), rng.randint(1, 14)
        grid = tuple(tuple(rng.choices(tiles, k=across)) for _ in range(down))
        focus, *marks = [(rng.randrange(across), rng.randrange(down)) for _ in range(9)]
        board = Scene(grid=grid, focus=focus, marks=frozenset(marks), light=rng.choice([0, 3]))
        scene = replace(board, legend=tuple(tiles), side=rng.choice([None, board]), banner="3")
        scene = rng.choice([scene, scene, replace(scene, grid=())])
        size = rng.randint(44, 130), rng.randint(12, 45)
        shown = text(scene, size, rng.choice(["unicode", "ascii"]), rng.choice([1, 8]))
        assert list(map(width, shown.split("\n"))) == [size[0]] * size[1]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("banner", ["Ready!", "3"])
def test_before_play_starts_nothing_hides_the_maze(registry, banner, size):
    game = load_game("classic", registry=registry)
    scene = replace(game.scene(game.start()), status=(), gauges=(), legend=())
    plain, ready = lines(scene, size)[1:], lines(replace(scene, banner=banner), size)[1:]
    pairs = zip(chain(*plain), chain(*ready), strict=True)
    covered = [before[0] for before, after in pairs if before != after]
    assert set(covered) <= {" "}
    assert covered or banner != "3"


def test_a_detail_does_not_widen_a_menu_beyond_its_longest_row():
    long = MenuItem(key="m", label="m" * 40)
    short = MenuItem(key="c", label="Continue", detail="d" * 20)
    assert menu_width(Scene(menu=(long, short))) == menu_width(Scene(menu=(long,)))
