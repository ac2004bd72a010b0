"""Places arrows so that a cave is sure to be solvable, or sure not to be, without a search."""

from itertools import pairwise

from caverna_generate.cave.chambers import Chamber
from caverna_generate.dice import Dice

_HOARD_CHANCE = 0.35
_REFUND_CHANCE = 0.5
_GUARDS_FOR_A_SPARE_ARROW = 3
_RECENT_CHAMBERS = 3

Arrows = list[tuple[int, Chamber]]
"""Each arrow's spot and chamber. Those of the winning plan come first, in its order."""


class Cramped(Exception):
    """There is no room for what the cave needs, so another must be dug."""


def enough_arrows(
    chambers: list[Chamber], goal: Chamber, dice: Dice, spare: int | None = None
) -> Arrows:
    """Follow a plan that opens the route to `goal`, and put an arrow in reach for each shot.

    The plan may also open a side chamber that holds several arrows (a hoard). Any other chamber
    holds at most one, so opening it gains nothing. `spare` more arrows lie on the way; by default
    a few.
    """
    route, plan = goal.route(), _Plan(chambers[0], dice)
    for chamber, onward in pairwise(route):
        sides = [side for side in chamber.children if side is not onward and len(side.free) > 2]
        if sides and dice.chance(_HOARD_CHANCE):
            plan.raid(dice.pick(sides))
        plan.open(onward)
    planned = set(plan.opened)
    on_the_way = plan.opened[:-1]
    if spare is None:
        spare = dice.between(0, 1 + goal.depth // _GUARDS_FOR_A_SPARE_ARROW)
    spares = [dice.pick(on_the_way) for _ in range(spare)]
    refunds = [each for each in chambers if each not in planned and dice.chance(_REFUND_CHANCE)]
    extras = [(dice.take(each.free), each) for each in spares + refunds if each.free]
    return plan.arrows + extras


def too_few_arrows(chambers: list[Chamber], goal: Chamber, dice: Dice) -> Arrows:
    """Leave only k arrows in the chambers of depth k or less, for a k below the goal's depth.

    Proof that no exit is reached: k kills open nothing deeper than k, so they bring at most k
    arrows, and there is never one for kill k + 1. The other arrows are moved deeper, out of reach.
    """
    k = dice.between(goal.depth // 2, goal.depth - 1)
    arrows = enough_arrows(chambers, goal, dice)
    near = [arrow for arrow in arrows if arrow[1].depth <= k]
    far = [arrow for arrow in arrows if arrow[1].depth > k]
    deep = [chamber for chamber in chambers if chamber.depth > k]
    hiding_places = [dice.pick(deep) for _ in near[k:]]
    return near[:k] + far + [(dice.take(each.free), each) for each in hiding_places if each.free]


class _Plan:
    def __init__(self, first: Chamber, dice: Dice) -> None:
        self._dice = dice
        self._quiver = 0
        self.opened = [first]
        self.arrows: Arrows = []

    def open(self, chamber: Chamber) -> None:
        if not self._quiver:
            roomy = [each for each in self.opened if each.free][-_RECENT_CHAMBERS:]
            if not roomy:
                raise Cramped
            self._find_arrow(self._dice.pick(roomy))
        self._quiver -= 1
        self.opened.append(chamber)

    def raid(self, hoard: Chamber) -> None:
        self.open(hoard)
        for _ in range(self._dice.between(2, 3)):
            self._find_arrow(hoard)

    def _find_arrow(self, chamber: Chamber) -> None:
        self.arrows.append((self._dice.take(chamber.free), chamber))
        self._quiver += 1
