"""Loads and checks every map of a tournament before its first match."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from caverna.engine.game import Game
from caverna.game_loading import describe_game
from caverna.maps.levels import locate
from caverna.maps.sets import MapFile
from caverna.support.errors import CavernaError
from caverna.support.shell import as_argument
from caverna.support.textfile import real_path
from caverna.tournament.names import distinct_keys, distinct_names, short_digest

_MOST_ERRORS_SHOWN = 20


@dataclass(frozen=True, kw_only=True)
class TournamentMap:
    """A map, with the game and settings to play on it."""

    key: str
    name: str
    source: str
    content: str
    """A digest of the map alone, whatever it is called and however it was saved."""
    setup: str
    """From `describe_game`, as JSON."""


class TournamentMaps(NamedTuple):
    maps: list[TournamentMap]
    game: Game[Any]
    """On one of the maps. Its kind and settings are those of all."""
    files: list[Path]


def load_maps(
    wanted: Sequence[str | Path | MapFile],
    find: Callable[[str | Path], list[MapFile]],
    load: Callable[[MapFile], Game[Any]],
    warn: Callable[[str], None],
) -> TournamentMaps:
    found = chain.from_iterable([w] if isinstance(w, MapFile) else find(w) for w in wanted)
    files = list({real_path(file.path): file for file in found}.values())
    game, setups = _load_all(files, load, warn)
    names = distinct_names([(file.name, file.path) for file in files])
    contents = [short_digest(setup["format"], setup["rows"]) for setup in setups]
    first_with: dict[str, str] = {}
    for name, content in zip(names, contents, strict=True):
        if first_with.setdefault(content, name) != name:
            warn(f"{name} is the same map as {first_with[content]}, so it counts twice.")
    maps = [
        TournamentMap(
            key=key,
            name=name,
            source=file.name if file.map_set else as_argument(file.path),
            content=content,
            setup=json.dumps(setup | {"map": name}),
        )
        for key, name, file, content, setup in zip(
            distinct_keys(contents), names, files, contents, setups, strict=True
        )
    ]
    return TournamentMaps(maps, game, list(dict.fromkeys(locate(file.path)[0] for file in files)))


def _load_all(
    files: Sequence[MapFile], load: Callable[[MapFile], Game[Any]], warn: Callable[[str], None]
) -> tuple[Game[Any], list[dict[str, Any]]]:
    games: dict[tuple[str, int], Game[Any]] = {}
    setups = []
    errors: dict[str, None] = {}  # a bad setting fails every map in the same words
    for file in files:
        try:
            game = load(file)
        except CavernaError as error:
            errors[str(error)] = None
            continue
        games.setdefault((game.name, game.players), game)
        setups.append(describe_game(game))
        for warning in game.layout.warnings:
            warn(warning)
    if len(errors) > 1:
        shown = "\n".join(list(errors)[:_MOST_ERRORS_SHOWN])
        raise CavernaError(f"{len(errors)} maps cannot be played, among them:\n{shown}")
    if errors:
        raise CavernaError(*errors)
    if len({name for name, _ in games}) > 1:
        kinds = " and ".join(f"{g.layout.name} is for {g.name}" for g in games.values())
        raise CavernaError(f"a tournament plays one game, but {kinds}.")
    if len(games) > 1:
        seats = " and ".join(f"{g.layout.name} has {g.players}" for g in games.values())
        advice = "Play them in separate tournaments."
        raise CavernaError(f"all maps must have the same number of seats, but {seats}. {advice}")
    return next(iter(games.values())), setups
