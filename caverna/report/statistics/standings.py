"""Ranks the agents: by wins or rating, then by score, then by fewest forfeits."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import compress, pairwise
from math import comb
from statistics import fmean
from typing import NamedTuple

from caverna.report.statistics.intervals import Interval, mean_interval, score_interval
from caverna.report.statistics.permutation_test import MANY_MAPS, clearly_ahead
from caverna.report.statistics.ratings import rate
from caverna.report.statistics.tally import Tally
from caverna.tournament.store.results import Results
from caverna.tournament.store.rows import MatchRow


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
    maps: int
    """How many have matches that count."""
    trials: int
    """How many the clear leads rest on: the maps, or with few maps, their seeds."""
    pairs: int
    """How many pairs of agents were compared."""


def standings(results: Results) -> Standings:
    # Agents are numbered by name, so the order in which they were entered changes no figure.
    agents = sorted(results.agents, key=lambda entry: entry.name)
    paired, rounds = results.players > 1, results.complete_rounds()
    if paired and not rounds:  # ratings allow for who met whom, so they can take every match
        rounds = {(row.map, row.repeat) for each in agents for row in results.matches_of(each)}
    tally = partial(Tally, [entry.name for entry in agents], rounds, paired=paired)
    by_map = tally(by_seed=False)
    by_trial = tally(by_seed=True) if by_map.trials < min(MANY_MAPS, len(rounds)) else by_map
    lines, wins = [], []
    for number, entry in enumerate(agents):
        stored = list(results.matches_of(entry))
        rows = [row for row in stored if (row.map, row.repeat) in rounds]
        for each in {by_map, by_trial}:
            each.add(number, rows)
        lines.append(_summarise(entry.name, rows))
        lines[-1].played, lines[-1].scheduled = len(stored), results.scheduled_for(entry)
        wins.append(Counter((row.opponent, row.outcome == "won") for row in rows))
    if paired:
        # One map says nothing of others, but its seeds are a fair sample of that map itself.
        rated = by_trial if len(results.maps) == 1 else by_map
        for number, rating in rate(rated.shares(), rated.met).items():
            lines[number].rating, lines[number].rating_interval, lines[number].group = rating
    order = _rank(lines, by_map)
    pairs = comb(sum(line.matches > 0 for line in lines), 2)
    _add_leads(lines, order, by_trial, pairs)
    if paired:
        _add_records(lines, order, wins)
    return Standings([lines[number] for number in order], by_map.trials, by_trial.trials, pairs)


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


def _rank(lines: list[Standing], tally: Tally) -> list[int]:
    """Gives each line its score and rank, and returns their numbers, best first."""
    by_map = {n: tally.by_trial(n) for n, line in enumerate(lines) if line.matches}
    scores = [score for figures in by_map.values() for score in figures[:, 1].tolist()]
    seen = min(scores, default=0), max(scores, default=0)
    merits: list[tuple[float, ...]] = [()] * len(lines)
    for number, figures in by_map.items():
        line = lines[number]
        wins, score, forfeits = figures.mean(axis=0).tolist()
        line.score, line.score_interval = score, score_interval(figures[:, 1].tolist(), seen)
        first = wins if line.rating is None else line.rating
        # Rounded, or the last bit of a sum of thirds would settle a tie.
        merits[number] = tuple(round(value, 9) for value in (first, score, forfeits))
    order = sorted(range(len(lines)), key=merits.__getitem__, reverse=True)
    for place, (upper, lower) in enumerate(pairwise(order), start=2):
        lines[lower].rank = lines[upper].rank if merits[upper] == merits[lower] else place
    return order


def _add_leads(lines: list[Standing], order: list[int], tally: Tally, pairs: int) -> None:
    for place, number in enumerate(order[:-1]):
        line = lines[number]
        if below := [other for other in order[place:] if lines[other].rank > line.rank]:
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
