"""The maps that the player has won, their last choices, and the runs to continue."""

import hashlib
import os
from dataclasses import dataclass, field
from typing import Any

from caverna.engine.layout import Layout
from caverna.maps.sets import MapFile
from caverna.play.playlist import Playlist
from caverna.play.saves.stored_file import StoredFile

VERSION = 2


@dataclass(frozen=True, kw_only=True)
class Win:
    game: str
    map: str
    """From `map_key`."""
    digest: str
    """Of the map's rows, since a result says nothing about a map that has been edited."""
    score: float
    turns: int
    par: int
    """0 if it is not known."""
    aids: str
    """Such as "undo, hints"."""
    settings: str
    date: str

    @property
    def rank(self) -> tuple[float, int, int]:
        """Lower is better."""
        return -self.score, self.turns, len(self.aids) + len(self.settings)


@dataclass(frozen=True, kw_only=True)
class Choices:
    """A `Selection` as it is stored."""

    game: str
    map: str
    config: str
    settings: dict[str, str]
    agent: str
    opponents: list[str]
    seat: int = 0
    folder: str = ""


@dataclass(frozen=True, kw_only=True)
class Run:
    choices: Choices
    outcome: str
    turns: int
    aids: list[str]
    can_continue: bool
    replay: str
    """The file that holds its turns, as a path from the folder of the progress file."""

    def replaces(self, old: "Run") -> bool:
        """Only if it is at least as long, on the same map and with the same settings."""
        ours, theirs = ((c.game, c.map, c.config, c.settings) for c in (self.choices, old.choices))
        return self.can_continue and ours == theirs and self.turns >= old.turns


@dataclass
class Progress:
    wins: list[Win] = field(default_factory=list)
    choices: list[Choices] = field(default_factory=list)
    """One for each game, the latest last."""
    runs: list[Run] = field(default_factory=list)
    """The latest is last. Only that one may be a run that cannot be continued."""

    def results(self, game: str, file: MapFile) -> list[Win]:
        """The best for each combination of aids and settings, the best of all first."""
        key = game, map_key(file)
        return sorted((w for w in self.wins if (w.game, w.map) == key), key=lambda win: win.rank)

    def runs_on(self, game: str, file: MapFile) -> list[Run]:
        """Those that can be continued, the latest last."""
        key = game, map_key(file)
        return [r for r in self.runs if r.can_continue and (r.choices.game, r.choices.map) == key]

    def unwon(self, playlist: Playlist) -> list[MapFile]:
        won = {win.map for win in self.wins if win.game == playlist.game}
        return [file for file in playlist.maps if map_key(file) not in won]

    def add(self, new: Win) -> bool:
        """Whether it is now the best with its aids and settings."""
        on_map = [win for win in self.wins if (win.game, win.map) == (new.game, new.map)]
        current = [win for win in on_map if win.digest == new.digest]
        rivals = [win for win in current if (win.aids, win.settings) == (new.aids, new.settings)]
        best = min([new, *rivals], key=lambda win: win.rank)
        self.wins = [
            *(win for win in self.wins if win not in on_map),
            *(win for win in current if win not in rivals),
            best,
        ]
        return best is new

    def add_run(self, new: Run) -> list[Run]:
        """Returns the runs that are no longer kept."""
        earlier = [run for run in self.runs if run.replay != new.replay]
        dropped = [run for run in earlier if not run.can_continue or new.replaces(run)]
        self.runs = [*(run for run in earlier if run not in dropped), new]
        return dropped

    def choose(self, choices: Choices) -> None:
        self.choices = [*(each for each in self.choices if each.game != choices.game), choices]


class ProgressFile(StoredFile[Progress]):
    format, version, content = "caverna-progress", VERSION, Progress

    def upgraded(self, data: dict[str, Any]) -> dict[str, Any]:
        if data["version"] == 1 and (run := data["run"]):  # the only run, in a fixed file
            added = {"replay": "last-run.json", "can_continue": run["outcome"] == "unfinished"}
            return data | {"runs": [run | added]}
        return data


def map_key(file: MapFile) -> str:
    """A name that finds the map from any folder."""
    return file.name if file.map_set else os.path.realpath(file.path)


def digest(layout: Layout) -> str:
    return hashlib.sha256("\n".join(layout.rows).encode()).hexdigest()[:16]
