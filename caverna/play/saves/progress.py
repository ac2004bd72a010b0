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


@dataclass
class Progress:
    wins: list[Win] = field(default_factory=list)
    choices: list[Choices] = field(default_factory=list)
    """One for each game, the latest last."""
    runs: list[Run] = field(default_factory=list)
    """The latest last. All the others can be continued."""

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
        """Returns the runs that are no longer kept.

        A map keeps its latest run, and an earlier one that is longer. So a few steps in a fresh
        match never replace hours of play.
        """
        place = new.choices.game, new.choices.map
        earlier = [run for run in self.runs if run.replay != new.replay]
        here = [run for run in earlier if (run.choices.game, run.choices.map) == place]
        to_beat = new.turns if new.can_continue else 0
        longer = [run for run in here if run.can_continue and run.turns > to_beat]
        longest = max(longer, key=lambda run: run.turns, default=None)
        kept = [run for run in earlier if run.can_continue and (run is longest or run not in here)]
        self.runs = [*kept, new]
        return [run for run in earlier if run not in kept]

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
    """What finds the map again from any folder."""
    return file.name if file.map_set else os.path.realpath(file.path)


def digest(layout: Layout) -> str:
    return hashlib.sha256("\n".join(layout.rows).encode()).hexdigest()[:16]
