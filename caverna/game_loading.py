"""Puts a game together from a map, settings and the installed plugins."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from caverna.engine.game import Game
from caverna.engine.layout import Layout
from caverna.maps.detection import Candidate, best_fit, candidates, read_lines
from caverna.maps.levels import level_lines, locate
from caverna.maps.reader import map_lines, read_layout
from caverna.maps.sets import MapFile, bundled_maps, find_map
from caverna.maps.settings import resolve_settings
from caverna.plugin.registry import Registry
from caverna.support.errors import CavernaError


def load_game(
    map: str | Path | MapFile,
    *,
    game: str | None = None,
    settings: Mapping[str, object] | None = None,
    config: Path | None = None,
    registry: Registry | None = None,
) -> Game[Any]:
    """The game on a map file or a bundled map. `settings` win over the `config` file."""
    registry = registry or Registry()
    kind, layout = read_map(find_map(map, registry.map_sets), game, registry)
    return kind(layout, resolve_settings(kind.options, settings, config=config))


def parse_game(
    text: str,
    *,
    game: str | None = None,
    settings: Mapping[str, object] | None = None,
    config: Path | None = None,
    registry: Registry | None = None,
) -> Game[Any]:
    """The game on a map drawn in a string, which is read just as a file would be."""
    kind, layout = _parse(text, _candidates(registry or Registry(), game, ""), "map")
    return kind(layout, resolve_settings(kind.options, settings, config=config))


def read_map(file: MapFile, game: str | None, registry: Registry) -> tuple[type[Game[Any]], Layout]:
    game = game or (file.map_set.game if file.map_set else None)
    path, level = locate(file.path)
    choices = _candidates(registry, game, path.suffix)
    lines = read_lines(path, choices)
    kind, map_format = best_fit(lines, choices, str(path))
    lines = level_lines(lines, map_format, path, level)
    return kind, read_layout(lines, map_format, name=file.name, source=str(path))


def default_map(game: type[Game[Any]], registry: Registry) -> MapFile:
    maps = bundled_maps(each for each in registry.map_sets if each.game == game.name)
    if not maps:
        raise CavernaError(f"no maps for {game.name} are installed. Name a map file.")
    return next((file for file in maps if file.name == game.default_map), maps[0])


def describe_game(game: Game[Any]) -> dict[str, Any]:
    """JSON data from which `rebuild_game` makes the same game, in any process, with no files."""
    return {
        "game": game.name,
        "rules": game.rules_version,
        "map": game.layout.name,
        "format": game.layout.format.extension,
        "rows": list(game.layout.rows),
        "settings": {each.name: each.show(game.settings[each.name]) for each in game.options},
    }


def rebuild_game(description: Mapping[str, Any], registry: Registry) -> Game[Any]:
    name, rules = description["game"], description["rules"]
    choices = _candidates(registry, name, description["format"])
    kind, layout = _parse("\n".join(description["rows"]), choices, description["map"])
    if rules != kind.rules_version:
        installed = kind.rules_version
        raise CavernaError(f"it needs {name} rules version {rules}, and {installed} is installed.")
    return kind(
        layout, resolve_settings(kind.options, stored_settings(kind, description["settings"]))
    )


def stored_settings(game: type[Game[Any]], stored: Mapping[str, str]) -> dict[str, str]:
    """A stored match's settings, with the old rule for each option that was added since."""
    old_rules = {each.name: each.before_it_existed for each in game.options}
    return {name: text for name, text in old_rules.items() if text is not None} | dict(stored)


def _candidates(registry: Registry, game: str | None, extension: str) -> list[Candidate]:
    return candidates([registry.games[game]] if game else registry.games, extension)


def _parse(text: str, choices: list[Candidate], name: str) -> tuple[type[Game[Any]], Layout]:
    lines = map_lines(text)
    kind, map_format = best_fit(lines, choices, "<map>")
    return kind, read_layout(lines, map_format, name=name, source="<map>")
