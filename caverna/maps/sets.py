"""Named collections of maps, and finding a map by path or by name."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from caverna.engine.game import Game
from caverna.maps.levels import level_paths, locate
from caverna.support.errors import CavernaError, did_you_mean
from caverna.support.textfile import refuse_forbidden

# The names of files that are not maps. Every other file in a folder is read as a map, so that no
# map is skipped without a message.
_NOT_A_MAP = re.compile(
    r"(readme|notice|licen[cs]e|copying|about)(\..*)?|thumbs\.db|.*~"
    r"|.*\.(json|md|py|pacset|ini|toml|csv|html|pdf|png|zip|bak)",
    re.IGNORECASE,
)


@dataclass(frozen=True, kw_only=True)
class MapSet:
    """Maps that a plugin brings, for the menu and for `--maps`."""

    name: str
    game: str
    paths: tuple[Path, ...]
    """In playing order. Each map is known as `set/stem`, or by its stem alone if that is unique."""
    summary: str = ""

    @property
    def maps(self) -> dict[str, Path]:
        """Each path by the map's full name."""
        return {f"{self.name}/{path.stem}": path for path in self.paths}


@dataclass(frozen=True, kw_only=True)
class MapFile:
    name: str
    path: Path
    map_set: MapSet | None = None


def find_map(wanted: str | Path | MapFile, sets: Iterable[MapSet]) -> MapFile:
    """A file if there is one at that path, otherwise the bundled map of that name."""
    if isinstance(wanted, MapFile):
        return wanted
    path = Path(wanted)
    if os.path.exists(locate(path)[0]) and not os.path.isdir(path):
        return MapFile(name=path.name, path=path)
    bundled = bundled_maps(sets)
    found = [m for m in bundled if str(wanted) in (m.name, m.path.stem, m.path.name)]
    if len(found) > 1:
        raise CavernaError(f"'{wanted}' could be {' or '.join(m.name for m in found)}.")
    if found:
        return found[0]
    if in_set := [m for m in bundled if m.map_set and m.map_set.name == wanted]:
        raise CavernaError(f"'{wanted}' is a map set. Name one map, such as {in_set[0].name}.")
    if os.path.exists(path):
        raise CavernaError(f"{wanted}: this is a folder, not a map file.")
    refuse_forbidden(path)
    names = [name for m in bundled for name in (m.name, m.path.stem)]
    advice = did_you_mean(str(wanted), names) or " `caverna list` shows the bundled maps."
    raise CavernaError(f"{wanted}: no such file or bundled map.{advice}")


def find_maps(
    wanted: str | Path, sets: Iterable[MapSet], *, games: Iterable[type[Game[Any]]] = ()
) -> list[MapFile]:
    """The maps of a set, the map files in a folder, or one map. `load_game` takes each.

    A file of many levels for one of `games` gives each of its levels.
    """
    return _with_levels(_find_files(wanted, sets), list(games))


def _find_files(wanted: str | Path, sets: Iterable[MapSet]) -> list[MapFile]:
    sets, path = list(sets), Path(wanted)
    in_set = bundled_maps(each for each in sets if each.name == wanted)
    if not os.path.exists(path):
        return in_set or [find_map(wanted, sets)]
    if not os.path.isdir(path):
        return [find_map(wanted, sets)]
    # A plugin's own source folder often has the name of its map set.
    if files := _maps_in(path) or in_set:
        return files
    refuse_forbidden(path)
    raise CavernaError(f"{wanted}: there are no map files in this folder.")


def bundled_maps(sets: Iterable[MapSet]) -> list[MapFile]:
    return [
        MapFile(name=name, path=path, map_set=map_set)
        for map_set in sets
        for name, path in map_set.maps.items()
    ]


def next_map(current: MapFile, games: Iterable[type[Game[Any]]] = ()) -> MapFile | None:
    """The map after this one in its set, or among the files of its kind in its folder."""
    if current.map_set is not None:
        maps = bundled_maps([current.map_set])
    else:
        maps = [m for m in _maps_in(current.path.parent) if m.path.suffix == current.path.suffix]
        maps = _with_levels(maps, list(games))
    names = [each.name for each in maps]
    following = maps[names.index(current.name) + 1 :] if current.name in names else []
    return following[0] if following else None


def _with_levels(files: list[MapFile], games: list[type[Game[Any]]]) -> list[MapFile]:
    maps = []
    for file in files:
        if file.map_set:  # the registry has split its files already
            maps.append(file)
        else:
            maps += [MapFile(name=path.name, path=path) for path in level_paths(file.path, games)]
    return maps


def _maps_in(folder: Path) -> list[MapFile]:
    paths = (path for path in folder.glob("[!.]*") if os.path.isfile(path))
    maps = (path for path in paths if not _NOT_A_MAP.fullmatch(path.name))
    return [MapFile(name=path.name, path=path) for path in sorted(maps, key=_natural_order)]


def _natural_order(path: Path) -> list[str]:
    """Puts 2 before 10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path.name)]
