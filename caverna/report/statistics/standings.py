"""Ranks the agents: by wins or rating, then by matches finished, then by score."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress, pairwise
from math import comb
from statistics import fmean
from typing import NamedTuple

from caverna.report.statistics.intervals import Interval, mean_interval, score_interval
from caverna.report.statistics.ratings import Rating, rate
from caverna.report.statistics.sign_test import clearly_ahead
from caverna.report.statistics.tally import Tally
from caverna.tournament.store.results import Results
from caverna.tournament.store.rows import MatchRow

_NOT_FINISHED = {"forfeits": ("forfeit",), "completed": ("forfeit", "resigned")}


class Record(NamedTuple):
    """One agent's matches against another."""

    won: int
    drawn: int
    lost: int


@dataclass(kw_only=True)
class Standing:
    """Of the matches that count. Rates and the score are means over maps; None without a match."""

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
    clearly_ahead_of: list[str] = field(default_factory=list)
    resignations: int = 0
    played: int = 0
    """Its stored matches, those that do not count yet included."""
    scheduled: int = 0
    draws: int = 0
    rating: float | None = None
    rating_interval: Interval | None = None
    group: int | None = None
    against: dict[str, Record] = field(default_factory=dict)


class Standings(NamedTuple):
    lines: list[Standing]
    """Best first."""
    rank_by: str
    maps: int
    """How many have matches that count."""
    pairs: int
    """How many pairs of agents were compared."""


def standings(results: Results, rank_by: str = "forfeits") -> Standings:
    tally = Tally(results, _NOT_FINISHED[rank_by])
    lines, wins = [], []
    for number, entry in enumerate(tally.agents):
        stored = list(results.matches_of(entry))
        rows = list(filter(tally.counts, stored))
        tally.add(number, rows)
        lines.append(_summarise(entry.name, rows))
        lines[-1].played, lines[-1].scheduled = len(stored), results.scheduled_for(entry)
        wins.append(Counter((row.opponent, row.outcome == "won") for row in rows))
    by_map = {n: tally.by_map(n) for n, line in enumerate(lines) if line.matches}
    scores = [score for figures in by_map.values() for score in figures[:, 2].tolist()]
    seen = min(scores, default=0), max(scores, default=0)
    ratings = _ratings(results, tally) if results.players > 1 else {}
    merits: list[tuple[float, ...]] = [()] * len(lines)
    for number, figures in by_map.items():
        line = lines[number]
        first, finished, line.score = figures.mean(axis=0).tolist()
        line.score_interval = score_interval(figures[:, 2].tolist(), seen)
        if number in ratings:
            first, line.rating_interval, line.group = ratings[number]
            line.rating = first
        # Rounded, or the last bit of a sum of thirds would settle a tie.
        merits[number] = tuple(round(value, 9) for value in (first, finished, line.score or 0))
    order = sorted(range(len(lines)), key=merits.__getitem__, reverse=True)
    for place, (upper, lower) in enumerate(pairwise(order), start=2):
        lines[lower].rank = lines[upper].rank if merits[upper] == merits[lower] else place
    pairs = comb(len(by_map), 2)
    _compare(lines, order, tally, pairs)
    if ratings:
        _add_records(lines, order, wins)
    maps = int(tally.met.any(axis=(0, 1)).sum())
    return Standings([lines[number] for number in order], rank_by, maps, pairs)


def _summarise(agent: str, rows: Sequence[MatchRow]) -> Standing:
    if not rows:
        return Standing(agent=agent)
    wins = defaultdict(list)
    for row in rows:
        wins[row.map].append(row.outcome == "won")
    rates = list(map(fmean, wins.values()))
    outcomes = Counter(row.outcome for row in rows)
    faults = Counter(row.fault for row in rows if row.fault)
    answers = sum(row.answers for row in rows)
    return Standing(
        agent=agent,
        matches=len(rows),
        wins=outcomes["won"],
        draws=outcomes["drawn"],
        resignations=outcomes["resigned"],
        win_rate=fmean(rates),
        win_rate_interval=mean_interval(rates),
        forfeits=faults.total(),
        forfeit_reasons=dict(faults.most_common()),
        turn_seconds=sum(row.seconds for row in rows) / answers if answers else None,
        slowest_turn_seconds=max(row.slowest for row in rows) if answers else None,
    )


def _ratings(results: Results, tally: Tally) -> dict[int, Rating]:
    """One map says nothing of others, but its seeds are a fair sample of that map itself."""
    if len(results.maps) == 1:
        tally = Tally(results, (), unit="repeat")
        for number, entry in enumerate(tally.agents):
            tally.add(number, list(filter(tally.counts, results.matches_of(entry))))
    return rate(tally.shares(), tally.met)


def _compare(lines: list[Standing], order: list[int], tally: Tally, pairs: int) -> None:
    for place, number in enumerate(order[:-1]):
        line = lines[number]
        below = [other for other in order[place:] if lines[other].rank > line.rank]
        clear = clearly_ahead(tally.leads(number, below), max(pairs, 1))
        line.clearly_ahead_of = [lines[other].agent for other in compress(below, clear)]
        line.too_close_to_next = lines[order[place + 1]].agent not in line.clearly_ahead_of


def _add_records(
    lines: list[Standing], order: list[int], wins: list[Counter[tuple[str | None, bool]]]
) -> None:
    for line, own in zip(lines, wins, strict=True):
        for other in order:
            name = lines[other].agent
            won, lost = own[name, True], wins[other][line.agent, True]
            if matches := won + own[name, False]:
                line.against[name] = Record(won, matches - won - lost, lost)
