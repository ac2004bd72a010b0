import re

import pytest

import caverna_cave
import caverna_generate
from caverna import CavernaError, Registry, hookimpl, load_game
from caverna_generate import MapGenerator
from caverna_generate.series import Series
from tests.command import caverna, refusal


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_maps_are_saved_named_and_load(tmp_path, registry):
    out = tmp_path / "new" / "caves"
    done = caverna("generate", "cave", "--seed", 3, "--size", "15x9", "--count", 3, "--out", out)
    names = ["cavern-3-01.cave", "rooms-3-02.cave", "maze-3-03.cave"]
    assert done.stdout.splitlines() == [str(out / name) for name in names]
    assert sorted(contents(out)) == sorted(names)
    assert {load_game(out / name, registry=registry).layout.width for name in names} == {15}


def test_a_fresh_seed_is_told_and_gives_the_same_map_again():
    first = caverna("generate", "pacman")
    seed = re.fullmatch(r"seed (\d+)\n", first.stderr)[1]
    assert caverna("generate", "pacman", "--seed", seed).stdout == first.stdout


def test_a_larger_count_adds_maps_and_leaves_the_others(tmp_path, registry):
    series = Series(registry, "cave", seed=1)
    (first,) = series.save(tmp_path, 1)
    first.write_bytes(windows := first.read_bytes().replace(b"\n", b"\r\n"))
    assert len(list(series.save(tmp_path, 3))) == len(contents(tmp_path)) == 3
    assert first.read_bytes() == windows


def test_an_edited_map_is_never_overwritten_and_nothing_else_is_written(tmp_path):
    (tmp_path / "maze-1-02.cave").write_text("my own work")
    message = refusal("generate", "cave", "--seed", 1, "--count", 3, "--out", tmp_path)
    assert "maze-1-02.cave: a different file has this name" in message
    assert contents(tmp_path) == {"maze-1-02.cave": "my own work"}


@pytest.mark.unix
def test_a_link_to_nothing_is_not_written_through(tmp_path, registry):
    series = Series(registry, "cave", seed=1)
    (tmp_path / series.file_name(1)).symlink_to(tmp_path / "elsewhere")
    with pytest.raises(CavernaError, match="a different file has this name"):
        list(series.save(tmp_path, 1))


def test_out_must_not_be_a_file(tmp_path, registry):
    (file := tmp_path / "notes").write_text("keep")
    with pytest.raises(CavernaError, match="--out needs a folder"):
        list(Series(registry, "cave", seed=1).save(file, 1))


def test_a_size_must_be_two_numbers():
    assert "'31' is not WIDTHxHEIGHT" in refusal("generate", "cave", "--size", "31")


@pytest.mark.parametrize(
    ("game", "wishes", "cause"),
    [
        ("cav", {}, "Did you mean 'cave'"),
        ("cave", {"size": (10, 7)}, "from 11x7 to 2000x2000"),
        ("pacman", {"size": (201, 20)}, "from 13x12 to 200x200"),
        ("cave", {"style": "igloo"}, "Choose from: maze, cavern, rooms"),
        ("cave", {"difficulty": "esay"}, "Choose from: no-kills, one-kill, easy"),
        ("cave", {"difficulty": "easy", "solvable": False}, "has no difficulty"),
        ("pacman", {"difficulty": "easy"}, "no difficulty 'easy'. Leave it out"),
        ("cave", {"size": 15}, "must be a width and a height"),
        ("pacman", {"solvable": False}, "draws no unsolvable maps"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_the_reason(game, wishes, cause, registry):
    with pytest.raises(CavernaError, match=cause):
        Series(registry, game, seed=1, **wishes)


def only_generator(rows):
    class Drawn(MapGenerator):
        name = "cave"

        def draw(self, request):
            return rows

    class Plugin:
        caverna_hookspecs = staticmethod(caverna_generate.caverna_hookspecs)

        @hookimpl
        def caverna_map_generators(self):
            return [Drawn]

    return Registry({"cave": caverna_cave, "mine": Plugin()}, installed=False)


def test_a_plugin_can_offer_a_generator():
    series = Series(only_generator(["####", "#SX#", "####"]), "cave", seed=4)
    assert series.file_name(1) == "map-4-01.cave"
    assert series.text(1) == "; Map 1 of seed 4.\n####\n#SX#\n####\n"


def test_a_faulty_map_from_a_plugin_is_blamed_on_its_generator():
    series = Series(only_generator(["####", "#SS#", "####"]), "cave", seed=4)
    with pytest.raises(CavernaError, match=r"generator drew a faulty map\. map-4-01\.cave:3:3"):
        series.text(1)
