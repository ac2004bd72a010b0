"""A map file taken apart, for a tool that changes the map and keeps the rest of the file."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from caverna.engine.game import Game
from caverna.engine.layout import MapFormat
from caverna.maps.detection import best_fit, candidates, read_lines
from caverna.maps.levels import level_lines, locate
from caverna.maps.reader import first_map_line, map_lines, read_layout, spellings
from caverna.maps.settings import resolve_settings
from caverna.plugin.registry import Registry
from caverna.support.errors import CavernaError
from caverna.support.textfile import UNDECODED, EmptyFile, read_text

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


@dataclass(frozen=True, kw_only=True)
class MapSource:
    """A map with the text round it. It may have mistakes. Change it with `dataclasses.replace`."""

    path: Path
    """The file that holds the map."""
    game: type[Game[Any]]
    """The game that it is for."""
    format: MapFormat
    """Which of the game's formats it is in."""
    rows: tuple[str, ...] = ()
    """All of one length. There are none if the file has no map yet."""
    above: str = ""
    """The text before the map: its title and comments, and any earlier levels."""
    below: str = ""
    """The text after the map: any later levels."""
    newline: str = "\n"
    """What ends the file's lines."""

    @classmethod
    def read(cls, path: Path, *, game: str | None = None, registry: Registry | None = None) -> Self:
        """The game is found as `load_game` finds it. A missing or empty file gives no rows."""
        games = (registry or Registry()).games
        path, level = locate(path)
        choices = candidates([games[game]] if game else games, path.suffix)
        if os.path.exists(path) and not os.path.isfile(path):
            raise CavernaError(f"{path}: this is a folder or a device, not a map file.")
        try:
            lines = read_lines(path, choices) if os.path.exists(path) else []
        except EmptyFile:
            lines = []
        if not lines:
            kind, map_format = min(choices, key=lambda choice: not choice.game.default_map)
            return cls(path=path, game=kind, format=map_format)
        kind, map_format = best_fit(lines, choices, str(path))
        lines = level_lines(lines, map_format, path, level)
        first = first_map_line(lines, map_format)
        as_typed = _lines_as_typed(path)
        newline = re.sub("[^\r\n]", "", as_typed[0]) or "\n"
        above = "".join(as_typed[:first])
        return cls(
            path=path,
            game=kind,
            format=map_format,
            rows=_rows(lines, first, map_format, path),
            above=above + newline * (above[-1:] not in "\r\n"),
            below="".join(as_typed[len(lines) :]),
            newline=newline,
        )

    @property
    def text(self) -> str:
        """The whole file, for `write_text`."""
        return (
            self.above + "".join(row.rstrip(" ") + self.newline for row in self.rows) + self.below
        )

    def load(self) -> Game[Any]:
        """The game on this map. An `InputError` counts its line and column within `rows`."""
        lines = level_lines(map_lines("\n".join(self.rows)), self.format, self.path, None)
        layout = read_layout(lines, self.format, name=self.path.name, source=self.path.name)
        return self.game(layout, resolve_settings(self.game.options))


def _lines_as_typed(path: Path) -> list[str]:
    text = read_text(path, max_bytes=path.stat().st_size, limit="it grew while it was read")
    if UNDECODED.search(text):  # in a legacy code page the no-break space is one byte
        text = text.replace("\xa0", "\udca0")
    return _LINE.findall(text)


def _rows(lines: list[str], first: int, map_format: MapFormat, path: Path) -> tuple[str, ...]:
    margin = min((len(line) - len(line.lstrip()) for line in lines[first:] if line), default=0)
    rows = [line[margin:] for line in lines[first:]]
    width = max(map(len, rows), default=0)
    if max(width, len(rows)) > map_format.max_side:
        read_layout(lines, map_format, name=path.name, source=str(path))  # which refuses it
    respell = str.maketrans(spellings(map_format))
    return tuple(row.translate(respell).ljust(width) for row in rows)
