"""Copies a results file for a reader, who then sees one moment and holds up no tournament."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, get_args

from caverna.engine.match import Outcome
from caverna.support.errors import InputError, unreadable
from caverna.support.textfile import long_path
from caverna.tournament.store.database import (
    FILE_NAME,
    SECONDS_TO_WAIT,
    damaged,
    naming_errors,
    upgrade,
)
from caverna.tournament.store.metadata import Facts, read_facts

# Files beside the database that can hold a part of it.
_JOURNALS = ("-wal", "-journal")
# From SQLite's file format: where the header says "write-ahead log", and the least page size.
_WAL_MODE_AT, _WAL_MODE, _PAGE_BYTES = 18, b"\2\2", 512
_IF_DISK_FULL = " Reading needs room for a copy in the temporary folder."
_WHO_WRITES = f"`caverna tournament --out` writes {FILE_NAME}."
_WAL_MISSING = (
    f"{FILE_NAME}-wal is missing. If this is a copy from a run that was going on or was killed, "
    "the latest matches are in that file: copy the whole folder."
)

# In SQLite, text counts as more than any number, and bytes as more than any text.
_FIRST_DAMAGED_ROW = f"""
    SELECT id FROM matches
    WHERE outcome NOT IN {get_args(Outcome)}
        OR typeof(max(repeat, seed, turns, score, answers, seconds, slowest, player))
            NOT IN ('integer', 'real')
        OR typeof(max(id, reason, coalesce(fault, ''))) != 'text'
        OR agent NOT IN (SELECT key FROM agents) OR map NOT IN (SELECT key FROM maps)
"""


class Snapshot(NamedTuple):
    connection: sqlite3.Connection
    """To a private copy, in today's format."""
    path: Path
    """Of the file itself, which is never written to."""
    facts: Facts
    warnings: list[str]


@contextmanager
def take_snapshot(folder: Path) -> Iterator[Snapshot]:
    path = _results_file(folder)
    refuse_truncated(path)
    # A run of Caverna 0.1 that did not end has left its latest matches in a write-ahead log.
    uses_wal = _header(path).startswith(_WAL_MODE, _WAL_MODE_AT)
    warnings = [_WAL_MISSING] if uses_wal and not os.path.exists(f"{path}-wal") else []
    # A database with no name is a temporary file, which SQLite keeps in memory while it is small.
    copy = sqlite3.connect("", isolation_level=None)
    with naming_errors(path, _IF_DISK_FULL), closing(copy):
        # Even a reader of such a log writes beside it, which is not safe from another machine.
        if uses_wal or not _copied_in_place(path, copy):
            _copy_by_files(path, copy)
        upgrade(copy, path)
        if (facts := read_facts(copy, path)) is None:
            raise _no_results(path.parent, *warnings)
        if row := copy.execute(_FIRST_DAMAGED_ROW).fetchone():
            raise damaged(path, f"match {row[0]} holds a value that no match can have")
        copy.execute("CREATE INDEX matches_by_id ON matches (id)")  # only readers need it
        yield Snapshot(copy, path, facts, warnings)


def refuse_truncated(path: Path) -> None:
    """SQLite notices missing pages, but it fills a last page that is cut short with zeros."""
    header = _header(path)
    page_bytes = max(int.from_bytes(header[16:18]), _PAGE_BYTES)
    # After a full disk, a journal holds what the file lacks.
    whole = not _size(path) % page_bytes or any(_size(path, each) for each in _JOURNALS)
    if header.startswith(b"SQLite format 3") and not whole:
        raise damaged(path, "the file is cut short. Copy it again")


def _results_file(folder: Path) -> Path:
    try:
        if any(path.name == FILE_NAME for path in long_path(folder).iterdir()):
            return long_path(folder / FILE_NAME)
    except FileNotFoundError:
        raise InputError("no such folder.", str(folder)) from None
    except NotADirectoryError:
        if folder.name == FILE_NAME:
            return folder
    except OSError as error:
        raise unreadable(folder, error) from None
    raise _no_results(folder)


def _no_results(folder: Path, advice: str = _WHO_WRITES) -> InputError:
    return InputError(f"there are no results here: {advice}", str(folder))


def _copied_in_place(path: Path, copy: sqlite3.Connection) -> bool:
    """This fails where SQLite would have to write, to recover from a run that was killed."""
    address = f"{path.absolute().as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(address, uri=True, timeout=SECONDS_TO_WAIT)) as source:
            source.execute("BEGIN")
            # This gives up if the file stays locked, where `backup` would wait for ever.
            source.execute("SELECT 1 FROM sqlite_master")
            source.backup(copy)
    except sqlite3.OperationalError:
        return False
    return True


def _copy_by_files(path: Path, copy: sqlite3.Connection) -> None:
    with tempfile.TemporaryDirectory() as folder:
        twin = Path(folder, FILE_NAME)
        try:
            for ending in ("", *_JOURNALS):
                with suppress(FileNotFoundError):
                    shutil.copyfile(f"{path}{ending}", f"{twin}{ending}")
        except OSError as error:
            raise unreadable(error.filename or path, error) from None
        with closing(sqlite3.connect(twin)) as source:
            source.backup(copy)


def _header(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(100)
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise unreadable(path, error) from None


def _size(path: Path, ending: str = "") -> int:
    try:
        return Path(f"{path}{ending}").stat().st_size
    except OSError:
        return 0
