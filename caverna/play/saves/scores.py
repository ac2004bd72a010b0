"""The table of best scores: ten for each map and each choice of settings."""

from dataclasses import dataclass, field

from caverna.play.saves.stored_file import StoredFile

VERSION = 1
_KEPT = 10


@dataclass(frozen=True, kw_only=True)
class Score:
    game: str
    map: str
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

    def add(self, new: Score) -> int | None:
        """The score's rank, from 1, if it made the table."""
        kept = _ranked([*(each for each in self.scores if each.table == new.table), new])[:_KEPT]
        self.scores = [each for each in self.scores if each.table != new.table] + kept
        return next((rank for rank, score in enumerate(kept, start=1) if score is new), None)


class ScoreTable(StoredFile[Scores]):
    format, version, content = "caverna-scores", VERSION, Scores

    def best(self, game: str, map_name: str) -> list[Score]:
        """Those of all settings, highest first."""
        return _ranked([each for each in self.peek().scores if each.table[:2] == (game, map_name)])

    def high_scores(self, game: str, settings: str) -> dict[str, float]:
        """The highest on each map, by its name."""
        rising = reversed(_ranked(self.peek().scores))
        return {s.map: s.score for s in rising if (s.game, s.settings) == (game, settings)}


def _ranked(scores: list[Score]) -> list[Score]:
    return sorted(scores, key=lambda score: -score.score)
