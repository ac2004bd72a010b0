import pickle
import tracemalloc
from copy import deepcopy
from random import Random

import pytest

from caverna import Match, parse_game
from caverna_cave import Cave


def frames(game, actions):
    """The caver's row in each frame of the last action, and in the scene after it."""
    match = Match(game)
    for action in actions.split():
        before, step = match.state, match.play(action)
    scenes = [frame.scene for frame in game.animation(before, step)] + [game.scene(step.state)]
    return [scene.grid[4][4:] for scene in scenes]


def glyphs(rows):
    return ["".join(tile.glyph for tile in row) for row in rows]


def test_a_kill_looks_different_from_a_miss(registry):
    kill, miss = (
        frames(parse_game(text, game="cave", registry=registry), "right shoot-right")
        for text in ("SA P", "SA #")
    )
    assert glyphs(kill) == ["@-P##", "@ *##", "@  ##"]
    assert glyphs(miss) == ["@-###", "@ *##", "@ ###"]
    assert kill[1][2].pictures != miss[1][2].pictures


def test_a_shot_that_leaves_the_window_shows_no_hit(registry):
    rows = glyphs(
        frames(parse_game("SA      P", game="cave", registry=registry), "right shoot-right")
    )
    assert rows == ["@-  .", "@ - .", "@  -.", "@   -", "@   ."]


def test_a_death_shows_the_monster_and_an_agents_view_does_not_change(registry):
    game = parse_game("SP", game="cave", registry=registry)
    rows = frames(game, "right")
    assert len(rows) > 2
    assert {row[0].meaning for row in rows} == {"monster"}
    assert game.view(game.step(game.start(), "right", Random()).state).rows[4][4] == "@"


def test_the_glyphs_that_number_gymnasiums_tiles_never_change():
    assert "".join(sorted({tile.glyph for tile in Cave.tiles})) == " #*-.@APX|"


@pytest.mark.parametrize("copy", [deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_of_the_game_shows_the_same(registry, copy):
    game = parse_game("SA  PX", game="cave", settings={"sight": "full"}, registry=registry)
    assert copy(game).scene(game.start()) == game.scene(game.start())


def test_a_crowded_cave_is_loaded_without_a_set_of_its_objects(registry):
    game = parse_game("\n".join(["S" + "AP" * 150, *["XAP" * 100] * 300]), registry=registry)
    tracemalloc.start()
    again = Cave(game.layout, game.settings)
    Match(again, fog=True).observe()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * 300 * 300
