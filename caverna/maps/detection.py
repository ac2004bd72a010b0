"""Works out which game a map file is for."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from caverna.engine.game import Game
from caverna.engine.layout import MapFormat
from caverna.maps.reader import first_map_line, map_lines, spellings
from caverna.support.errors import InputError
from caverna.support.textfile import read_text

_BYTES_PER_CELL = 2.2  # UTF-16, and a little for line ends and indentation
_BYTES_FOR_TITLES = 1_000_000


class Candidate(NamedTuple):
    game: type[Game[Any]]
    format: MapFormat

    def __str__(self) -> str:
        return f"{self.game.name} ({self.format.extension})"


def candidates(games: Iterable[type[Game[Any]]], extension: str) -> list[Candidate]:
    """The formats that have this extension, or all of them if none has."""
    every = [Candidate(game, map_format) for game in games for map_format in game.formats]
    return [each for each in every if each.format.extension == extension.lower()] or every


def read_lines(path: Path, choices: list[Candidate]) -> list[str]:
    """A file that is too large for all of these formats is refused unread."""
    side = max((choice.format.max_side for choice in choices), default=0)
    max_bytes = int(_BYTES_PER_CELL * side * side) + _BYTES_FOR_TITLES
    limit = f"a map may have {side:,} x {side:,} cells"
    return map_lines(read_text(path, max_bytes=max_bytes, limit=limit))


def best_fit(lines: list[str], choices: list[Candidate], source: str) -> Candidate:
    """The format that explains most of the file, so that a map with a typo is still recognised."""
    if len(choices) == 1:
        return choices[0]
    fits = [_fit(lines, choice.format) for choice in choices]
    if not fits or not max(fits)[0]:
        known = ", ".join(map(str, choices)) or "none is installed"
        has_settings = any(":" in line or "=" in line for line in lines)
        advice = " A settings file goes after --config, beside a map." * has_settings
        raise InputError(f"no map found for any game: {known}.{advice}", source, 1, 1)
    best = [choice for choice, fit in zip(choices, fits, strict=True) if fit == max(fits)]
    if len(best) > 1:
        names = " and ".join(map(str, best))
        cause = f"this map fits {names} equally. Use --game, or give the file that extension."
        raise InputError(cause, source)
    return best[0]


def _fit(lines: list[str], map_format: MapFormat) -> tuple[int, ...]:
    """How many of the characters are marks of this format, and how many are its walls."""
    body = "".join(lines[first_map_line(lines, map_format) :])
    if not all(mark in body or mark.swapcase() in body for mark in map_format.required):
        return (0,)
    walls = map_format.marks_for("wall")
    known = sum(map(body.count, spellings(map_format)))
    return known, sum(map(body.count, walls))
