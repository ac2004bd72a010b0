"""A JSON file of the player's that survives restarts, crashes and damage."""

import json
import os
from collections.abc import Callable
from dataclasses import fields
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar, get_origin

from caverna.support.errors import CavernaError, unreadable
from caverna.support.textfile import write_text

Content = TypeVar("Content")


class StoredFile(Generic[Content]):
    """Read at each use, so that games in two terminals keep each other's results."""

    def __init__(
        self,
        path: Path,
        *,
        format: str,
        version: int,
        parse: Callable[[Any], Content],
        empty: Callable[[], Content],
    ) -> None:
        self._path, self._parse, self._empty = path, parse, empty
        self._header = {"format": format, "version": version}
        self.notice = ""
        """What has gone wrong with the file."""

    def take_notice(self) -> str:
        notice, self.notice = self.notice, ""
        return notice

    def peek(self) -> Content:
        """For show: a file that cannot be read counts as empty, and leaves a notice."""
        try:
            return self.read()
        except CavernaError as error:
            self.notice = self.notice or str(error)  # that something was not saved matters more
            return self._empty()

    def read(self) -> Content:
        try:
            data = json.loads(self._path.read_bytes())
            if data["format"] != self._header["format"]:
                raise ValueError
            if data["version"] > self._header["version"]:
                raise CavernaError(f"{self._path} is from a newer Caverna, so it is left alone.")
            return self._parse(data)
        except FileNotFoundError:
            return self._empty()
        except OSError as error:
            raise unreadable(self._path, error) from None
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            self._set_aside()
            return self._empty()

    def write(self, data: dict[str, Any]) -> None:
        write_text(self._path, json.dumps(self._header | data, indent=1) + "\n")

    def _set_aside(self) -> None:
        names = (self._path.with_suffix(f".damaged-{number}.json") for number in count(1))
        aside = next(path for path in names if not os.path.exists(path))
        try:
            self._path.rename(aside)
        except OSError as error:
            raise CavernaError(f"{self._path} is damaged and stuck: {error.strerror}.") from None
        self.notice = f"{self._path.name} was damaged. It is set aside as {aside}"


def record(kind: type[Content], entry: dict[str, Any]) -> Content:
    """The dataclass that `entry` holds. Values of other types than it declares are damage."""
    for field in fields(kind):  # type: ignore[arg-type]
        declared: Any = get_origin(field.type) or field.type
        if not isinstance(entry[field.name], int | float if declared is float else declared):
            raise TypeError(field.name)
    return kind(**entry)
