"""Some winning plan, or the reason that there is none."""

from caverna import Budget, NoSolution
from caverna_cave.solver.board import Board
from caverna_cave.solver.chambers.decide import opening_order
from caverna_cave.solver.chambers.raids import raid_along
from caverna_cave.solver.chambers.regions import OUTSIDE, Regions
from caverna_cave.solver.walker import Walker


def first_plan(board: Board, regions: Regions, budget: Budget) -> list[str]:
    if not regions.near[OUTSIDE]:
        raise NoSolution("the exit is walled off")
    route = regions.cheapest_route(budget)
    order = raid_along(route, regions, budget) or opening_order(regions, budget)
    if order is None:
        monsters = sum(map(regions.toll, route))
        raise NoSolution(
            "the arrows that can be won do not pay for the monsters in the way"
            f" (at least {monsters:,} on every way out)"
        )
    return _walk_through(order, board, regions, budget)


def _walk_through(order: list[int], board: Board, regions: Regions, budget: Budget) -> list[str]:
    """Open the regions in turn, taking no more arrows than the doors ahead need."""
    needs = [0]
    for region in reversed(order):
        needs.append(max(0, needs[-1] - regions.gain[region]))
    walker = Walker(board, budget)
    for region in order:
        needs.pop()
        if regions.toll(region):
            walker.clear(regions.objects[region])
        else:
            walker.clear(regions.objects[region], enough=needs[-1])
    return walker.leave()
