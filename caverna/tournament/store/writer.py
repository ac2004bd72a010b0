"""Stores a tournament's matches as they end, for one run at a time."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import fields
from pathlib import Path
from threading import Lock

from caverna.support.errors import InputError, printable
from caverna.support.textfile import long_path
from caverna.tournament.entrants import Entrant
from caverna.tournament.maps import TournamentMap
from caverna.tournament.store.database import (
    FILE_NAME,
    IS_SCHEDULED,
    NO_OPPONENT,
    SECONDS_TO_WAIT,
    naming_errors,
    upgrade,
)
from caverna.tournament.store.lock import lock_folder
from caverna.tournament.store.metadata import Facts, read_facts, write_facts
from caverna.tournament.store.rows import MatchRow, PlayedMatch
from caverna.tournament.store.snapshot import refuse_truncated

_COLUMNS = [*(field.name for field in fields(MatchRow) if field.name != "game"), "log", "replay"]
# An executor may play a match twice, so a duplicate is ignored. Any other bad row is an error.
_ADD = f"""INSERT INTO matches ({", ".join(_COLUMNS)}) VALUES (:{", :".join(_COLUMNS)})
           ON CONFLICT DO NOTHING"""
_IF_DISK_FULL = " If the disk is full, make room: the same command goes on from the last match."

Seating = tuple[str, str]
"""The keys of the agents in seats 0 and 1, or of the only one and `NO_OPPONENT`."""


def seating(seats: Sequence[Entrant]) -> Seating:
    return seats[0].key, seats[1].key if len(seats) > 1 else NO_OPPONENT


class Store:
    """Nothing in the file changes before `begin`, not even its version."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._connection, self._path = connection, path
        self.folder = path.parent
        self._file = path.stat()
        self._turn = Lock()  # `add` is called on a thread of its own
        self._agent_keys: dict[str | None, str] = {}
        self._map_keys: dict[str, str] = {}
        connection.execute("BEGIN IMMEDIATE")
        upgrade(connection, path)

    def facts(self) -> Facts | None:
        """Those of the last run."""
        return read_facts(self._connection, self._path)

    def set_facts(self, facts: Facts) -> None:
        write_facts(self._connection, facts)

    def has_matches(self) -> bool:
        return any(self._connection.execute("SELECT 1 FROM matches LIMIT 1"))

    def absent(self, table: str, present: Sequence[Entrant | TournamentMap]) -> list[str]:
        """The "agents" or "maps" of the last run that are not there now, changed or renamed."""
        keys, names = {each.key for each in present}, {each.name for each in present}
        query = f"SELECT key, name FROM {table} WHERE place NOT NULL ORDER BY place"
        rows = self._connection.execute(query)
        return [name for key, name in rows if key not in keys and name not in names]

    def agents(self) -> list[tuple[str, str, str, str | None]]:
        """The key, name, source and digest of each. Those that were entered last come first."""
        query = "SELECT key, name, source, digest FROM agents ORDER BY rowid DESC"
        return self._connection.execute(query).fetchall()

    def change_key(self, old: str, new: str) -> None:
        self._connection.execute("UPDATE agents SET key = ? WHERE key = ?", (new, old))
        self._connection.execute("UPDATE matches SET agent = ? WHERE agent = ?", (new, old))
        self._connection.execute("UPDATE matches SET opponent = ? WHERE opponent = ?", (new, old))

    def enrol(
        self,
        facts: Facts,
        entrants: Sequence[Entrant],
        maps: Sequence[TournamentMap],
        seatings: Iterable[Seating],
    ) -> None:
        """Make these the tournament's line-up. Earlier matches all stay in the file."""
        connection = self._connection
        self._agent_keys = {None: NO_OPPONENT, **{each.name: each.key for each in entrants}}
        self._map_keys = {each.name: each.key for each in maps}
        self.set_facts(facts)
        connection.execute("UPDATE agents SET place = NULL")
        connection.execute("UPDATE maps SET place = NULL")
        connection.execute("DELETE FROM pairs")
        connection.executemany(
            "REPLACE INTO agents VALUES (?, ?, ?, ?, ?, ?)",
            (
                (e.key, place, e.name, printable(e.spec.source), e.spec.digest, e.is_opponent)
                for place, e in enumerate(entrants)
            ),
        )
        connection.executemany(
            "REPLACE INTO maps VALUES (?, ?, ?, ?, ?)",
            ((m.key, place, m.name, printable(m.source), m.setup) for place, m in enumerate(maps)),
        )
        connection.executemany("INSERT INTO pairs VALUES (?, ?)", seatings)

    def begin(self) -> None:
        """Commit the line-up."""
        with self.naming_errors():
            self._connection.execute("COMMIT")
            # Caverna 0.1 used a write-ahead log, which is not safe on a network file system.
            self._connection.execute("PRAGMA journal_mode = DELETE")
            self._version = self._data_version()

    def count_played(self, repeats: int) -> int:
        """Of the line-up's matches."""
        query = f"""SELECT count(*) FROM maps CROSS JOIN matches ON key = map
                    WHERE player = 0 AND {IS_SCHEDULED}"""
        with self.naming_errors():
            return int(self._connection.execute(query, {"repeats": repeats}).fetchone()[0])

    def played(self, map: TournamentMap, repeat: int) -> dict[Seating, int]:
        """Who has had this match, and on which seed."""
        query = "SELECT agent, opponent, seed FROM matches WHERE (map, repeat, player) = (?, ?, 0)"
        with self._turn, self.naming_errors():
            rows = self._connection.execute(query, (map.key, repeat))
            return {(agent, opponent): seed for agent, opponent, seed in rows}

    def add(self, matches: Sequence[PlayedMatch]) -> None:
        """All in one commit."""
        with self._turn, self.naming_errors(), self._connection as connection:
            if not self._in_place():
                cause = "it was moved or deleted during the run. To go on, use its new place."
                raise InputError(cause, str(self._path))
            connection.execute("BEGIN IMMEDIATE")
            # Some network folders are set up so that a lock holds on one machine only.
            if self._data_version() != self._version:
                cause = "another program changed it during the run, perhaps on another machine."
                raise InputError(cause, str(self._path))
            for match in matches:
                connection.executemany(_ADD, self._table_rows(match))

    def naming_errors(self) -> AbstractContextManager[None]:
        return naming_errors(self._path, _IF_DISK_FULL)

    def _table_rows(self, match: PlayedMatch) -> Iterator[dict[str, object]]:
        for row, log in zip(match.rows, match.logs, strict=True):
            yield vars(row) | {
                "agent": self._agent_keys[row.agent],
                "opponent": self._agent_keys[row.opponent],
                "map": self._map_keys[row.map],
                "log": log,
                "replay": "" if row.player else match.replay,
            }

    def _data_version(self) -> object:
        """It changes when another connection commits."""
        return self._connection.execute("PRAGMA data_version").fetchone()

    def _in_place(self) -> bool:
        try:
            return os.path.samestat(self._file, self._path.stat())
        except OSError:
            return False


@contextmanager
def open_store(folder: Path) -> Iterator[Store]:
    path = long_path(folder / FILE_NAME)
    with lock_folder(folder), naming_errors(path, _IF_DISK_FULL):
        refuse_truncated(path)
        connection = sqlite3.connect(
            path, isolation_level=None, timeout=SECONDS_TO_WAIT, check_same_thread=False
        )
        with closing(connection):
            yield Store(connection, path)
