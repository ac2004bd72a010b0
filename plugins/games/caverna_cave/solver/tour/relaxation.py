"""The cave as a tour: visit so many arrows, then leave, as if no monster were in the way.

Any plan kills at least as many monsters as the cheapest way out has, so it takes enough arrows
for those, and walks no less than the shortest such tour.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from operator import add
from typing import NamedTuple

from caverna import Budget
from caverna_cave.solver.graph.sites import Sites
from caverna_cave.solver.graph.walks import OUT, distances

Matrix = list[list[float]]
Near = Sequence[Sequence[int]]


class Distances:
    """A tour is a list of `wanted` arrows, numbered from 0. `start` and `out` come after them."""

    def __init__(self, sites: Sites, wanted: int, budget: Budget) -> None:
        self.arrows = sites.with_gain(1)
        self.wanted = wanted
        self.start, self.out = len(self.arrows), len(self.arrows) + 1
        stops = (*self.arrows, sites.start, OUT)
        rows = [distances(sites.walks, {site: 0}, budget) for site in stops]
        self.steps: Matrix = [[row[site] or math.inf for site in stops] for row in rows]
        # The grid is a chequerboard: if all exits are on one colour, tours differ by even amounts.
        self.parities = {self.length([arrow]) % 2 for arrow in range(len(self.arrows))}

    def length(self, tour: Sequence[int]) -> int:
        return int(sum([self.steps[a][b] for a, b in pairwise([self.start, *tour, self.out])]))


class _Layer(NamedTuple):
    """For each arrow, the cheapest way on, and the cheapest with another first arrow."""

    cost: list[float]
    ahead: list[int]
    second_cost: list[float]
    second_ahead: list[int]


class RelaxedTours:
    """The cheapest tours if arrows grow back, but for going straight back to the one before.

    `layers[k].cost[a]` is the cost of taking arrow `a` and `k` more, and leaving. A tour pays
    `legs[a][b]` for each leg and `fees[a]` for each arrow. From `a` it goes only to `near[a]`.
    """

    def __init__(
        self, table: Distances, legs: Matrix, fees: list[float], near: Near, budget: Budget
    ) -> None:
        self.legs = legs
        self._start = table.start
        nowhere = [-1] * len(fees)
        last = _Layer(list(map(add, fees, table.steps[table.out])), nowhere, [], nowhere)
        self.layers = [last]
        choices = [[(b, legs[a][b] + fees[a]) for b in near[a]] for a in range(len(fees))]
        for _ in range(table.wanted - 1):
            budget.spend(1 + sum(map(len, choices)) // 16)
            self.layers.append(_layer_before(self.layers[-1], choices))

    def cheapest(self) -> tuple[float, list[int]]:
        totals = list(map(add, self.legs[self._start], self.layers[-1].cost))
        cost = min(totals)
        tour = [totals.index(cost)]
        for layer in self.layers[:0:-1]:
            ahead = layer.ahead[tour[-1]]
            turns_back = len(tour) > 1 and ahead == tour[-2]
            tour.append(layer.second_ahead[tour[-1]] if turns_back else ahead)
        return cost, tour


def _layer_before(after: _Layer, choices: list[list[tuple[int, float]]]) -> _Layer:
    costs, aheads, second_costs, _ = after
    rows = []
    for arrow, options in enumerate(choices):
        best = second = math.inf
        best_ahead = second_ahead = -1
        for ahead, cost in options:
            cost += costs[ahead] if aheads[ahead] != arrow else second_costs[ahead]
            if cost < second:
                if cost < best:
                    second, second_ahead, best, best_ahead = best, best_ahead, cost, ahead
                else:
                    second, second_ahead = cost, ahead
        rows.append((best, best_ahead, second, second_ahead))
    return _Layer(*map(list, zip(*rows, strict=True)))
