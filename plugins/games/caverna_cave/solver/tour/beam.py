"""A beam search for real tours, guided and pruned by the relaxed ones."""

import math
from functools import lru_cache
from heapq import nsmallest
from itertools import compress

from caverna import Budget
from caverna_cave.solver.tour.multipliers import Multipliers
from caverna_cave.solver.tour.relaxation import Distances

_ROUNDING = 1e-6

_Place = tuple[int, bytes]
"""The last arrow taken, or the start, and a flag for each arrow that is still there."""


class TourBeam:
    """A lower bound on the rest of any tour, at the multipliers of the moment."""

    def __init__(self, table: Distances, multipliers: Multipliers, budget: Budget) -> None:
        self._table, self._budget = table, budget
        self._relaxed = multipliers.tours()
        # The most that a real tour can be overcharged for an arrow that is still there: its own
        # multiplier, and that of each cluster round it that the caver is already in.
        self._rebates = [[rule.multiplier for rule in multipliers.once] for _ in table.steps]
        for (cluster, arrow), rule in multipliers.enter.items():
            for inside in cluster:
                self._rebates[inside][arrow] += rule.multiplier
        self._ranked = lru_cache(2 * len(table.steps))(self._rank_arrows)

    def _steps_from(self, here: int, left: bytes, wanted: int) -> float:
        """No fewer steps take `wanted` more of the arrows in `left` and leave."""
        if wanted <= 0:
            return self._table.steps[here][self._table.out]
        for cost, arrow in zip(*self._ranked(here, wanted), strict=True):
            if left[arrow]:
                return cost - sum(compress(self._rebates[here], left)) - _ROUNDING
        return math.inf

    def search(self, width: int, shorter_than: float) -> tuple[list[int] | None, float]:
        """A tour under `shorter_than` steps if one is found, and a bound on all tours.

        Only the `width` most promising beginnings of each length are followed up. If that drops
        none that might have been good enough, the search is exact.
        """
        table = self._table
        most = shorter_than - (1 if (shorter_than - 1) % 2 in table.parities else 2)
        start = (table.start, b"\1" * len(table.arrows))
        beam: list[tuple[float, float, _Place, tuple[int, ...]]] = [(0, 0, start, ())]
        bound = shorter_than
        for wanted in range(table.wanted, 0, -1):
            limit = most
            found: dict[_Place, tuple[float, float, _Place, tuple[int, ...]]] = {}
            for _, steps, (here, left), tour in beam:
                base = steps - sum(compress(self._rebates[here], left)) - _ROUNDING
                for cost, arrow in zip(*self._ranked(here, wanted), strict=True):
                    if base + cost > limit:
                        break
                    if not left[arrow]:
                        continue
                    self._budget.spend(2)
                    place = (arrow, left[:arrow] + b"\0" + left[arrow + 1 :])
                    walked = steps + table.steps[here][arrow]
                    if place not in found or walked < found[place][1]:
                        promise = walked + self._steps_from(*place, wanted - 1)
                        if promise <= limit:
                            found[place] = (promise, walked, place, (*tour, arrow))
                if len(found) > 2 * width:
                    found = {entry[2]: entry for entry in nsmallest(width, found.values())}
                    limit = max(found.values())[0]
            beam = sorted(found.values())
            if len(beam) > width or limit < most:
                del beam[width:]
                bound = min(bound, beam[-1][0])
        if not beam:
            return None, bound
        return list(beam[0][3]), min(bound, beam[0][0])

    def _rank_arrows(self, here: int, wanted: int) -> tuple[list[float], list[int]]:
        """The costs of going on by each arrow, the cheapest first, and those arrows."""
        costs = self._relaxed.legs[here] + self._relaxed.costs[wanted - 1]
        self._budget.spend(3 + len(costs) // 16)
        order = costs.argsort(kind="stable")
        return costs[order].tolist(), order.tolist()
