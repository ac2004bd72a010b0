"""Ranks the agents: by wins, then by fewest forfeits, then by score."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from statistics import fmean
from typing import NamedTuple

from caverna.report.intervals import Interval, clearly_ahead, mean_interval, rate_interval
from caverna.tournament.results import Entry, Results, Row


@dataclass(kw_only=True)
class Standing:
    """Rates and the score are means over maps. They are None for an agent with no match yet."""

    rank: int = 1
    agent: str
    matches: int = 0
    wins: int = 0
    win_rate: float | None = None
    win_rate_interval: Interval | None = None
    forfeits: int = 0
    forfeit_reasons: dict[str, int] = field(default_factory=dict)
    score: float | None = None
    score_interval: Interval | None = None
    turn_seconds: float | None = None
    slowest_turn_seconds: float | None = None
    too_close_to_next: bool = False


class _Merit(NamedTuple):
    """Shares and a mean, in the order in which they count. More is better."""

    won: float
    finished: float
    score: float


def standings(results: Results) -> list[Standing]:
    """Best first. It holds the matches of two agents at most, however many there are."""
    table = [(agent, *_assess(agent, results)) for agent in results.agents]
    table.sort(key=lambda line: line[2], reverse=True)
    merits = (_by_map(results.matches_of(agent)) for agent, _, _ in table)
    for place, (((_, upper, mine), (_, lower, theirs)), maps) in enumerate(
        zip(pairwise(table), pairwise(merits), strict=True), start=2
    ):
        lower.rank = upper.rank if mine == theirs else place
        upper.too_close_to_next = not _clearly_better(*maps)
    return [standing for _, standing, _ in table]


def _assess(agent: Entry, results: Results) -> tuple[Standing, tuple[float, ...]]:
    rows = list(results.matches_of(agent))
    if not rows:
        return Standing(agent=agent.name), ()
    won, finished, scores = zip(*_by_map(rows).values(), strict=True)
    faults = Counter(row.fault for row in rows if row.fault)
    answers = sum(row.answers for row in rows)
    standing = Standing(
        agent=agent.name,
        matches=len(rows),
        wins=sum(row.outcome == "won" for row in rows),
        win_rate=fmean(won),
        win_rate_interval=rate_interval(won, len(rows)),
        forfeits=faults.total(),
        forfeit_reasons=dict(faults.most_common()),
        score=fmean(scores),
        score_interval=mean_interval(scores),
        turn_seconds=sum(row.seconds for row in rows) / answers if answers else None,
        slowest_turn_seconds=max(row.slowest for row in rows) if answers else None,
    )
    # Rounded, or the last bit of a sum of thirds would settle a tie.
    return standing, tuple(round(fmean(column), 9) for column in (won, finished, scores))


def _by_map(rows: Iterable[Row]) -> dict[str, _Merit]:
    merits = {}
    for name, group in groupby(rows, key=lambda row: row.map):
        each = [(row.outcome == "won", row.outcome != "forfeit", row.score) for row in group]
        merits[name] = _Merit(*map(fmean, zip(*each, strict=True)))
    return merits


def _clearly_better(upper: dict[str, _Merit], lower: dict[str, _Merit]) -> bool:
    """Judged on the first measure in which the two differ on any map."""
    for measure in range(len(_Merit._fields)):
        leads = [upper[name][measure] - lower[name][measure] for name in upper if name in lower]
        if any(leads):
            return clearly_ahead(leads)
    return False
