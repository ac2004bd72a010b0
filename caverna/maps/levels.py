"""Files that hold many levels. The third level of `micro.sok` is known as `micro#3.sok`."""

import os
import re
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Any

from caverna.engine.game import Game
from caverna.engine.layout import MapFormat
from caverna.maps.detection import best_fit, candidates, read_lines
from caverna.maps.reader import first_map_line
from caverna.support.errors import InputError

_LEVEL = re.compile(r"(.+)#([0-9]{1,9})")


def level_paths(path: Path, games: Iterable[type[Game[Any]]]) -> list[Path]:
    """A path for each level in the file. A file with one map gives only its own path."""
    choices = candidates(games, path.suffix)
    if not any(each.format.level_separator for each in choices) or locate(path)[1] is not None:
        return [path]
    try:
        lines = read_lines(path, choices)
        count = len(split_levels(lines, best_fit(lines, choices, str(path)).format))
    except InputError:
        # The error is shown later, when the map is loaded.
        return [path]
    return [level_path(path, number) for number in range(1, count + 1)] if count > 1 else [path]


def level_path(path: Path, number: int) -> Path:
    return path.with_stem(f"{path.stem}#{number}")


def locate(path: Path) -> tuple[Path, int | None]:
    """The file that holds this map, and the level's number if the path names one."""
    if (level := _LEVEL.fullmatch(path.stem)) and not os.path.exists(path):
        return path.with_stem(level[1]), int(level[2])
    return path, None


def split_levels(lines: list[str], map_format: MapFormat) -> list[range]:
    """Which lines hold each level. Text between two separators is skipped if it holds no map."""
    if not map_format.level_separator:
        return [range(len(lines))]
    separator = re.compile(map_format.level_separator)
    levels = []
    for apart, run in groupby(range(len(lines)), lambda n: bool(separator.fullmatch(lines[n]))):
        numbers = list(run)
        if not apart and first_map_line([lines[n] for n in numbers], map_format) < len(numbers):
            levels.append(range(numbers[0], numbers[-1] + 1))
    return levels or [range(len(lines))]


def level_lines(
    lines: list[str], map_format: MapFormat, path: Path, number: int | None
) -> list[str]:
    """One level, with the lines above it left blank so that errors give the file's own numbers."""
    levels = split_levels(lines, map_format)
    if number is None and len(levels) > 1:
        cause = f"it holds {len(levels)} levels. Name one, such as {level_path(path, 1)}."
        raise InputError(cause, str(path))
    if number is not None and not 1 <= number <= len(levels):
        raise InputError(f"there is no level {number}: it holds {len(levels)}.", str(path))
    level = levels[(number or 1) - 1]
    return [""] * level.start + lines[level.start : level.stop]
