"""An order of visiting the stops, shortened by local search.

A move cuts up to three legs and joins the pieces another way (3-opt). A kick upsets a short
stretch, and is kept if the moves that follow make up for it.
"""

import math
from collections.abc import Iterable, Sequence
from random import Random

from caverna_pacman.solver.ruler import Ruler

_MOST_CUTS = 3
_KICK_SPAN = 30

End = tuple[int, int]
"""One end of a leg: the leg's place, and 0 for where it starts or 1 for where it stops."""
Piece = tuple[int, int, bool]
"""The first and last place of a stretch, and whether to walk it backwards."""


class Tour:
    """Stop 0 stays first. A finish that is no distance from anywhere stays last."""

    def __init__(self, ruler: Ruler, order: Sequence[int]) -> None:
        self._ruler = ruler
        self._finish = len(order)
        self._order = [*order, self._finish]
        self._place = sorted(range(len(self._order)), key=self._order.__getitem__)
        self._rng = Random(0)
        self.length = sum(map(self._leg, range(len(order))))
        # No leg can be shorter than one step, so only the longer ones are worth a look.
        long_legs = [leg for leg in range(len(order)) if self._leg(leg) > 1]
        self._unsettled = dict.fromkeys(self._order[leg + n] for leg in long_legs for n in (0, 1))

    @property
    def order(self) -> list[int]:
        return self._order[:-1]

    def improve(self) -> None:
        """Do a little work: try to shorten one stop's legs, or, if none is left, kick."""
        if self._unsettled:
            self._settle_one()
        elif self._finish >= _MOST_CUTS:
            self._kick()

    def _kick(self) -> None:
        before = self._order[:], self._place[:], self.length
        first = int(self._rng.random() * (self._finish - 2))
        second = self._leg_after(first, self._finish - 2)
        third = self._leg_after(second, self._finish - 1)
        self._rearrange([(second + 1, third, False), (first + 1, second, False)])
        while self._unsettled:
            self._settle_one()
        if self.length > before[2]:
            self._order, self._place, self.length = before

    def _leg_after(self, leg: int, last: int) -> int:
        return leg + 1 + int(self._rng.random() * min(_KICK_SPAN, last - leg))

    def _settle_one(self) -> None:
        stop, _ = self._unsettled.popitem()
        for leg, side in self._ends_at(stop):
            if pieces := self._extend([(leg, 1 - side), (leg, side)], self._leg(leg)):
                self._rearrange(pieces)
                return

    def _extend(self, ends: list[End], gain: int) -> list[Piece] | None:
        """Join the last loose end to a near stop, and cut a leg there, while that gains."""
        self._ruler.budget.spend()
        first, loose = self._stop_at(ends[0]), self._stop_at(ends[-1])
        if loose == self._finish or gain <= 0:
            return None
        cut = {leg for leg, _ in ends}
        for stop, distance in [(self._finish, 0), *self._ruler.near(loose, gain)]:
            for leg, side in self._ends_at(stop):
                if leg in cut:
                    continue
                longer = [*ends, (leg, side), (leg, 1 - side)]
                saved = gain - distance + self._leg(leg)
                closes = self._distance(first, self._stop_at(longer[-1]), saved) < saved
                if closes and (pieces := _pieces(longer)):
                    return pieces
                if len(cut) + 1 < _MOST_CUTS and (pieces := self._extend(longer, saved)):
                    return pieces
        return None

    def _rearrange(self, pieces: Sequence[Piece]) -> None:
        start = min(first for first, _, _ in pieces)
        self.length -= sum(map(self._leg, [start - 1, *(last for _, last, _ in pieces)]))
        stretch: list[int] = []
        joins = [start - 1]
        for first, last, backwards in pieces:
            stretch += self._order[first : last + 1][:: -1 if backwards else 1]
            joins.append(start - 1 + len(stretch))
        self._order[start : start + len(stretch)] = stretch
        for place, stop in enumerate(stretch, start):
            self._place[stop] = place
        self.length += sum(map(self._leg, joins))
        self._unsettled |= dict.fromkeys(self._order[leg + n] for leg in joins for n in (0, 1))
        self._ruler.budget.spend(len(stretch) // 16)

    def _ends_at(self, stop: int) -> Iterable[End]:
        place = self._place[stop]
        return [end for end in ((place, 0), (place - 1, 1)) if 0 <= end[0] < self._finish]

    def _stop_at(self, end: End) -> int:
        return self._order[end[0] + end[1]]

    def _leg(self, leg: int) -> int:
        return self._distance(self._order[leg], self._order[leg + 1])

    def _distance(self, a: int, b: int, limit: float = math.inf) -> int:
        return 0 if self._finish in (a, b) else self._ruler.distance(a, b, limit)


def _pieces(ends: Sequence[End]) -> list[Piece] | None:
    """The stretches between the cuts in their new order, or None if some would form a loop.

    `ends` holds both ends of each cut leg. The second of each pair joins the first of the next.
    """
    joins = list(zip(ends[1::2], [*ends[2::2], ends[0]], strict=True))
    joined_to = dict(joins) | {b: a for a, b in joins}
    cuts = sorted(leg for leg, _ in ends[::2])
    pieces: list[Piece] = []
    leg, side = joined_to[cuts[0], 0]
    while (leg, side) != (cuts[-1], 1):
        far_cut = cuts[cuts.index(leg) + (1 if side else -1)]
        pieces.append((min(leg, far_cut) + 1, max(leg, far_cut), not side))
        leg, side = joined_to[far_cut, 1 - side]
    return pieces if len(pieces) == len(cuts) - 1 else None
