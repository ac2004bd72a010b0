"""The exact answer to "can this cave be won?": a search over which doors are open."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from caverna import Budget
from caverna_cave.solver.chambers.balance import paying_set
from caverna_cave.solver.chambers.regions import HOME, OUTSIDE, Regions


class _Stage(NamedTuple):
    order: tuple[int, ...]
    quiver: int
    promising: Set[int]
    """Regions whose arrows pay for their monsters, and that include the stage before this one."""


def opening_order(regions: Regions, budget: Budget, *, use_balance: bool) -> list[int] | None:
    """Regions in an order in which they can be opened, ending outside; `None` if there is none."""
    tried: set[tuple[int, ...]] = set()
    stack = [iter([_Stage((HOME,), regions.gain[HOME], set())])]
    while stack:
        if (stage := next(stack[-1], None)) is None:
            stack.pop()
            continue
        opened, key = set(stage.order), tuple(sorted(stage.order))
        budget.spend(2 + len(opened) // 8)
        if not opened.isdisjoint(regions.near[OUTSIDE]):
            return [*stage.order, OUTSIDE]
        if key not in tried:
            tried.add(key)
            budget.spend(2 * len(opened))
            promising: Set[int] | None = stage.promising
            if use_balance and not opened <= stage.promising:
                promising = paying_set(regions, opened, budget)
            if promising is not None:
                stack.append(_next_stages(stage._replace(promising=promising), opened, regions))
    return None


def _next_stages(stage: _Stage, opened: Set[int], regions: Regions) -> Iterator[_Stage]:
    def chambers_behind(door: int) -> list[int]:
        return [other for other in regions.near[door] - opened if regions.gain[other] >= 0]

    def profit(door: int) -> int:
        return regions.gain[door] + sum(regions.gain[other] for other in chambers_behind(door))

    doors = [
        door
        for door in {door for region in opened for door in regions.near[region]} - opened
        if regions.toll(door) <= stage.quiver and not regions.near[door] <= opened
    ]
    doors.sort(key=lambda door: (door not in stage.promising, -profit(door)))
    sure = [door for door in doors if _cannot_hurt(door, opened, regions)]
    for door in sure[:1] or doors:
        behind = [other for other in chambers_behind(door) if other != OUTSIDE]
        yield _Stage((*stage.order, door, *behind), stage.quiver + profit(door), stage.promising)


def _cannot_hurt(door: int, opened: Set[int], regions: Regions) -> bool:
    """Whether any winning plan still wins if it opens `door` first.

    That the chamber behind repays the toll is not enough. The plan's own way in must cost no
    less, and lead nowhere else, so that it can be left shut instead.
    """
    if len(regions.near[door]) != 2:
        return False
    (chamber,) = regions.near[door] - opened
    toll = regions.toll(door)
    return regions.gain[chamber] >= toll and all(
        regions.way_in.get(other) == chamber
        or (len(regions.near[other]) == 2 and regions.toll(other) >= toll)
        for other in regions.near[chamber]
    )
