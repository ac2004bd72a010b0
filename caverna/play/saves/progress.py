"""What lasts between sittings: the maps won, the last choices, and the run to continue."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from caverna.engine.layout import Layout
from caverna.maps.sets import MapFile, MapSet, bundled_maps
from caverna.play.saves.json_file import StoredFile, record
from caverna.support.errors import CavernaError

FORMAT, VERSION = "caverna-progress", 1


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


@dataclass(frozen=True, kw_only=True)
class LastRun:
    """Its turns are in a replay file of their own."""

    choices: Choices
    outcome: str
    turns: int
    aids: list[str]


@dataclass
class Progress:
    wins: list[Win] = field(default_factory=list)
    choices: list[Choices] = field(default_factory=list)
    """One for each game, the latest last."""
    run: LastRun | None = None

    def results(self, game: str, file: MapFile) -> list[Win]:
        """The best for each combination of aids and settings, the best of all first."""
        key = game, map_key(file)
        return sorted((w for w in self.wins if (w.game, w.map) == key), key=lambda win: win.rank)

    def unwon(self, map_set: MapSet) -> list[MapFile]:
        won = {win.map for win in self.wins if win.game == map_set.game}
        return [file for file in bundled_maps([map_set]) if file.name not in won]

    def add(self, new: Win) -> None:
        on_map = [win for win in self.wins if (win.game, win.map) == (new.game, new.map)]
        current = [win for win in on_map if win.digest == new.digest]
        rivals = [win for win in current if (win.aids, win.settings) == (new.aids, new.settings)]
        self.wins = [
            *(win for win in self.wins if win not in on_map),
            *(win for win in current if win not in rivals),
            min([*rivals, new], key=lambda win: win.rank),
        ]

    def choose(self, choices: Choices) -> None:
        self.choices = [*(each for each in self.choices if each.game != choices.game), choices]


class ProgressFile(StoredFile[Progress]):
    def __init__(self, path: Path) -> None:
        super().__init__(path, format=FORMAT, version=VERSION, parse=_parse, empty=Progress)

    @contextmanager
    def changing(self) -> Iterator[Progress]:
        """Saves what the block changes. Play goes on if that fails, with a notice."""
        try:
            progress, failure = self.read(), None
        except CavernaError as error:
            progress, failure = Progress(), error
        try:
            yield progress
            if failure:
                raise failure
            self.write(asdict(progress))
        except CavernaError as error:
            self.notice = f"Your progress was not saved. {error}"


def map_key(file: MapFile) -> str:
    """What finds the map again from any folder."""
    return file.name if file.map_set else os.path.realpath(file.path)


def digest(layout: Layout) -> str:
    return hashlib.sha256("\n".join(layout.rows).encode()).hexdigest()[:16]


def _parse(data: Any) -> Progress:
    run = data["run"]
    return Progress(
        wins=[record(Win, entry) for entry in data["wins"]],
        choices=[record(Choices, entry) for entry in data["choices"]],
        run=run and record(LastRun, run | {"choices": record(Choices, run["choices"])}),
    )
