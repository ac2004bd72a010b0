"""Reads a results file, a row at a time. A tournament may be writing to it meanwhile."""

import json
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import cached_property
from pathlib import Path
from typing import Any

from caverna.replays.replay import Replay
from caverna.support.errors import InputError
from caverna.tournament.store.database import IS_SCHEDULED
from caverna.tournament.store.rows import Entry, MatchRow
from caverna.tournament.store.snapshot import Snapshot, take_snapshot

RUN = "PYTHONHASHSEED=0 caverna run"
_WATCH = "PYTHONHASHSEED=0 caverna play"

_FIELDS = [field.name for field in fields(MatchRow)]
_ROWS = f"""
    SELECT id, agents.name, maps.name, {", ".join(_FIELDS[3:-1])}, other.name
    FROM matches JOIN maps ON maps.key = map JOIN agents ON agents.key = agent
    LEFT JOIN agents AS other ON other.key = opponent
"""
# An id is short, so that among millions of matches two can have the same.
_SAME_MATCH = "id = ? AND seed = ?"


class Results:
    """The agents, maps and seeds that the latest command named. `open_results` makes it."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._query, self._path = snapshot.connection.execute, snapshot.path
        self._facts = snapshot.facts
        self.seed = snapshot.facts.rules.seed
        """The tournament's. It gives away the chance in every match."""
        self.repeats = snapshot.facts.repeats
        """How many seeds each map is played on."""
        self.fog = snapshot.facts.rules.fog
        """Whether agents got only the view."""
        self.agents = self._entries("agents")
        """All that play, the `opponents` last."""
        self.opponents = self._entries("agents", "is_opponent")
        """The fixed opponents, if there are any."""
        self.maps = self._entries("maps")
        """In playing order."""
        self._keys = dict(self._query("SELECT name, key FROM agents WHERE place NOT NULL"))
        a_round: int = self._one("SELECT count(*) FROM pairs")
        self._scheduled = a_round * len(self.maps) * self.repeats

    @property
    def finished(self) -> bool:
        """Whether every match has been played."""
        return sum(self._rounds.values()) == self._scheduled

    def matches(self) -> Iterator[MatchRow]:
        """Those of each agent in turn. So the match of a pair comes twice, once from each side."""
        return (row for agent in self.agents for row in self.matches_of(agent))

    def matches_of(self, agent: Entry) -> Iterator[MatchRow]:
        """Its side of each match, in the order of the maps, repeats, opponents and seats."""
        order = "ORDER BY maps.place, repeat, other.place, player"
        values = {"agent": self._keys[agent.name], "repeats": self.repeats}
        return self._rows(f"agent = :agent AND {IS_SCHEDULED} {order}", values)

    def log(self, row: MatchRow) -> str:
        """What the row's agent printed. Pass it through `printable` before it is shown."""
        return str(self._stored("log", row))

    def replay(self, row: MatchRow) -> Replay:
        """The whole match. Raises `InputError` if it is damaged."""
        first, *others = self._seats(row)
        source = f"{self._path}: match {row.id}"
        try:
            setup = json.loads(self._stored("setup", row))
            whole = json.dumps(json.loads(self._stored("replay", first)) | {"setup": setup})
        except (ValueError, TypeError):
            raise InputError("its replay is damaged.", source) from None
        replay = Replay.parse(whole, source=source, max_turns=self._facts.rules.max_turns)
        return replay.with_agents([seat.agent for seat in (first, *others)])

    def run_command(self, row: MatchRow) -> str:
        """What plays this match again, in the folder where the tournament was started."""
        return f"{RUN} {self._arguments(row, self._facts.run_options)}"

    def watch_command(self, row: MatchRow) -> str:
        """What plays it again on the screen, where there is no turn limit."""
        words = self._facts.run_options
        pairs = zip(["", *words], words, strict=False)
        options = [word for before, word in pairs if "--max-turns" not in (before, word)]
        return f"{_WATCH} {self._arguments(row, options)}"

    @cached_property
    def _rounds(self) -> dict[tuple[str, int], int]:
        """How many matches have been played, by map and repeat."""
        query = f"""SELECT name, repeat, count(*) FROM maps CROSS JOIN matches ON key = map
                    WHERE player = 0 AND {IS_SCHEDULED} GROUP BY key, repeat"""
        counts = self._query(query, {"repeats": self.repeats})
        return {(name, repeat): played for name, repeat, played in counts}

    def _arguments(self, row: MatchRow, options: list[str]) -> str:
        first, *others = (self._stored("agents.source", seat) for seat in self._seats(row))
        words = [self._stored("maps.source", row), "--agent", first]
        words += [word for other in others for word in ("--opponent", other)]
        return shlex.join([*words, *options, "--seed", str(row.seed)])

    def _seats(self, row: MatchRow) -> list[MatchRow]:
        if row.opponent is None:
            return [row]
        return list(self._rows(f"{_SAME_MATCH} ORDER BY player", (row.id, row.seed)))

    def _stored(self, column: str, row: MatchRow) -> Any:
        """A column of the row, of its agent or of its map."""
        query = f"""SELECT {column} FROM matches, agents, maps
                    WHERE agents.key = agent AND maps.key = map AND {_SAME_MATCH} AND player = ?"""
        return self._one(query, row.id, row.seed, row.player)

    def _rows(self, condition: str, values: Any) -> Iterator[MatchRow]:
        found = self._query(f"{_ROWS} WHERE {condition}", values)
        return (MatchRow(**dict(zip(_FIELDS, row, strict=True))) for row in found)

    def _one(self, query: str, *values: object) -> Any:
        return self._query(query, values).fetchone()[0]

    def _entries(self, table: str, condition: str = "TRUE") -> list[Entry]:
        query = f"SELECT name, source FROM {table} WHERE place NOT NULL AND {condition}"
        found = self._query(f"{query} ORDER BY place")
        return [Entry(name=name, source=source) for name, source in found]


@contextmanager
def open_results(folder: str | Path) -> Iterator[Results]:
    """A tournament's results as they are at this moment, finished or not."""
    with take_snapshot(Path(folder)) as snapshot:
        yield Results(snapshot)
