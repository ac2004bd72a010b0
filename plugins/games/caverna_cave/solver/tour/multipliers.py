"""Lagrange multipliers that stop a relaxed tour from circling among arrows that grow back.

A real tour takes an arrow at most once, and enters a cluster at least as often as it takes any
one arrow in it. A charge for breaking these rules, with a refund for slack, never makes a real
tour dearer. So the cheapest relaxed tour is always a lower bound, and subgradient steps raise it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from caverna import Budget
from caverna_cave.solver.tour.relaxation import Distances, RelaxedTours

_SMOOTHING = 0.15  # the weight of the newest tour in the running averages
_FIRST_STEP_SIZE = 0.1
_SHRINK = 0.995  # of the step size, each round
_ROUNDS_BETWEEN_CLUSTERS = 5
_LEAST_VIOLATION = 0.1

Cluster = frozenset[int]


@dataclass
class Rule:
    multiplier: float = 0
    subgradient: float = 0
    """How far recent tours broke the rule, on average; negative for slack."""

    @property
    def is_active(self) -> bool:
        return self.multiplier > 0 or self.subgradient > 0


class Multipliers:
    def __init__(self, table: Distances, budget: Budget) -> None:
        self._table, self._budget = table, budget
        self._arrows = range(len(table.arrows))
        self.once = [Rule(subgradient=-1) for _ in self._arrows]
        self.enter: dict[tuple[Cluster, int], Rule] = {}
        self._legs = np.array(table.steps, float)[:, : len(table.arrows)]
        self._traffic: defaultdict[tuple[int, int], float] = defaultdict(float)
        self._step_size = _FIRST_STEP_SIZE
        self._highest: float = 0

    def tune(self, rounds: int, shortest_known: int) -> None:
        """Charge more for the rules that the cheapest relaxed tours break, and less for others."""
        for done in range(1, rounds + 1):
            cost, tour = self.tours().cheapest()
            self._highest = max(self._highest, cost - sum(rule.multiplier for rule in self.once))
            self._step_size *= _SHRINK
            self._observe(tour)
            if done % _ROUNDS_BETWEEN_CLUSTERS == 0:
                self._renew_clusters()
            rules = [rule for rule in (*self.once, *self.enter.values()) if rule.is_active]
            norm = max(1, sum(rule.subgradient**2 for rule in rules))
            step = self._step_size * max(1, shortest_known - self._highest) / norm
            for rule in rules:
                rule.multiplier = max(0, rule.multiplier + step * rule.subgradient)

    def tours(self) -> RelaxedTours:
        fees = [rule.multiplier for rule in self.once]
        refunds: defaultdict[Cluster, float] = defaultdict(float)
        for (cluster, arrow), rule in self.enter.items():
            if rule.multiplier:
                fees[arrow] += rule.multiplier
                refunds[cluster] += rule.multiplier
        legs = self._legs.copy()
        for cluster, refund in refunds.items():
            self._budget.spend(4 + len(legs) * len(cluster) // 1024)
            inside, refunded = list(cluster), np.full((len(legs), 1), refund)
            refunded[inside] = 0
            legs[:, inside] -= refunded
        return RelaxedTours(self._table, legs, np.array(fees, float), self._budget)

    def _observe(self, tour: list[int]) -> None:
        visits = Counter(tour)
        legs = list(pairwise([self._table.start, *tour]))
        for leg in self._traffic:
            self._traffic[leg] *= 1 - _SMOOTHING
        for leg in legs:
            self._traffic[leg] += _SMOOTHING
        for arrow, rule in enumerate(self.once):
            rule.subgradient += _SMOOTHING * (visits[arrow] - 1 - rule.subgradient)
        self._budget.spend(len(self.enter))
        for (cluster, arrow), rule in self.enter.items():
            entries = sum([a not in cluster for a, b in legs if b in cluster])
            rule.subgradient += _SMOOTHING * (visits[arrow] - entries - rule.subgradient)

    def _renew_clusters(self) -> None:
        self._traffic = defaultdict(float, {k: v for k, v in self._traffic.items() if v > 0.01})
        self.enter = {key: r for key, r in self.enter.items() if r.is_active}
        for cluster in self._busy_clusters():
            self._budget.spend(4)
            arrow = max(cluster, key=lambda arrow: self.once[arrow].subgradient)
            inward = [v for (a, b), v in self._traffic.items() if b in cluster and a not in cluster]
            subgradient = self.once[arrow].subgradient + 1 - sum(inward)
            if subgradient > _LEAST_VIOLATION:
                self.enter.setdefault((cluster, arrow), Rule(subgradient=subgradient))

    def _busy_clusters(self) -> Iterator[Cluster]:
        """Join arrows along the legs most travelled, and give each group as it forms."""
        traffic = self._traffic
        groups = [frozenset([arrow]) for arrow in self._arrows]
        for a, b in sorted(traffic, key=lambda leg: -traffic[leg] - traffic.get(leg[::-1], 0)):
            if a != self._table.start and groups[a] is not groups[b]:
                cluster = groups[a] | groups[b]
                for arrow in cluster:
                    groups[arrow] = cluster
                yield cluster
