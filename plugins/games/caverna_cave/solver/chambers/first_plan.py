"""Some winning plan, or the reason that there is none."""

import math
from itertools import accumulate, cycle

from caverna import Budget, NoSolution
from caverna_cave.solver.board import Board
from caverna_cave.solver.chambers.beam import DoorBeam
from caverna_cave.solver.chambers.exact import opening_order
from caverna_cave.solver.chambers.regions import HOME, OUTSIDE, Regions
from caverna_cave.solver.digging import dig
from caverna_cave.solver.walker import Walker

_WEIGHTS = (1, 0.5)  # press on for the exit, or rather gather arrows
_FIRST_ALLOWANCE = 1000
_BEAM_WORK, _DIGGING_WORK = 5, 50  # for each region


def first_plan(board: Board, regions: Regions, budget: Budget) -> list[str]:
    if not regions.near[OUTSIDE]:
        raise NoSolution("the exit is walled off")
    if _is_in_range(regions, budget) and (plan := _any_plan(board, regions, budget)):
        return plan
    raise NoSolution(
        "the arrows that can be won do not pay for the monsters in the way"
        f" (at least {regions.tolls_out[HOME]:,} on every way out)"
    )


def _is_in_range(regions: Regions, budget: Budget) -> bool:
    """Not if, for some k, k kills reach no exit and at most k arrows."""
    arrows, (kills, _) = 0, regions.tolls_from(HOME, budget)
    for region in kills:  # the nearest come first
        if kills[region] > arrows:
            break
        arrows += max(0, regions.gain[region])
    return kills[OUTSIDE] <= arrows


def _any_plan(board: Board, regions: Regions, budget: Budget) -> list[str] | None:
    """Try a narrow beam and then digging, each for a linear time. Then search the orders."""
    order = None
    with budget.at_most(_BEAM_WORK * len(regions.near) + 50 * _FIRST_ALLOWANCE):
        order = DoorBeam(regions, 1, 1, budget).opening_order()
    with budget.at_most(_DIGGING_WORK * len(regions.near)):
        if not order and (plan := dig(board, budget, enough=regions.tolls_out[HOME])):
            return plan
    order = order or _any_order(regions, budget)
    return _walk_through(order, board, regions, budget) if order else None


def _any_order(regions: Regions, budget: Budget) -> list[int] | None:
    """A beam of twice the width each time, and after it as much work for the exact search."""
    allowance, width, weights = _FIRST_ALLOWANCE, 1, cycle(_WEIGHTS)
    while True:
        began = budget.spent
        if order := DoorBeam(regions, width, next(weights), budget).opening_order():
            return order
        # A beam that has run out of states costs no more for being wider.
        allowance = max(budget.spent - began, 2 * allowance)
        for use_balance in (False, True):  # near the start, trying every order is quicker
            with budget.at_most(allowance // 2):
                return opening_order(regions, budget, use_balance=use_balance)
        width *= 2


def _walk_through(order: list[int], board: Board, regions: Regions, budget: Budget) -> list[str]:
    """Open the regions in turn, taking no more arrows than the doors ahead need."""
    gains = [regions.gain[region] for region in order[:0:-1]]
    needs = list(accumulate(gains, lambda need, gain: max(0, need - gain), initial=0))
    walker = Walker(board, budget)
    for region, need in zip(order, reversed(needs), strict=True):
        walker.clear(regions.objects[region], enough=math.inf if regions.toll(region) else need)
    return walker.leave()
