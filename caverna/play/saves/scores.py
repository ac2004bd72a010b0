"""The table of best scores: ten for each map and each choice of settings."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date
from pathlib import Path
from typing import Any

from caverna.engine.game import Game
from caverna.engine.options import Option, Settings
from caverna.play.saves.json_file import StoredFile, record
from caverna.support.errors import CavernaError

FORMAT, VERSION = "caverna-scores", 1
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


class ScoreTable(StoredFile[list[Score]]):
    def __init__(self, path: Path) -> None:
        super().__init__(path, format=FORMAT, version=VERSION, parse=_parse, empty=list)

    def best(self, game: str, map_name: str) -> list[Score]:
        """Those of all settings, highest first."""
        return _ranked([each for each in self.peek() if each.table[:2] == (game, map_name)])

    def high_scores(self, game: str, settings: str) -> dict[str, float]:
        """The highest on each map, by its name."""
        rising = reversed(_ranked(self.peek()))
        return {s.map: s.score for s in rising if (s.game, s.settings) == (game, settings)}

    def add(self, game: Game[Any], points: float, settings: str) -> int | None:
        """The score's rank, from 1, if it made the table."""
        today = date.today().isoformat()
        new = Score(
            game=game.name, map=game.layout.name, score=points, date=today, settings=settings
        )
        try:
            scores = [*self.read(), new]
            kept = _ranked([each for each in scores if each.table == new.table])[:_KEPT]
            others = [each for each in scores if each.table != new.table]
            self.write({"scores": [*map(asdict, others + kept)]})
        except CavernaError as error:
            self.notice = f"Your score of {points:.0f} was not saved. {error}"
            return None
        return next((rank for rank, score in enumerate(kept, start=1) if score is new), None)


def unusual_settings(options: Sequence[Option], settings: Settings) -> str:
    """Those that differ from a person's defaults, as in "Difficulty=HARD lives=5"."""
    shown = ((option, option.show(settings[option.name])) for option in options)
    return " ".join(
        f"{option.name}={value}"
        for option, value in shown
        if value not in (option.show(option.default), option.for_person)
    )


def _parse(data: Any) -> list[Score]:
    return [record(Score, entry) for entry in data["scores"]]


def _ranked(scores: list[Score]) -> list[Score]:
    return sorted(scores, key=lambda score: -score.score)
