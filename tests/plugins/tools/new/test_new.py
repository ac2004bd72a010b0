"""Installing and playing what `caverna new` writes is in tests/system."""

import runpy
import tomllib

import pytest

from caverna import Registry
from caverna.game_loading import default_map, load_game
from tests.command import caverna, refusal


@pytest.mark.parametrize("kind", ["controller", "renderer", "game"])
def test_the_entry_point_names_the_package_that_was_written(tmp_path, kind):
    caverna("new", kind, "my-thing", cwd=tmp_path)
    folder = tmp_path / "my-thing"
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    assert project["entry-points"] == {"caverna": {"my-thing": "caverna_my_thing"}}
    source = (folder / "src/caverna_my_thing/__init__.py").read_text(encoding="utf-8")
    assert f"MyThing{kind.title()}" in compile(source, "", "exec").co_names


@pytest.mark.parametrize(
    ("kind", "name", "message"),
    [
        ("game", "../up", "cannot name a plugin"),
        ("game", "9lives", "cannot name a plugin"),
        ("controller", "greedy", "already uses the name"),
        ("renderer", "maps", "already uses the name"),
        ("game", "lessons", "already uses the name"),
        ("game", "lay", "already uses the name"),
        ("game", "mine", "already exists"),
    ],
)
def test_a_name_that_would_not_work_is_refused_and_nothing_is_touched(
    tmp_path, kind, name, message
):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/README.md").write_text("precious")
    assert message in refusal("new", kind, name, cwd=tmp_path)
    assert [path.read_text() for path in tmp_path.rglob("*.*")] == ["precious"]


def test_a_game_for_two_starts_from_trails(tmp_path):
    caverna("new", "game", "duel", "--players", 2, cwd=tmp_path)
    source = (tmp_path / "duel/src/caverna_duel/__init__.py").read_text(encoding="utf-8")
    assert "DuelGame" in compile(source, "", "exec").co_names
    assert "def step_all" in source


def scaffolded(kind, folder):
    caverna("new", kind, "mine", cwd=folder)
    return runpy.run_path(folder / "mine/src/caverna_mine/__init__.py")[f"Mine{kind.title()}"]


@pytest.mark.parametrize("game", Registry().games.names)
def test_the_new_agent_plays_every_bundled_game(arena, registry, tmp_path, game):
    small = load_game(default_map(registry.games[game], registry), registry=registry)
    result = arena.play(small, scaffolded("controller", tmp_path), max_turns=60)
    assert result.outcome not in ("forfeit", "resigned")


def test_the_new_agent_survives_a_draw(arena, tmp_path):
    agent = scaffolded("controller", tmp_path)
    assert (
        arena.play("#.a      x.#\n#.b      y.#", agent, settings={"rounds": 1}).outcome == "drawn"
    )


def test_the_new_renderer_draws_every_bundled_game(arena, tmp_path):
    arena.check_renderer(scaffolded("renderer", tmp_path))
