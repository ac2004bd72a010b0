"""Where an environment's maps come from: files, which are loaded once, or a function."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from random import Random
from typing import Any, Self

from caverna import CavernaError, Game, Registry, did_you_mean, find_maps, load_game, parse_game

Maps = str | Path | Iterable[str | Path] | Callable[[Random], str | Game[Any]]

_LEVEL = re.compile(r"#[0-9]+(?=(\.\w+)?$)")
_LONGEST_FILE = 20_000_000  # more bytes than any map that can be loaded


@cache
def plugins() -> Registry:
    """The installed plugins, which all the environments of a process share."""
    return Registry()


class MapList:
    """A fixed list of maps. Games are pure rules, so environments can share them."""

    def __init__(self, games: list[Game[Any]]) -> None:
        self.games = games
        self.names = tuple(each.layout.name for each in games)

    def game(self, index: int, seed: int) -> Game[Any]:
        """The game for an episode that drew this index and this seed."""
        return self.games[index]

    def index(self, name: object) -> int:
        if name not in self.names:
            advice = did_you_mean(str(name), self.names) or " `map_names` lists them."
            raise CavernaError(f"{name!r} is not among this environment's maps.{advice}")
        return self.names.index(name)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"games": [pack(each) for each in self.games]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, games=[unpack(each) for each in state["games"]])


class MapFunction(MapList):
    """A new map for each episode. `games` holds one sample, from which the spaces are made."""

    def __init__(
        self, draw: Callable[[Random], object], game: str, arguments: dict[str, Any]
    ) -> None:
        self._draw, self._game_name, self._arguments = draw, game, arguments
        self.games, self.names = [self.game(0, 0)], ()

    def game(self, index: int, seed: int) -> Game[Any]:
        drawn, name = self._draw(Random(seed)), self._game_name
        if isinstance(drawn, str):
            return parse_game(drawn, game=name, registry=plugins(), **self._arguments)
        if isinstance(drawn, Game) and drawn.name == name:
            return drawn
        raise CavernaError(
            f"the `maps` function returned a value of type {type(drawn).__name__}. "
            f"It must return the text of a map, or a {name} game."
        )


def load_maps(
    game: str, maps: Maps, settings: Mapping[str, object], config: Path | None
) -> MapList:
    kind = plugins().games[game]
    if callable(maps):
        return MapFunction(maps, kind.name, {"settings": dict(settings), "config": config})
    names = list(maps) if isinstance(maps, Iterable) and not isinstance(maps, str) else [maps]
    for name in names:
        if not isinstance(name, str | Path):
            raise CavernaError(
                f"maps has a value of type {type(name).__name__}, but takes a name or a path, "
                "a list of those, or a function that returns a map."
            )
    loaded = _loaded_for((kind.name, *names, repr(settings), config))
    if not loaded.games or loaded.contents != {path: _peek(path) for path in loaded.contents}:
        files = _find(kind, names)
        paths = [*names, *(file.path for file in files), *([config] if config else [])]
        # The level `micro#3.sok` lies in the file `micro.sok`.
        watched = {*map(str, paths), *(_LEVEL.sub("", str(path)) for path in paths)}
        contents = {path: _peek(path) for path in watched}
        loaded.games = [
            load_game(file, game=kind.name, settings=settings, config=config, registry=plugins())
            for file in files
        ]
        loaded.contents = contents
    return MapList(loaded.games)


def _find(kind: type[Game[Any]], names: list[Any]) -> list[Any]:
    files = [file for name in names for file in find_maps(name, plugins().map_sets, games=[kind])]
    if not files:
        raise CavernaError("maps is empty. Name a map, a map set or a folder.")
    for file in files:
        if file.map_set and file.map_set.game != kind.name:
            raise CavernaError(f"{file.name} is a map for {file.map_set.game}, not {kind.name}.")
    return files


@dataclass
class _Loaded:
    games: list[Game[Any]] = field(default_factory=list)
    contents: dict[str, int | None] = field(default_factory=dict)
    """What their files and folders held, so that maps that have changed are loaded again."""


@lru_cache(maxsize=4)
def _loaded_for(arguments: object) -> _Loaded:
    """The same record for the same arguments. Its first user fills it."""
    return _Loaded()


def _peek(path: str) -> int | None:
    """A hash of a file's bytes or a folder's names. If there is none, loading may say why."""
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:  # noqa: PTH123 (making a Path takes as long again)
                return hash(file.read(min(os.fstat(file.fileno()).st_size, _LONGEST_FILE)))
        if os.path.isdir(path):
            return hash(frozenset(os.listdir(path)))  # noqa: PTH208
    return None


def pack(game: Game[Any]) -> tuple[Any, ...]:
    """What `unpack` makes the game from, since a game itself need not pickle."""
    return game.name, game.layout, dict(game.settings)


def unpack(packed: tuple[Any, ...]) -> Game[Any]:
    name, layout, settings = packed
    return plugins().games[name](layout, settings)
