"""The table of best scores: ten for each map and each choice of settings."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from caverna.maps.sets import MapFile
from caverna.play.saves.progress import map_key
from caverna.play.saves.stored_file import StoredFile

VERSION = 1
KEPT = 10


@dataclass(frozen=True, kw_only=True)
class Score:
    game: str
    map: str
    """From `map_key`. An old score has only the name of the file."""
    score: float
    date: str
    settings: str
    """Those that differ from the defaults."""

    @property
    def table(self) -> tuple[str, str, str]:
        return self.game, self.map, self.settings


@dataclass
class Scores:
    scores: list[Score] = field(default_factory=list)

    def on(self, game: str, file: MapFile, settings: str | None = None) -> list[Score]:
        """The scores on a map, highest first. Without `settings`, those of every table."""
        places = (game, map_key(file)), (game, file.name)
        here = (each for each in self.scores if (each.game, each.map) in places)
        return _ranked(each for each in here if settings in (None, each.settings))

    def add(self, new: Score) -> bool:
        """Whether it is now the highest of its table."""
        kept = _ranked([*(each for each in self.scores if each.table == new.table), new])[:KEPT]
        self.scores = [each for each in self.scores if each.table != new.table] + kept
        return kept[0] is new


class ScoreTable(StoredFile[Scores]):
    format, version, content = "caverna-scores", VERSION, Scores


def _ranked(scores: Iterable[Score]) -> list[Score]:
    return sorted(scores, key=lambda score: -score.score)
