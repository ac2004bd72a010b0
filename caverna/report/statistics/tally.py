"""Adds up the figures that rank, an agent at a time, so that any number of matches fits."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from caverna.report.statistics.intervals import Array
from caverna.tournament.store.rows import MatchRow

_POINTS = {"won": 1.0, "drawn": 0.5}


def mean_figures(rows: Sequence[MatchRow]) -> tuple[float, float, float]:
    """Wins, score and forfeits. The forfeits are negative, so that higher is always better."""
    wins = score = forfeits = 0.0
    for row in rows:
        wins += _POINTS.get(row.outcome, 0)
        score += row.score
        forfeits -= row.outcome == "forfeit"
    return wins / len(rows), score / len(rows), forfeits / len(rows)


def without_gain_by_forfeit(figures: Array) -> Array:
    """A forfeit scores 0. Where some agent scored below 0, it counts as the lowest score."""
    scores, forfeits = figures[..., 1], figures[..., 2]
    scores -= forfeits * scores.min(axis=tuple(range(scores.ndim - 1)), initial=0)
    return figures


class Tally:
    """Each agent's `mean_figures` against each opponent in each trial: a map, or a seed of one."""

    def __init__(
        self, agents: list[str], rounds: Iterable[tuple[str, int]], *, paired: bool, by_seed: bool
    ) -> None:
        """`rounds` are the maps' names and the repeats that count."""
        self._numbers = {name: number for number, name in enumerate(agents)}
        self._paired = paired
        trials: dict[object, int] = {}
        self._trial_of = {
            each: trials.setdefault(each if by_seed else each[0], len(trials))
            for each in sorted(rounds)
        }
        self.trials = len(trials)
        self.met = np.zeros((len(agents), len(agents) if paired else 1, self.trials), dtype=bool)
        self._added: Array = np.zeros((*self.met.shape, 3))

    def add(self, agent: int, rows: Sequence[MatchRow]) -> None:
        cells = defaultdict(list)
        for row in rows:
            opponent = 0 if row.opponent is None else self._numbers[row.opponent]
            cells[agent, opponent, self._trial_of[row.map, row.repeat]].append(row)
        for cell, own in cells.items():
            self._added[cell], self.met[cell] = mean_figures(own), True

    @cached_property
    def _means(self) -> Array:
        return without_gain_by_forfeit(self._added)

    def by_trial(self, agent: int) -> Array:
        """A row for each trial that it has played."""
        opponents = self.met[agent].sum(axis=0)
        played = opponents > 0
        return np.asarray(self._means[agent].sum(axis=0)[played] / opponents[played, None])

    def shares(self) -> Array:
        """Of the points between two agents. A match that neither won is a draw."""
        points = self._means[..., 0]
        return np.asarray(self.met * (1 + points - points.transpose(1, 0, 2)) / 2)

    def leads(self, agent: int, others: list[int]) -> Array:
        """Over each in each trial: in their own matches, and against opponents that both met."""
        means, shared = self._means, self.met[agent] & self.met[others]
        leads: Array = np.einsum("aom,aomk->amk", shared, means[agent] - means[others])
        if self._paired:
            leads += means[agent, others] - means[others, agent]
        return leads.round(9)
