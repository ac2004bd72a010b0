"""The best ways through a piece of the cave for a caver who may shoot on credit.

On credit the arrows need only add up at the exit, so the order of the steps no longer matters.
Steps form one walk from the start to an exit exactly when they hang together and every other
site has an even number of them (Euler). All that the rest of the cave needs to know of a piece
is therefore which separator sites it connects, and which of them it leaves odd.
"""

import math
from collections import defaultdict
from collections.abc import Iterator

from caverna import Budget
from caverna_cave.solver.credit import shapes
from caverna_cave.solver.credit.decomposition import Piece
from caverna_cave.solver.credit.shapes import Shape
from caverna_cave.solver.graph.sites import Sites
from caverna_cave.solver.graph.walks import OUT

Way = tuple[int, int, int]
"""(arrows gained, a bit for each odd separator site, turns)."""

Table = dict[Shape, tuple[Way, ...]]
"""Ways by shape, the richest first. While a piece is being made, its own site comes first."""

FINISHED: Shape = (1,)
"""The shape of a whole walk."""

_NOTHING: Way = (0, 0, 0)
_Turns = dict[tuple[int, int], int]  # by (gain, odd)


class Tables:
    """Makes tables for one cave, in which no walk leaves more than `spare` arrows over."""

    def __init__(self, sites: Sites, spare: int, budget: Budget) -> None:
        self.sites, self.budget = sites, budget
        self._spare = spare

    def blank(self, piece: Piece, is_start: bool) -> Table:
        return {(int(is_start), *(0 for _ in piece.separator)): ((0, is_start << piece.site, 0),)}

    def walks(self, piece: Piece) -> Iterator[tuple[int, Table]]:
        """For each walk from the piece's site to its separator: where to, and how it can be used.

        Three times is never needed, as it joins the same sites as once.
        """
        separator = (piece.site, *piece.separator)
        for other, steps in self.sites.walks[piece.site].items():
            if other in separator:
                once, twice = (0, 1 << piece.site | 1 << other, steps), (0, 0, 2 * steps)
                used = tuple([int(site in (piece.site, other)) for site in separator])
                ways = (once,) if other == OUT else (once, twice)
                yield other, {(0,) * len(separator): (_NOTHING,), used: ways}

    def join(self, first: Table, second: Table) -> Table:
        """Every way of the one together with every way of the other, on the same separator."""
        table: Table = {}
        for shape, pairs in self.pairs(first, second).items():
            least = max([first[a][0][0] + second[b][0][0] for a, b in pairs]) - self._spare
            turns: _Turns = {}
            for a, b in pairs:
                ways_a, ways_b = first[a], second[b]
                for gain_a, odd_a, turns_a in ways_a:
                    if gain_a + ways_b[0][0] < least:
                        break
                    self.budget.spend(1 + len(ways_b) // 8)
                    for gain_b, odd_b, turns_b in ways_b:
                        if gain_a + gain_b < least:
                            break
                        kind = gain_a + gain_b, odd_a ^ odd_b
                        if turns_a + turns_b < turns.get(kind, math.inf):
                            turns[kind] = turns_a + turns_b
            table[shape] = self._best(turns)
        return table

    def pairs(self, first: Table, second: Table) -> dict[Shape, list[tuple[Shape, Shape]]]:
        """The pairs of shapes that fit together, by the shape that they make."""
        pairs = defaultdict(list)
        for a in first:
            self.budget.spend(1 + len(second) // 2)
            for b in second:
                if shape := shapes.overlay(a, b):
                    pairs[shape].append((a, b))
        return pairs

    def close(self, table: Table, site: int, site_gain: int) -> Table:
        """Take the piece's own site out of the shapes, counting its arrow or monster if used."""
        closed: defaultdict[Shape, _Turns] = defaultdict(dict)
        for shape, ways in table.items():
            self.budget.spend(1 + len(ways) // 4)
            if after := shapes.without_first(shape):
                gained, shots = entering(shape, site_gain)
                for gain, odd, turns in ways:
                    kind = gain + gained, odd
                    if not odd >> site & 1 and turns + shots < closed[after].get(kind, math.inf):
                        closed[after][kind] = turns + shots
        return {shape: self._best(turns) for shape, turns in closed.items()}

    def _best(self, turns: _Turns) -> tuple[Way, ...]:
        """Drop ways that are no richer and no quicker than another, and those too poor to win.

        Put the richest way of a shape in place of one that is more than `spare` poorer, and a
        winning walk would leave more than `spare` arrows over.
        """
        kinds = sorted(turns, reverse=True)
        least = kinds[0][0] - self._spare
        quickest: dict[int, int] = {}
        ways = []
        for gain, odd in kinds:
            if gain >= least and turns[gain, odd] < quickest.get(odd, math.inf):
                quickest[odd] = turns[gain, odd]
                ways.append((gain, odd, quickest[odd]))
        return tuple(ways)


def entering(shape: Shape, site_gain: int) -> tuple[int, int]:
    """The arrows gained and the shots fired on the first site of `shape`."""
    return (site_gain, int(site_gain < 0)) if shape[0] else (0, 0)


def widened(table: Table, part: Piece, piece: Piece) -> Table:
    """The table of `part`, in the same order, on the separator that `piece` is made on."""
    separator = (piece.site, *piece.separator)
    places = tuple(
        [part.separator.index(site) if site in part.separator else -1 for site in separator]
    )
    return {shapes.spread(shape, places): ways for shape, ways in table.items()}


def fewest_turns(whole: Table, quiver: int) -> float:
    ways = whole.get(FINISHED, ())
    return min((turns for gain, _, turns in ways if quiver + gain >= 0), default=math.inf)
