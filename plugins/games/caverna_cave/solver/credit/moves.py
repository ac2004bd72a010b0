"""The state space for A*, with the fewest turns on credit from each state as the estimate."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from caverna_cave.solver.credit.decomposition import Piece
from caverna_cave.solver.credit.tables import Table, Tables, fewest_turns, widened
from caverna_cave.solver.graph.moves import GOAL, Moves, State
from caverna_cave.solver.graph.walks import OUT


class _Shifted(NamedTuple):
    """A table, less an amount that is the same in every way.

    Most moves change a piece's table only by such an amount, and the tables round it can stay.
    """

    table: Table
    number: int
    """Equal tables have the same."""
    gain: int
    turns: int


class CreditMoves(Moves):
    """Moves end at every fork. The estimate is dear, but it then rules out whole branches at once.

    A move changes only the pieces round its own two ends; all other tables are remembered.
    """

    def __init__(self, tables: Tables, whole: Piece) -> None:
        super().__init__(tables.sites, tables.budget)
        self._tables, self._whole = tables, whole
        self._by_contents: dict[Hashable, _Shifted] = {}
        self._by_parts: dict[Hashable, _Shifted] = {}
        self._numbers: dict[Hashable, int] = {}

    def successors(self, node: State) -> Iterator[tuple[State, int]]:
        here, quiver, left, behind = node
        walks = self._sites.walks
        for first in walks[here].keys() - {behind}:
            before, site, turns = here, first, walks[here][first]
            while site not in (OUT, here) and not left >> site & 1 and len(walks[site]) == 2:
                before, site = site, sum(walks[site]) - before
                turns += walks[before][site]
            if site == OUT:
                yield GOAL, turns
            elif not left >> site & 1:
                yield (site, quiver, left, before), turns
            elif move := self._enter(site, before, quiver, left, turns):
                yield move

    def estimate(self, node: State) -> float:
        here, quiver, left, _ = node
        if here == OUT:
            return 0
        table, _, gain, turns = self._table(self._whole, here, left)
        return turns + fewest_turns(table, quiver + gain)

    def _table(self, piece: Piece, here: int, left: int) -> _Shifted:
        contents = (piece, left & piece.inside, here if piece.inside >> here & 1 else None)
        if known := self._by_contents.get(contents):
            return known
        self._budget.spend(2)
        parts = [self._table(part, here, left) for part in piece.parts]
        site_gain = self._sites.gain[piece.site] if left >> piece.site & 1 else 0
        recipe = (piece, site_gain, piece.site == here, *[part.number for part in parts])
        if recipe not in self._by_parts:
            self._by_parts[recipe] = self._make(piece, parts, site_gain, piece.site == here)
        table, number, gain, turns = self._by_parts[recipe]
        for part in parts:
            gain, turns = gain + part.gain, turns + part.turns
        known = self._by_contents[contents] = _Shifted(table, number, gain, turns)
        return known

    def _make(self, piece: Piece, parts: list[_Shifted], gain: int, is_start: bool) -> _Shifted:
        tables = self._tables
        table = tables.blank(piece, is_start)
        for part, shifted in zip(piece.parts, parts, strict=True):
            table = tables.join(table, widened(shifted.table, part, piece))
        for _, walk in tables.walks(piece):
            table = tables.join(table, walk)
        return self._shift(tables.close(table, piece.site, gain))

    def _shift(self, table: Table) -> _Shifted:
        gain, _, turns = max((ways[0] for ways in table.values()), default=(0, 0, 0))
        shifted = {
            shape: tuple([(g - gain, odd, t - turns) for g, odd, t in ways])
            for shape, ways in table.items()
        }
        number = self._numbers.setdefault(frozenset(shifted.items()), len(self._numbers))
        return _Shifted(shifted, number, gain, turns)
