"""A JSON file of the player's that survives crashes, damage, and many games at once."""

import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from caverna.support.errors import CavernaError, InputError, unreadable
from caverna.support.textfile import write_text

Content = TypeVar("Content")

_SECONDS_FOR_THE_LOCK = 20


class _Damaged(Exception):
    pass


class StoredFile(Generic[Content]):
    """Read at each use and changed under a lock, so that games keep each other's results."""

    format: ClassVar[str]
    version: ClassVar[int]
    content: type[Content]
    """A dataclass. With no arguments it stands for a file that does not exist yet."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.notice = ""
        """What has gone wrong with the file."""

    def take_notice(self) -> str:
        notice, self.notice = self.notice, ""
        return notice

    def peek(self) -> Content:
        """Read it only to show it. A file that cannot be read counts as empty, with a notice."""
        try:
            try:
                return self._read()
            except _Damaged:
                with self._locked():
                    return self._read_or_set_aside()
        except CavernaError as error:
            self.notice = self.notice or str(error)  # an earlier "not saved" matters more
            return self.content()

    @contextmanager
    def changing(self) -> Iterator[Content]:
        """Saves what the block changes, or raises `CavernaError`."""
        with self._locked():
            content: Any = self._read_or_set_aside()
            yield content
            data = {"format": self.format, "version": self.version} | asdict(content)
            write_text(self._path, json.dumps(data, indent=1) + "\n")

    def upgraded(self, data: dict[str, Any]) -> dict[str, Any]:
        """The data of any version, in the shape of the newest."""
        return data

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock  # slow to import, and the menu needs no lock

        with ExitStack() as held:
            try:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                lock = FileLock(self._path.with_name(f".{self._path.stem}.lock"))
                held.enter_context(lock.acquire(timeout=_SECONDS_FOR_THE_LOCK))
            except OSError as error:
                cause = error.strerror or "another game has it locked"
                raise CavernaError(f"{self._path}: cannot be written: {cause}.") from None
            yield

    def _read(self) -> Content:
        from caverna.support.typed import Document

        try:
            data = Document.from_json(self._path.read_bytes(), str(self._path)).data
            if data["format"] != self.format:
                raise _Damaged
            if data["version"] > self.version:
                raise CavernaError(f"{self._path} is from a newer Caverna, so it is left alone.")
            return Document(self.upgraded(data), str(self._path)).read(self.content)
        except FileNotFoundError:
            return self.content()
        except OSError as error:
            raise unreadable(self._path, error) from None
        except (InputError, TypeError, KeyError):
            raise _Damaged from None

    def _read_or_set_aside(self) -> Content:
        try:
            return self._read()
        except _Damaged:
            names = (self._path.with_suffix(f".damaged-{number}.json") for number in count(1))
            aside = next(path for path in names if not os.path.exists(path))
        try:
            self._path.rename(aside)
        except OSError as error:
            cause = f"it is damaged, and cannot be moved away: {error.strerror}."
            raise CavernaError(f"{self._path}: {cause}") from None
        self.notice = f"{self._path.name} was damaged. It is set aside as {aside}"
        return self.content()
