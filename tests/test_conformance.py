"""Every installed game, agent and renderer passes the checks that authors are given."""

import pytest

from caverna import InteractiveController, Registry, find_maps, load_game

INSTALLED = Registry()
AGENTS = [c.name for c in INSTALLED.controllers if not issubclass(c, InteractiveController)]
SLOW = ("astar", "lookahead")


def test_no_bundled_plugin_fails_to_load():
    assert INSTALLED.failures == []
    assert {"cave", "pacman"} <= set(INSTALLED.games.names)


@pytest.mark.parametrize("name", INSTALLED.map_sets.names)
def test_game_conforms_on_map_set(arena, name):
    files = find_maps(name, INSTALLED.map_sets)
    games = [load_game(file, registry=INSTALLED) for file in (files[0], files[-1])]
    arena.check_game(games[0].name, games)


@pytest.mark.system
@pytest.mark.parametrize("name", INSTALLED.games.names)
def test_game_conforms_with_every_choice(arena, name):
    [map_set, *_] = [each for each in INSTALLED.map_sets if each.game == name]
    path = min(map_set.paths, key=lambda path: path.stat().st_size)
    for option in INSTALLED.games[name].options:
        for choice in set(getattr(option, "choices", ())) - {option.default}:
            game = load_game(path, settings={option.name: choice}, registry=INSTALLED)
            arena.check_game(name, [game])
    arena.check_game(name)


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.system] * (name in SLOW)) for name in AGENTS]
)
def test_agent_conforms(arena, name, monkeypatch):
    monkeypatch.setattr("caverna_mcts.MonteCarlo.steps", 10)
    arena.check_controller(name)


@pytest.mark.parametrize("name", ["random", "mcts"])
def test_an_agent_for_any_game_conforms_in_every_seat(arena, name, monkeypatch):
    monkeypatch.setattr("caverna_mcts.MonteCarlo.steps", 10)
    arena.check_controller(name, [load_game(each) for each in ("capture/1-yard", "trails/1-open")])


# The web renderer draws into a tab, so its own tests run this check with one open. The full screen
# needs a pseudo-terminal.
@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.unix] * (name == "tui"))
        for name in INSTALLED.renderers.names
        if name != "web"
    ],
)
def test_renderer_draws_every_game(arena, name):
    arena.check_renderer(name)
