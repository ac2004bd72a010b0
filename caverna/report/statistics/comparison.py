"""Two agents on the same maps and seeds, judged as the standings judge a pair."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import isfinite
from operator import attrgetter
from typing import Any, Literal

import numpy as np

from caverna.report.statistics import permutation_test
from caverna.report.statistics.intervals import Interval
from caverna.report.statistics.tally import mean_figures, without_gain_by_forfeit
from caverna.support.errors import counted
from caverna.tournament.store.rows import MatchRow

_FIGURES = ("wins", "score", "forfeits")


@dataclass(frozen=True, kw_only=True)
class MapFigures:
    """One agent's matches on one map, as shares and a mean."""

    won: float
    """The share of them that it won. A draw is half a win."""
    forfeited: float = 0
    """The share of them that it forfeited."""
    score: float = 0
    """Its mean score."""
    matches: int = field(default=1, compare=False)
    """How many there are."""
    seeds: Mapping[int, tuple[float, float, float]] = field(default_factory=dict, compare=False)
    """The `key` of each repeat alone."""

    @classmethod
    def by_map(cls, rows: Iterable[MatchRow]) -> "dict[str, MapFigures]":
        """The figures of one agent's matches, by the name of the map."""
        figures = {}
        for name, own in _grouped(rows, "map").items():
            won, score, forfeits = mean_figures(own)
            seeds = {n: mean_figures(group) for n, group in _grouped(own, "repeat").items()}
            figures[name] = cls(
                won=won, score=score, forfeited=abs(forfeits), matches=len(own), seeds=seeds
            )
        return figures

    @property
    def key(self) -> tuple[float, float, float]:
        """Sorts from worst to best, as the standings do: wins, score, fewest forfeits."""
        return self.won, self.score, -self.forfeited


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """How a new agent did against an old one. Every difference is the mean of new minus old."""

    verdict: Literal["better", "worse", "unclear"]
    """The first interval that excludes 0 decides. Equal agents get "unclear" 19 times in 20."""
    ahead: int
    """On how many maps the new agent did better: by wins, then score, then forfeits."""
    behind: int
    """On how many it did worse."""
    level: int
    """On how many the two did the same."""
    win_rate_difference: float
    """From -1 to 1."""
    win_rate_interval: tuple[float, float]
    """Its 95% interval, from the test that gives the verdict."""
    score_difference: float
    """In the game's points."""
    score_interval: tuple[float, float] | None
    """Its interval, or None if there are too few matches for one."""
    forfeit_rate_difference: float = 0
    """From -1 to 1. Less is better."""
    forfeit_rate_interval: tuple[float, float] = (-1, 1)
    """Its interval."""
    decided_by: str | None = None
    """One of "wins", "score" and "forfeits", unless it is unclear."""
    these_maps_only: bool = False
    """Whether the maps were too few to say anything about other maps."""
    more_matches: int | None = None
    """If it is unclear, about how many more each agent needs. None if neither leads at all."""

    def sentences(self) -> list[str]:
        """The evidence for the verdict, for people to read."""
        lines = [
            f"Better on {counted(self.ahead, 'map')}, worse on {self.behind:,}, "
            f"the same on {self.level:,}.",
            _difference("Win rate", self.win_rate_difference, self.win_rate_interval, 100),
            _difference("Mean score", self.score_difference, self.score_interval, 1),
        ]
        if self.forfeit_rate_difference:
            rate, interval = self.forfeit_rate_difference, self.forfeit_rate_interval
            lines.append(_difference("Forfeit rate", rate, interval, 100))
        return [*self._remarks(), *lines]

    def _remarks(self) -> Iterator[str]:
        if self.decided_by and (earlier := _FIGURES[: _FIGURES.index(self.decided_by)]):
            yield f"The verdict goes by {self.decided_by}: {' and '.join(earlier)} are too close."
        if self.more_matches:
            how = "raise --seeds, or add maps" if self.these_maps_only else "add maps"
            more = counted(self.more_matches, "more match")
            yield f"About {more} for each agent would settle it: {how}."
        elif self.verdict == "unclear":
            yield "Neither leads at all, so more matches may not settle it."
        elif self.these_maps_only:
            many = permutation_test.MANY_MAPS
            yield f"This holds for these maps only. A verdict on others takes {many} maps."


def compare_agents(old: Mapping[str, MapFigures], new: Mapping[str, MapFigures]) -> Comparison:
    """A paired comparison, on the maps that both have played, by docs/statistics.md."""
    maps = [(old[name], new[name]) for name in old if name in new]
    if not maps:
        raise ValueError("the two agents have no map in common")
    few_maps = len(maps) < permutation_test.MANY_MAPS
    trials = [trial for pair in maps for trial in _trials(*pair, by_seed=few_maps)]
    before, after = without_gain_by_forfeit(np.array(trials, dtype=float).swapaxes(0, 1))
    differences = (after - before).round(9)
    signs = permutation_test.clear_signs(differences).tolist()
    sign, figure = next(
        ((s, name) for s, name in zip(signs, _FIGURES, strict=True) if s), (0, None)
    )
    wins, score, forfeits = differences.mean(axis=0).tolist()
    of_wins, of_score, of_forfeits = permutation_test.intervals(differences * (1, 1, -1))
    more = None if sign else permutation_test.more_trials_needed(differences)
    a_trial = sum(figures.matches for _, figures in maps) / len(trials)
    keys = [[np.round(figures.key, 9).tolist() for figures in pair] for pair in maps]
    return Comparison(
        verdict="better" if sign > 0 else "worse" if sign < 0 else "unclear",
        ahead=sum(now > was for was, now in keys),
        behind=sum(now < was for was, now in keys),
        level=sum(now == was for was, now in keys),
        win_rate_difference=wins,
        win_rate_interval=_within_one(of_wins),
        score_difference=score,
        score_interval=of_score if all(map(isfinite, of_score)) else None,
        forfeit_rate_difference=0 - forfeits,
        forfeit_rate_interval=_within_one(of_forfeits),
        decided_by=figure,
        these_maps_only=few_maps,
        more_matches=more and round(float(f"{more * a_trial:.2g}")),
    )


def _trials(old: MapFigures, new: MapFigures, *, by_seed: bool) -> list[Sequence[Sequence[float]]]:
    shared = sorted(old.seeds.keys() & new.seeds.keys()) if by_seed else []
    return [(old.seeds[n], new.seeds[n]) for n in shared] or [(old.key, new.key)]


def _grouped(rows: Iterable[MatchRow], by: str) -> dict[Any, list[MatchRow]]:
    groups = defaultdict(list)
    for row in rows:
        groups[attrgetter(by)(row)].append(row)
    return groups


def _within_one(interval: Interval) -> Interval:
    return max(interval[0], -1), min(interval[1], 1)


def _difference(name: str, value: float, interval: Interval | None, scale: int) -> str:
    def figure(number: float) -> str:
        # Never round to 0, which would hide on which side of it an interval ends.
        return (
            f"{scale * number:+,.1f}" if abs(scale * number) >= 0.05 else f"{scale * number:z.1g}"
        )

    ends = f"95% interval {' to '.join(map(figure, interval))}" if interval else "too few matches"
    return f"{name}: {figure(value)}{' percentage points' * (scale > 1)} ({ends})."
