"""A file of many levels, as Sokoban collections are written."""

from types import SimpleNamespace

import pytest

from caverna import CavernaError, MapFormat, MapSet, Registry, find_maps, hookimpl, load_game
from caverna.game_loading import describe_game, rebuild_game
from caverna.maps.sets import next_map
from caverna_cave import Cave

COLLECTION = """\
Three small caves,
for beginners.

; 1
#####
#S X#
#####
Title: First

; 2
  ####
  #SX#
Title: Second
#####
#S?X#
"""


class Levels(Cave):
    name = "levels"
    formats = (
        MapFormat(extension=".lev", marks=Cave.formats[0].marks, level_separator=r"|;.*|\w+:.*"),
    )


@pytest.fixture
def registry(save):
    bundled = MapSet(name="set", game="levels", paths=(save(COLLECTION, "small.lev"),))
    plugin = SimpleNamespace(
        caverna_games=hookimpl(lambda: [Levels]), caverna_map_sets=hookimpl(lambda: [bundled])
    )
    return Registry({"levels": plugin})


@pytest.mark.parametrize("name", ["small.lev", ""])
def test_a_file_or_its_folder_gives_each_level(registry, tmp_path, name):
    maps = find_maps(tmp_path / name, registry.map_sets, games=registry.games)
    assert [each.name for each in maps] == ["small#1.lev", "small#2.lev", "small#3.lev"]
    assert load_game(maps[0], registry=registry).layout.rows == ("#####", "#S X#", "#####")
    assert load_game(str(maps[1].path), registry=registry).layout.rows == ("####", "#SX#")
    assert next_map(maps[0], registry.games) == maps[1]


def test_a_plugins_set_gives_each_level_and_a_level_replays(registry):
    assert list(registry.map_sets["set"].maps) == ["set/small#1", "set/small#2", "set/small#3"]
    game = load_game("small#2", registry=registry)
    assert rebuild_game(describe_game(game), registry).layout.rows == ("####", "#SX#")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("small#3.lev", "small.lev:15:3: unknown mark"),
        ("small#4.lev", "no level 4: it holds 3"),
        ("small#0.lev", "no level 0"),
        ("small.lev", "holds 3 levels. Name one, such as .*small#1.lev"),
    ],
)
def test_errors_name_the_place_in_the_whole_file(registry, tmp_path, name, message):
    with pytest.raises(CavernaError, match=message):
        load_game(tmp_path / name, registry=registry)
