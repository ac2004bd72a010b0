"""Adds up the matches that count, an agent at a time, so that any number fits in memory."""

from collections import defaultdict
from collections.abc import Sequence
from operator import attrgetter

import numpy as np

from caverna.report.statistics.comparison import POINTS
from caverna.report.statistics.intervals import Array
from caverna.tournament.store.results import Results
from caverna.tournament.store.rows import MatchRow


class Tally:
    """Each agent's mean points, matches finished and score, against each opponent on each map.

    Agents are numbered by name, so the order in which they were entered changes no figure.
    """

    def __init__(self, results: Results, unfinished: Sequence[str], unit: str = "map") -> None:
        """A match is finished unless its outcome is among `unfinished`.

        With the `unit` "repeat", the seeds take the place of the maps.
        """
        self._unfinished = unfinished
        self._rounds = results.complete_rounds()
        self._paired = results.players > 1
        self.agents = sorted(results.agents, key=lambda entry: entry.name)
        self._numbers = {entry.name: number for number, entry in enumerate(self.agents)}
        self._unit = attrgetter(unit)
        units = sorted(e.name for e in results.maps) if unit == "map" else range(results.repeats)
        self._maps = {each: number for number, each in enumerate(units)}
        shape = len(self.agents), len(self.agents) if self._paired else 1, len(self._maps)
        self._means: Array = np.zeros((*shape, 3))
        self.met = np.zeros(shape, dtype=bool)

    def counts(self, row: MatchRow) -> bool:
        """Ratings allow for who met whom, so until a round is complete they take every match."""
        return (row.map, row.repeat) in self._rounds or (self._paired and not self._rounds)

    def add(self, agent: int, rows: Sequence[MatchRow]) -> None:
        cells = defaultdict(list)
        for row in rows:
            opponent = 0 if row.opponent is None else self._numbers[row.opponent]
            figures = POINTS.get(row.outcome, 0), row.outcome not in self._unfinished, row.score
            cells[opponent, self._maps[self._unit(row)]].append(figures)
        for (opponent, place), each in cells.items():
            self._means[agent, opponent, place] = [sum(c) / len(c) for c in zip(*each, strict=True)]
            self.met[agent, opponent, place] = True

    def by_map(self, agent: int) -> Array:
        """A row for each map that it has played."""
        opponents = self.met[agent].sum(axis=0)
        played = opponents > 0
        return np.asarray(self._means[agent].sum(axis=0)[played] / opponents[played, None])

    def shares(self) -> Array:
        """Of the points between two agents. A match that neither won is a draw."""
        points = self._means[..., 0]
        return np.asarray(self.met * (1 + points - points.transpose(1, 0, 2)) / 2)

    def leads(self, agent: int, others: list[int]) -> Array:
        """Over each on each map: in their own matches, and against opponents that both met."""
        means, shared = self._means, self.met[agent] & self.met[others]
        leads: Array = np.einsum("aom,aomk->amk", shared, means[agent] - means[others])
        if self._paired:
            leads += means[agent, others] - means[others, agent]
        return leads.round(9)
