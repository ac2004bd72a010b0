"""The results file: its tables, its versions, and errors that name it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

from caverna.support.errors import InputError

FILE_NAME = "results.sqlite"
VERSION = 3
NO_OPPONENT = ""
"""The `opponent` in a game for one player. With NULL, UNIQUE would allow duplicates."""
SECONDS_TO_WAIT = 60
"""For another process's lock. Caverna holds one only while it copies or commits."""
_APPLICATION_ID = int.from_bytes(b"CVRN")

_FACTS = "CREATE TABLE facts (name TEXT PRIMARY KEY, json TEXT NOT NULL)"
# Agents and maps are never deleted. Those that the latest command left out have no `place`.
_MAPS = """CREATE TABLE maps (
    key TEXT PRIMARY KEY, place INTEGER, name TEXT NOT NULL, source TEXT NOT NULL,
    setup TEXT NOT NULL
)"""
_AGENTS = """CREATE TABLE agents (
    key TEXT PRIMARY KEY, place INTEGER, name TEXT NOT NULL, source TEXT NOT NULL,
    digest TEXT, -- of its files, or NULL if the key is from version 1
    is_opponent INTEGER NOT NULL DEFAULT 0
)"""
# Who is to meet whom by the latest command, in both directions.
_PAIRS = """CREATE TABLE pairs (
    agent TEXT NOT NULL REFERENCES agents, opponent TEXT NOT NULL, PRIMARY KEY (agent, opponent)
) WITHOUT ROWID"""
# A row for each seat of a match. They share the id, and seat 0 has the replay.
_MATCHES = """CREATE TABLE matches (
    id TEXT NOT NULL,
    agent TEXT NOT NULL REFERENCES agents,
    map TEXT NOT NULL REFERENCES maps,
    repeat INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    fault TEXT,
    turns INTEGER NOT NULL,
    score REAL NOT NULL,
    reason TEXT NOT NULL,
    answers INTEGER NOT NULL,
    seconds REAL NOT NULL,
    slowest REAL NOT NULL,
    log TEXT NOT NULL,
    replay TEXT NOT NULL,
    player INTEGER NOT NULL DEFAULT 0,
    opponent TEXT NOT NULL DEFAULT '',
    UNIQUE (map, repeat, agent, opponent, player)
)"""
_INDEX = "CREATE INDEX matches_by_agent ON matches (agent, map, repeat)"

IS_SCHEDULED = """maps.place NOT NULL AND repeat < :repeats AND EXISTS (
    SELECT 1 FROM pairs WHERE pairs.agent = matches.agent AND pairs.opponent = matches.opponent
)"""
"""Whether a row of `matches`, joined to its map, is in the latest command's line-up."""

_CREATE = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    _FACTS,
    _MAPS,
    _AGENTS,
    _PAIRS,
    _MATCHES,
    _INDEX,
)
# From each version to the next.
_UPGRADES = {
    1: (
        "ALTER TABLE agents ADD digest TEXT",
        "ALTER TABLE agents ADD is_opponent INTEGER NOT NULL DEFAULT 0",
        _PAIRS,
        "INSERT INTO pairs SELECT key, '' FROM agents WHERE place NOT NULL",
        "ALTER TABLE matches RENAME TO old_matches",  # SQLite cannot alter a UNIQUE
        _MATCHES,
        "INSERT INTO matches SELECT *, 0, '' FROM old_matches",
        "DROP TABLE old_matches",
        _INDEX,
    ),
    # An agent's digest now covers other files. old_agents.py recognises those with this mark.
    2: ("UPDATE agents SET digest = 'v2:' || digest",),
}


@contextmanager
def naming_errors(path: Path, if_disk_full: str = "") -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        name = getattr(error, "sqlite_errorname", "")
        advice = if_disk_full if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")) else ""
        raise InputError(f"{error}.{advice}", str(path)) from None


def damaged(path: Path, cause: str) -> InputError:
    return InputError(f"the results are damaged: {cause}.", str(path))


def upgrade(connection: sqlite3.Connection, path: Path) -> None:
    """Give a blank or an older file today's tables, within the caller's transaction."""
    version = 0
    if connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        if connection.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise InputError("this is not a file of tournament results.", str(path))
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if not 1 <= version <= VERSION:
            cause = f"results format {version} is unknown to this Caverna, which reads {VERSION}."
            raise InputError(cause, str(path))
    if version != VERSION:
        steps = [_UPGRADES[each] for each in range(version, VERSION)] if version else [_CREATE]
        for statement in chain(*steps, [f"PRAGMA user_version = {VERSION}"]):
            connection.execute(statement)
