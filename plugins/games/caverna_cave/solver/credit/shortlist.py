"""Finds the walks between sites that a plan of at most so many turns can use.

A real plan is also a plan on credit, so a walk that no short plan on credit uses can go. What
remains is nearly a tree, on which the estimate of `CreditMoves` is cheap.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from caverna_cave.solver.credit import shapes
from caverna_cave.solver.credit.decomposition import Piece
from caverna_cave.solver.credit.shapes import Shape
from caverna_cave.solver.credit.tables import (
    FINISHED,
    Table,
    Tables,
    entering,
    fewest_turns,
    widened,
)
from caverna_cave.solver.graph.walks import OUT

_Demands = dict[Shape, dict[int, dict[int, int]]]
"""shape -> odd sites -> least gain -> most turns, for a way to be part of a short plan."""


class _Join(NamedTuple):
    before: Table
    added: Table
    source: Piece | int
    """The part that `added` is the table of, or the site that its walk leads to."""


class Shortlist:
    def __init__(self, tables: Tables, whole: Piece) -> None:
        self.tables = tables
        self._whole = whole
        self._joins: dict[Piece, list[_Join]] = {}
        self._joined: dict[Piece, list[Shape]] = {}
        self._closed: dict[Piece, Table] = {}
        self.fewest_turns = fewest_turns(self._make(whole), tables.sites.board.quiver)

    def walks(self, most_turns: int) -> list[tuple[int, int]]:
        demands = {FINISHED: {1 << OUT: {-self.tables.sites.board.quiver: most_turns}}}
        return list(self._walks_meeting(demands, self._whole))

    def _make(self, piece: Piece) -> Table:
        tables = self.tables
        parts = [(part, widened(self._make(part), part, piece)) for part in piece.parts]
        table = tables.blank(piece, piece.site == tables.sites.start)
        self._joins[piece] = []
        sources: list[tuple[Piece | int, Table]] = [*parts, *tables.walks(piece)]
        for source, added in sources:
            self._joins[piece].append(_Join(table, added, source))
            table = tables.join(table, added)
        self._joined[piece] = list(table)
        self._closed[piece] = tables.close(table, piece.site, tables.sites.gain[piece.site])
        return self._closed[piece]

    def _walks_meeting(self, demands: _Demands, piece: Piece) -> Iterator[tuple[int, int]]:
        """Undo `_make` step by step, handing each step its share of the demands."""
        demands = self._reopen(demands, piece)
        for join in reversed(self._joins[piece]):
            demands, on_added = self._split(demands, join)
            if isinstance(part := join.source, Piece):
                both = zip(self._closed[part], join.added, strict=True)
                on_part = {own: on_added[wide] for own, wide in both if wide in on_added}
                yield from self._walks_meeting(on_part, part)
            elif any(map(any, on_added)):
                yield piece.site, part

    def _reopen(self, demands: _Demands, piece: Piece) -> _Demands:
        reopened: _Demands = {}
        for shape in self._joined[piece]:
            if (after := shapes.without_first(shape)) and after in demands:
                gained, shots = entering(shape, self.tables.sites.gain[piece.site])
                reopened[shape] = {
                    odd: {least - gained: most - shots for least, most in limits.items()}
                    for odd, limits in demands[after].items()
                }
        return reopened

    def _split(self, demands: _Demands, join: _Join) -> tuple[_Demands, _Demands]:
        on_before: _Demands = {}
        on_added: _Demands = {}
        pairs = self.tables.pairs(join.before, join.added)
        for shape, by_odd in demands.items():
            for a, b in pairs.get(shape, ()):
                both = product(join.before[a], join.added[b])
                self.tables.budget.spend(1 + len(join.before[a]) * len(join.added[b]) // 4)
                for (gain_a, odd_a, turns_a), (gain_b, odd_b, turns_b) in both:
                    for least, most in by_odd.get(odd_a ^ odd_b, {}).items():
                        if gain_a + gain_b >= least and turns_a + turns_b <= most:
                            _demand(on_before, a, odd_a, least - gain_b, most - turns_b)
                            _demand(on_added, b, odd_b, least - gain_a, most - turns_a)
        return on_before, on_added


def _demand(demands: _Demands, shape: Shape, odd: int, least: int, most: int) -> None:
    known = demands.setdefault(shape, {}).setdefault(odd, {})
    known[least] = max(most, known.get(least, most))
