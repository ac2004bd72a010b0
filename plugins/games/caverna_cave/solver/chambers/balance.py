"""The arrow balance: can the arrows pay for the monsters at all, if debts are allowed?

Without debts a plan is only harder to find, so "no" here is a proof. The question is that of
the heaviest connected subgraph, and branch and bound answers it exactly.
"""

from collections.abc import Set
from heapq import heappop, heappush

from caverna import Budget
from caverna_cave.solver.chambers.dual_ascent import DualAscent
from caverna_cave.solver.chambers.regions import HOME, OUTSIDE, Regions


def paying_set(
    regions: Regions, required: Set[int], budget: Budget, spare: int = 0
) -> set[int] | None:
    """Connected regions, with `required` and a way out, that leave at least `spare` arrows."""
    cases: list[tuple[Set[int], Set[int]]] = [({HOME, OUTSIDE, *required}, set())]
    while cases:
        wanted, banned = cases.pop()
        ascent = DualAscent(regions, wanted, banned, budget)
        if ascent.bound < spare:
            continue
        chosen = _best_tree(regions, ascent.reached, wanted)
        if sum(regions.gain[region] for region in chosen) >= spare:
            return chosen
        pivot = max(
            ascent.reached - wanted,
            key=lambda region: (len(regions.near[region] & ascent.reached), region in chosen),
        )
        cases += [(wanted, {*banned, pivot}), ({*wanted, pivot}, banned)]
    return None


def _best_tree(regions: Regions, allowed: Set[int], required: Set[int]) -> set[int]:
    """Span `allowed` by cheap doors, then cut off the branches that do not pay."""
    stems = {HOME: HOME}
    queue = [(0, HOME)]
    while queue:
        _, region = heappop(queue)
        for other in regions.near[region]:
            if other in allowed and other not in stems:
                stems[other] = region
                if other != OUTSIDE:
                    heappush(queue, (0 if other in required else regions.toll(other), other))
    worth = {
        region: float("inf") if region in required else regions.gain[region] for region in stems
    }
    for region, stem in reversed(stems.items()):
        worth[stem] += max(0, worth[region])
    chosen = {HOME}
    for region, stem in stems.items():
        if stem in chosen and worth[region] > 0:
            chosen.add(region)
    return chosen
