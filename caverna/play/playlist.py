"""Maps that are played one after another: a plugin's map set, or a folder of the player's."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from caverna.game_loading import read_map
from caverna.maps.sets import MapFile, MapSet, bundled_maps, find_maps
from caverna.plugin.registry import Registry
from caverna.support.errors import CavernaError
from caverna.support.textfile import real_path


@dataclass(frozen=True, kw_only=True)
class Playlist:
    name: str
    summary: str
    game: str
    maps: tuple[MapFile, ...]
    folder: Path | None = None

    @classmethod
    def of_set(cls, map_set: MapSet) -> "Playlist":
        maps = tuple(bundled_maps([map_set]))
        return cls(name=map_set.name, summary=map_set.summary, game=map_set.game, maps=maps)

    @classmethod
    def of_folder(cls, folder: Path, game: str | None, registry: Registry) -> "Playlist":
        """The folder's maps for that game, or else for the game of its first map."""
        folder = real_path(folder)
        files = find_maps(folder, [], games=registry.games)
        games = [_game_of(file, registry) for file in files]
        game = game or next(filter(None, games), "")
        maps = tuple(file for file, its in zip(files, games, strict=True) if its == game != "")
        if not maps:
            raise CavernaError(f"{folder}: there are no maps for {game or 'any game'} in it.")
        return cls(name=folder.name, summary=str(folder), game=game, maps=maps, folder=folder)


def _game_of(file: MapFile, registry: Registry) -> str:
    """By its extension, so that a map with a mistake stays in the list. Else by its content."""
    for game in registry.games:
        if any(file.path.suffix.lower() == each.extension for each in game.formats):
            return game.name
    with suppress(CavernaError):
        return read_map(file, None, registry)[0].name
    return ""
