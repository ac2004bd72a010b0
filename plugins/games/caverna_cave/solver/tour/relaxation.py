"""The cave as a tour: visit so many arrows, then leave, as if no monster were in the way.

Any plan kills at least as many monsters as the cheapest way out has, so it takes enough arrows
for those, and walks no less than the shortest such tour.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from caverna import Budget
from caverna_cave.solver.graph.sites import Sites
from caverna_cave.solver.graph.walks import OUT, distances

Array = NDArray[np.float64]


class Distances:
    """A tour is a list of `wanted` arrows, numbered from 0. `start` and `out` come after them."""

    def __init__(self, sites: Sites, wanted: int, budget: Budget) -> None:
        self.arrows = sites.with_gain(1)
        self.wanted = wanted
        self.start, self.out = len(self.arrows), len(self.arrows) + 1
        stops = (*self.arrows, sites.start, OUT)
        rows = [distances(sites.walks, {site: 0}, budget) for site in stops]
        self.steps = [[row[site] or math.inf for site in stops] for row in rows]
        # The grid is a chequerboard: if all exits are on one colour, tours differ by even amounts.
        self.parities = {self.length([arrow]) % 2 for arrow in range(len(self.arrows))}

    def length(self, tour: Sequence[int]) -> int:
        return int(sum([self.steps[a][b] for a, b in pairwise([self.start, *tour, self.out])]))


class RelaxedTours:
    """The cheapest tours if arrows grow back, but for going straight back to the one before.

    `costs[k][a]` is the cost of taking arrow `a` and `k` more, and leaving. A tour pays
    `legs[a, b]` for each leg and `fees[a]` for each arrow.
    """

    def __init__(self, table: Distances, legs: Array, fees: Array, budget: Budget) -> None:
        self.legs, self._start = legs, table.start
        arrows = np.arange(len(fees))
        choices = legs[arrows] + fees[:, None]
        self.costs = [fees + table.steps[table.out][: len(fees)]]
        self._next_arrows = []
        """In step with `costs[1:]`: the best arrow to take after each, and the second best."""
        totals = choices + self.costs[0]
        for _ in range(table.wanted - 1):
            budget.spend(6 + totals.size // 1024)
            best = totals.argmin(axis=1)
            self.costs.append(totals[arrows, best])
            totals[arrows, best] = math.inf
            second = totals.argmin(axis=1)
            self._next_arrows.append((best, second))
            # A tour that comes from the best next arrow must go on to the second best.
            not_back = choices[best, arrows] + totals[arrows, second]
            totals = choices + self.costs[-1]
            totals[best, arrows] = not_back

    def cheapest(self) -> tuple[float, list[int]]:
        totals = self.legs[self._start] + self.costs[-1]
        tour = [int(totals.argmin())]
        for best, second in reversed(self._next_arrows):
            turns_back = len(tour) > 1 and best[tour[-1]] == tour[-2]
            tour.append(int((second if turns_back else best)[tour[-1]]))
        return float(totals.min()), tour
