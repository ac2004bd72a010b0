"""An upper bound on the arrows that can be left at the exit, by Wong's dual ascent.

Draw a ring round a chamber. A plan either crosses the ring or does without the chamber's
arrows, so it loses the smaller of the cheapest crossing and those arrows. That much is taken off
every crossing, so that no toll is counted twice, and the ring widens over the free ones.
"""

import math
from collections.abc import Set
from heapq import heapify, heappop, heappush

from caverna import Budget
from caverna_cave.solver.chambers.regions import HOME, OUTSIDE, Regions


class DualAscent:
    """The `bound` for plans that open all of `required` and none of `banned`.

    `reached` holds the regions that free crossings lead to from `HOME`. The best plans are
    nearly always among them.
    """

    def __init__(
        self, regions: Regions, required: Set[int], banned: Set[int], budget: Budget
    ) -> None:
        self._budget = budget
        # _unpaid[b][a] is what remains of the toll for crossing from a into b.
        self._unpaid = {
            region: dict.fromkeys(
                near - banned - {OUTSIDE}, 0 if region in required else regions.toll(region)
            )
            for region, near in regions.near.items()
            if region not in banned
        }
        self._near = regions.near
        budget.spend(len(self._unpaid))
        self.reached: set[int] = set()
        self._reach(HOME)
        prizes = {
            region: math.inf if region in required else regions.gain[region]
            for region in self._unpaid
            if region in required or regions.gain[region] > 0
        }
        self.bound = sum(regions.gain[region] for region in prizes) - self._losses(prizes)

    def _losses(self, prizes: dict[int, float]) -> float:
        """Widen the rings, the smallest first, and add up what they cost."""
        unpaid = self._unpaid
        losses: float = 0
        inside = {region: {region} for region in prizes}
        rings = {region: [(other, region) for other in unpaid[region]] for region in prizes}
        queue = [(1, region) for region in rings]
        heapify(queue)
        while queue:
            _, centre = heappop(queue)
            if centre in self.reached:
                continue
            ring = rings[centre] = self._widen(rings[centre], inside[centre])
            size = len(inside[centre])
            if not queue or size <= queue[0][0]:
                loss = min([prizes[centre], *(unpaid[b][a] for a, b in ring)])
                losses += loss
                if loss == math.inf:
                    break
                prizes[centre] -= loss
                for a, b in ring:
                    unpaid[b][a] -= int(loss)
                    if not unpaid[b][a] and a in self.reached:
                        self._reach(b)
            if prizes[centre]:
                heappush(queue, (size, centre))
        return losses

    def _widen(self, ring: list[tuple[int, int]], inside: set[int]) -> list[tuple[int, int]]:
        for a, b in ring:  # it grows as it is read
            if not self._unpaid[b][a] and a not in inside:
                inside.add(a)
                ring.extend((other, a) for other in self._unpaid[a] if other not in inside)
        self._budget.spend(2 + len(ring) // 4)
        return [(a, b) for a, b in ring if a not in inside]

    def _reach(self, region: int) -> None:
        stack = [region]
        while stack:
            a = stack.pop()
            if a not in self.reached:
                self.reached.add(a)
                stack += (
                    b for b in self._near[a] if b in self._unpaid and self._unpaid[b].get(a) == 0
                )
