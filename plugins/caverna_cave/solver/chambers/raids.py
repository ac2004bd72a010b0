"""The quick way to a first plan: head for the exit, and raid for arrows when short of them.

It takes time in step with the size of the cave, but its failure proves nothing.
"""

from collections import deque
from collections.abc import Container

from caverna import Budget
from caverna_cave.solver.chambers.regions import HOME, OUTSIDE, Regions

# Spending the last arrow can leave nothing to raid with, so later tries keep some back.
_RESERVES = (0, 2, 6, 20)


def raid_along(route: list[int], regions: Regions, budget: Budget) -> list[int] | None:
    """Regions in an order in which they can be opened, ending outside; `None` if none is found."""
    for reserve in _RESERVES:
        if order := _raid_keeping(reserve, route, regions, budget):
            return order
    return None


def _raid_keeping(
    reserve: int, route: list[int], regions: Regions, budget: Budget
) -> list[int] | None:
    opened = {HOME: None}  # an ordered set
    quiver = regions.gain[HOME]
    tolls_ahead = sum(map(regions.toll, route))
    for here, ahead in zip([HOME, *route], route, strict=False):
        toll = regions.toll(ahead)
        wanted = min(toll + reserve, tolls_ahead) if toll else 0
        while quiver < wanted and ahead not in opened:
            raid = _nearest_raid(here, quiver, opened, regions, budget)
            if not raid:
                break
            opened.update(dict.fromkeys(raid))
            quiver += sum(regions.gain[region] for region in raid)
        if ahead not in opened:
            if quiver < toll:
                return None
            opened[ahead] = None
            quiver += regions.gain[ahead]
        tolls_ahead -= toll
    return list(opened)


def _nearest_raid(
    here: int, quiver: int, opened: Container[int], regions: Regions, budget: Budget
) -> list[int]:
    """A line of new regions that the quiver can afford and that leaves it fuller, or none."""
    seen = {here, OUTSIDE}
    queue: deque[tuple[int, int, list[int]]] = deque([(here, quiver, [])])
    while queue:
        budget.spend()
        region, held, raid = queue.popleft()
        if held > quiver:
            return raid
        for other in regions.near[region]:
            if other in seen:
                continue
            if other in opened:
                queue.append((other, quiver, []))
            elif held >= regions.toll(other):
                queue.append((other, held + regions.gain[other], [*raid, other]))
            else:
                continue
            seen.add(other)
    return []
