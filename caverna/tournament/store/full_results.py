"""What reports need of the results, beyond the public `Results`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from caverna.plugin.registry import Registry
from caverna.replays.replay import Replay
from caverna.support.errors import InputError, did_you_mean
from caverna.tournament.store.results import Results
from caverna.tournament.store.rows import Entry, MatchRow
from caverna.tournament.store.snapshot import Snapshot, take_snapshot


class FullResults(Results):
    def __init__(self, snapshot: Snapshot, agent: str | None) -> None:
        super().__init__(snapshot)
        self.folder, self.warnings = snapshot.path.parent, snapshot.warnings
        self.rules = snapshot.facts.rules
        self.players = self.rules.players
        self.run_options = snapshot.facts.run_options
        """What `caverna run` needs to play by these rules."""
        self.scheduled = self._scheduled
        """How many matches the finished tournament has."""
        self.selected = None if agent is None else self._named(agent)
        """The agent whose matches alone are wanted."""

    @property
    def played(self) -> int:
        """How many of the scheduled matches are there."""
        return sum(self._rounds.values())

    def complete_rounds(self) -> set[tuple[str, int]]:
        """The map's name and the repeat, wherever all agents that have begun have finished."""
        begun = {self._keys[each.name] for each in self.agents if any(self.matches_of(each))}
        pairs = self._query("SELECT agent, coalesce(nullif(opponent, ''), agent) FROM pairs")
        due = sum(map(begun.issuperset, pairs))
        return {each for each, played in self._rounds.items() if played == due}

    def opponents_of(self, agent: Entry) -> list[str]:
        """The names of those that it is to meet."""
        query = "SELECT name FROM pairs, agents WHERE agent = ? AND key = opponent ORDER BY place"
        return [name for (name,) in self._query(query, (self._keys[agent.name],))]

    def scheduled_for(self, agent: Entry) -> int:
        """How many matches it has in the finished tournament."""
        a_round = 1 if self.players == 1 else 2 * len(self.opponents_of(agent))
        return a_round * len(self.maps) * self.repeats

    def matches(self) -> Iterator[MatchRow]:
        return self.matches_of(self.selected) if self.selected else super().matches()

    def stored(self) -> Iterator[MatchRow]:
        """A row for each match in the file, scheduled or not, map by map."""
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
        return self._seats(row)

    def changes(self, row: MatchRow, registry: Registry) -> list[str]:
        """Why `run_command` may not give this match again: a sentence for each changed file."""
        keys = [self._stored("agent", seat) for seat in self._seats(row)]
        maps = self._changed_maps("key = ?", [self._stored("map", row)], registry)
        return [*self._changes(keys, registry).values(), *maps.values()]

    def changed_agents(self, registry: Registry) -> dict[str, str]:
        """The same for all `agents`, by name."""
        return self._changes(list(self._keys.values()), registry)

    def changed_maps(self, registry: Registry) -> dict[str, str]:
        """The same for all `maps`, by name."""
        return self._changed_maps("place NOT NULL", [], registry)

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


@contextmanager
def open_full_results(folder: str | Path, *, agent: str | None = None) -> Iterator[FullResults]:
    with take_snapshot(Path(folder)) as snapshot:
        yield FullResults(snapshot, agent)


def stored_replay(folder: Path, match: str) -> Replay:
    with open_full_results(folder) as results:
        return results.replay(results.find(match))
