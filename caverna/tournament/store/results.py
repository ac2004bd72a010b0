"""Reads a results file, a row at a time. A tournament may be writing to it meanwhile."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import fields
from functools import cached_property
from pathlib import Path
from typing import Any

from caverna.game_loading import stored_settings
from caverna.plugin.registry import Registry
from caverna.replays.replay import Replay
from caverna.support.errors import CavernaError, InputError, did_you_mean
from caverna.support.shell import shell_command
from caverna.tournament.store.database import IS_SCHEDULED
from caverna.tournament.store.rows import Entry, MatchRow
from caverna.tournament.store.snapshot import Snapshot, take_snapshot

RUN = "caverna run"

_NAMES = {"agent": "agents.name", "map": "maps.name", "opponent": "other.name"}
_FIELDS = [field.name for field in fields(MatchRow) if field.name != "game"]
_ROWS = f"""
    SELECT {", ".join(_NAMES.get(field, field) for field in _FIELDS)}
    FROM matches JOIN maps ON maps.key = map JOIN agents ON agents.key = agent
    LEFT JOIN agents AS other ON other.key = opponent
"""
# An id is short, so that among millions of matches two can have the same.
_SAME_MATCH = "id = ? AND seed = ?"


class Results:
    """The agents, maps and seeds that the latest command named. `open_results` makes it."""

    def __init__(self, snapshot: Snapshot, agent: str | None = None) -> None:
        self._query, self._path = snapshot.connection.execute, snapshot.path
        self._facts = facts = snapshot.facts
        self.folder = snapshot.path.parent
        """Where the results are."""
        self.warnings = snapshot.warnings
        """What a reader should know about the file. Nothing prints them."""
        self.rules = facts.rules
        """The game, settings and limits of all matches."""
        self.sandboxes = facts.sandboxes
        """The name of each sandbox in which matches were played, or "none"."""
        self.seed = facts.rules.seed
        """The tournament's. It gives away the chance in every match."""
        self.repeats = facts.repeats
        """How many seeds each map is played on."""
        self.fog = facts.rules.fog
        """Whether agents got only the view."""
        self.players = facts.rules.players
        """How many agents play in a match."""
        self.agents = self._entries("agents")
        """All that play, the `opponents` last."""
        self.opponents = self._entries("agents", "is_opponent")
        """The fixed opponents, if there are any."""
        self.maps = self._entries("maps")
        """In playing order."""
        self.selected = None if agent is None else self._named(agent)
        """The agent that `open_results` was given, if any."""
        seatings: int = self._one("SELECT count(*) FROM pairs")
        self.scheduled = seatings * len(self.maps) * self.repeats
        """How many matches the finished tournament has."""
        self._keys = dict(self._query("SELECT name, key FROM agents WHERE place NOT NULL"))

    @property
    def played(self) -> int:
        """How many of the scheduled matches are there."""
        return sum(self._rounds.values())

    @property
    def finished(self) -> bool:
        """Whether every match has been played."""
        return self.played == self.scheduled

    @cached_property
    def run_options(self) -> list[str]:
        """What `caverna run` needs to play by these rules, even if the game's have changed."""
        rules, settings = self.rules, self.rules.settings
        with suppress(CavernaError):  # the game may not be installed
            game = Registry().games[rules.game]
            defaults = {option.name: option.show(option.default) for option in game.options}
            played_by = stored_settings(game, rules.settings)
            settings = {k: v for k, v in played_by.items() if v != defaults.get(k)}
        words = ["--game", rules.game]
        words += [word for name in settings for word in ("--set", f"{name}={settings[name]}")]
        words += ["--max-turns", str(rules.max_turns)] if rules.max_turns else []
        return words + ["--fog"] * rules.fog

    def scheduled_for(self, agent: Entry) -> int:
        """How many matches it has in the finished tournament."""
        opponents = self._one("SELECT count(*) FROM pairs WHERE agent = ?", self._keys[agent.name])
        return int(opponents * self.players * len(self.maps) * self.repeats)

    def complete_rounds(self) -> set[tuple[str, int]]:
        """Each map's name and repeat that has been played by all agents that have begun."""
        begun = {self._keys[each.name] for each in self.agents if any(self.matches_of(each))}
        pairs = self._query("SELECT agent, coalesce(nullif(opponent, ''), agent) FROM pairs")
        due = sum(map(begun.issuperset, pairs))
        return {each for each, played in self._rounds.items() if played == due}

    def matches(self) -> Iterator[MatchRow]:
        """Those of the `selected` agent, or of each in turn, so a pair's match comes twice."""
        agents = [self.selected] if self.selected else self.agents
        return (row for agent in agents for row in self.matches_of(agent))

    def matches_of(self, agent: Entry) -> Iterator[MatchRow]:
        """Its side of each match, in the order of the maps, repeats, opponents and seats."""
        order = "ORDER BY maps.place, repeat, other.place, player"
        values = {"agent": self._keys[agent.name], "repeats": self.repeats}
        return self._rows(f"agent = :agent AND {IS_SCHEDULED} {order}", values)

    def stored(self) -> Iterator[MatchRow]:
        """A row for each match in the file, map by map, even if the standings leave it out."""
        if self.selected:
            return self._rows("agents.name = ? ORDER BY map", (self.selected.name,))
        first_seat = "player = (SELECT min(player) FROM matches AS seat WHERE seat.id = matches.id)"
        return self._rows(f"{first_seat} ORDER BY map", ())

    def find(self, match: str) -> MatchRow:
        """The match with this id, even of an agent or a map that has changed since."""
        for row in self._rows("id = ? ORDER BY player", (match,)) if match.isascii() else ():
            if self.selected is None or row.agent == self.selected.name:
                return row
        whose = f" of {self.selected.name}" if self.selected else ""
        advice = "`caverna report FOLDER --matches` lists their ids."
        raise InputError(f"there is no match '{match}'{whose}. {advice}", str(self.folder))

    def seats(self, row: MatchRow) -> list[MatchRow]:
        """All rows of its match, by seat."""
        if row.opponent is None:
            return [row]
        return list(self._rows(f"{_SAME_MATCH} ORDER BY player", (row.id, row.seed)))

    def log(self, row: MatchRow) -> str:
        """What the row's agent printed. Pass it through `printable` before it is shown."""
        return str(self._stored("log", row))

    def replay(self, row: MatchRow) -> Replay:
        """The whole match. Raises `InputError` if it is damaged."""
        first, *others = self.seats(row)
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
        return f"{RUN} {self._arguments(row, self.run_options)}"

    def watch_command(self, row: MatchRow) -> str:
        """What plays it again on the screen, where there is no turn limit."""
        words = self.run_options
        pairs = zip(["", *words], words, strict=False)
        options = [word for before, word in pairs if "--max-turns" not in (before, word)]
        return f"caverna play {self._arguments(row, options)}"

    def changes(self, row: MatchRow, registry: Registry) -> list[str]:
        """Why `run_command` may not give this match again: a sentence for each changed file."""
        keys = [self._stored("agent", seat) for seat in self.seats(row)]
        maps = self._changed_maps("key = ?", [self._stored("map", row)], registry)
        return [*self._changes(keys, registry).values(), *maps.values()]

    def changed_agents(self, registry: Registry) -> dict[str, str]:
        """The same for all `agents`, by name."""
        return self._changes(list(self._keys.values()), registry)

    def changed_maps(self, registry: Registry) -> dict[str, str]:
        """The same for all `maps`, by name."""
        return self._changed_maps("place NOT NULL", [], registry)

    @cached_property
    def _rounds(self) -> dict[tuple[str, int], int]:
        """How many matches have been played, by map and repeat."""
        query = f"""SELECT name, repeat, count(*) FROM maps CROSS JOIN matches ON key = map
                    WHERE player = 0 AND {IS_SCHEDULED} GROUP BY key, repeat"""
        counts = self._query(query, {"repeats": self.repeats})
        return {(name, repeat): played for name, repeat, played in counts}

    def _arguments(self, row: MatchRow, options: list[str]) -> str:
        first, *others = (self._stored("agents.source", seat) for seat in self.seats(row))
        words = [self._stored("maps.source", row), "--agent", first]
        words += [word for other in others for word in ("--opponent", other)]
        return shell_command([*words, *options, "--seed", str(row.seed)])

    def _changed_maps(self, which: str, values: list[str], registry: Registry) -> dict[str, str]:
        from caverna.tournament.store.changes import find_changed_maps

        rows = self._query(f"SELECT name, source, setup FROM maps WHERE {which}", values)
        setups = {Entry(name=name, source=source): setup for name, source, setup in rows}
        return find_changed_maps(setups, self._facts, registry)

    def _changes(self, keys: list[str], registry: Registry) -> dict[str, str]:
        from caverna.tournament.store.changes import StoredAgent, find_changes

        query = f"SELECT {', '.join(StoredAgent._fields)} FROM agents WHERE key = ?"
        agents = [StoredAgent._make(self._query(query, (key,)).fetchone()) for key in keys]
        maps = [Path(entry.source) for entry in self.maps]
        return find_changes(agents, maps, self._facts, registry)

    def _named(self, name: str) -> Entry:
        agents = {each.source: each for each in self.agents} | {e.name: e for e in self.agents}
        if name not in agents:
            advice = did_you_mean(name, agents) or " The standings list their names."
            raise InputError(f"there is no agent '{name}'.{advice}", str(self.folder))
        return agents[name]

    def _stored(self, column: str, row: MatchRow) -> Any:
        """A column of the row, of its agent or of its map."""
        query = f"""SELECT {column} FROM matches, agents, maps
                    WHERE agents.key = agent AND maps.key = map AND {_SAME_MATCH} AND player = ?"""
        return self._one(query, row.id, row.seed, row.player)

    def _rows(self, condition: str, values: Any) -> Iterator[MatchRow]:
        found = self._query(f"{_ROWS} WHERE {condition}", values)
        game = self.rules.game
        return (MatchRow(game=game, **dict(zip(_FIELDS, row, strict=True))) for row in found)

    def _one(self, query: str, *values: object) -> Any:
        return self._query(query, values).fetchone()[0]

    def _entries(self, table: str, condition: str = "TRUE") -> list[Entry]:
        query = f"SELECT name, source FROM {table} WHERE place NOT NULL AND {condition}"
        found = self._query(f"{query} ORDER BY place")
        return [Entry(name=name, source=source) for name, source in found]


@contextmanager
def open_results(folder: str | Path, *, agent: str | None = None) -> Iterator[Results]:
    """A tournament's results as they are at this moment, finished or not; or one `agent`'s."""
    with take_snapshot(Path(folder)) as snapshot:
        yield Results(snapshot, agent)


def stored_replay(folder: Path, match: str) -> Replay:
    with open_results(folder) as results:
        return results.replay(results.find(match))
