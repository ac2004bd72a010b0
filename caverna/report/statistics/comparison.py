"""Two agents on the same maps, judged as the standings judge a pair."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from caverna.report.figures import counted

if TYPE_CHECKING:
    from caverna.tournament.store.rows import MatchRow

POINTS = {"won": 1.0, "drawn": 0.5}


@dataclass(frozen=True, kw_only=True)
class MapFigures:
    """One agent's matches on one map, as shares and a mean."""

    won: float
    """The share of them that it won. A draw is half a win."""
    forfeited: float = 0
    """The share of them that it forfeited."""
    score: float = 0
    """Its mean score."""

    @classmethod
    def by_map(cls, rows: "Iterable[MatchRow]") -> "dict[str, MapFigures]":
        """The figures of one agent's matches, by the name of the map."""
        from statistics import fmean

        groups = defaultdict(list)
        for row in rows:
            groups[row.map].append(row)
        return {
            name: cls(
                won=fmean(POINTS.get(row.outcome, 0) for row in group),
                forfeited=fmean(row.outcome == "forfeit" for row in group),
                score=fmean(row.score for row in group),
            )
            for name, group in groups.items()
        }

    @property
    def key(self) -> tuple[float, float, float]:
        """Sorts from worst to best, as the standings do: wins, fewest forfeits, score."""
        return self.won, -self.forfeited, self.score


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """How a new agent did against an old one. Every difference is new minus old."""

    verdict: Literal["better", "worse", "unclear"]
    """Two equal agents get "unclear" at least 19 times in 20."""
    ahead: int
    """On how many maps the new agent did better: by wins, then forfeits, then score."""
    behind: int
    """On how many it did worse."""
    level: int
    """On how many the two did the same."""
    win_rate_difference: float
    """The mean over the maps, from -1 to 1."""
    win_rate_interval: tuple[float, float]
    """Its 95% interval."""
    score_difference: float
    """The median over the maps on which the scores differ; 0 if there are none."""
    score_interval: tuple[float, float] | None
    """Its 95% interval, or None if the scores differ on too few maps to say."""

    def sentences(self) -> list[str]:
        """The evidence for the verdict, for people to read."""
        from caverna.report.statistics.sign_test import maps_needed

        low, high = (100 * end for end in self.win_rate_interval)
        lines = [
            f"Better on {counted(self.ahead, 'map')}, worse on {self.behind:,}, "
            f"the same on {self.level:,}.",
            f"Win rate: {100 * self.win_rate_difference:+.0f} points "
            f"(95% interval {low:+.0f} to {high:+.0f}).",
        ]
        if self.score_interval or self.score_difference:
            ends = self.score_interval
            interval = f"95% interval {ends[0]:+,.1f} to {ends[1]:+,.1f}" if ends else ""
            lines.append(
                f"Median score, where it differs: {self.score_difference:+,.1f} "
                f"({interval or 'too few maps for an interval'})."
            )
        if self.ahead + self.behind < (needed := maps_needed()):
            lines.append(f"Too few maps differ to say: a verdict needs at least {needed}.")
        return lines


def compare_agents(old: Mapping[str, MapFigures], new: Mapping[str, MapFigures]) -> Comparison:
    """A paired comparison, on the maps that both have played, by docs/statistics.md."""
    import numpy as np

    from caverna.report.statistics.intervals import mean_interval
    from caverna.report.statistics.sign_test import clearly_ahead, median_interval, overall_signs

    maps = [name for name in old if name in new]
    if not maps:
        raise ValueError("the two agents have no map in common")
    leads = np.subtract([new[n].key for n in maps], [old[n].key for n in maps], dtype=float).round(
        9
    )
    signs = overall_signs(np.sign(leads))
    scores = [lead for lead in leads[:, 2].tolist() if lead]
    # As in the standings, only the agent that ranks higher can be clearly ahead.
    totals = tuple(leads.sum(axis=0).round(9))
    better = totals > (0, 0, 0) and clearly_ahead(leads[None])[0]
    worse = totals < (0, 0, 0) and clearly_ahead(-leads[None])[0]
    return Comparison(
        verdict="better" if better else "worse" if worse else "unclear",
        ahead=int((signs > 0).sum()),
        behind=int((signs < 0).sum()),
        level=int((signs == 0).sum()),
        win_rate_difference=float(leads[:, 0].mean()),
        win_rate_interval=mean_interval(leads[:, 0].tolist(), -1, 1),
        score_difference=float(np.median(scores or [0])),
        score_interval=median_interval(scores),
    )
