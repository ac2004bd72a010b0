"""The cave with distances: the points of interest that a short plan may visit."""

from collections.abc import Container, Iterable
from dataclasses import dataclass

from caverna import Budget
from caverna_cave.solver.board import ARROW, MONSTER, Board
from caverna_cave.solver.graph.walks import OUT, Walks, distances, in_time, link, straighten


@dataclass(frozen=True)
class Sites:
    """Arrows, monsters, forks and the start, numbered by their turns from an exit.

    A set of sites is an int with one bit for each.
    """

    board: Board
    cells: list[int]
    gain: list[int]
    """What entering a site for the first time adds to the quiver: 1, -1 or 0."""
    walks: Walks
    turns_in: list[int]
    """Turns from the start with arrows to spare, shots on the way included."""
    turns_out: list[int]
    """The same to an exit."""
    start: int
    shorter_than: int
    """Only plans under so many turns are provided for."""

    @classmethod
    def of(cls, board: Board, walks: Walks, shorter_than: int, budget: Budget) -> "Sites | None":
        """What a plan under `shorter_than` turns may use of `walks` between cells, if any."""
        if board.start not in walks or OUT not in walks:
            return None
        monsters = {cell for cell in walks if board.marks[cell] == MONSTER}
        turns_in = distances(walks, {board.start: 0}, budget, monsters)
        turns_out = distances(walks, {OUT: 0}, budget, monsters)
        kept = in_time(walks, turns_in, turns_out, monsters, shorter_than, budget)
        if not kept:
            return None
        straighten(kept, board, budget)
        number = {cell: site for site, cell in enumerate(filter(kept.__contains__, turns_out))}
        return cls(
            board=board,
            cells=list(number),
            gain=[(board.marks[cell] == ARROW) - (cell in monsters) for cell in number],
            walks={
                site: {number[other]: steps for other, steps in kept[cell].items()}
                for cell, site in number.items()
            },
            turns_in=[turns_in[cell] for cell in number],
            turns_out=[turns_out[cell] for cell in number],
            start=number[board.start],
            shorter_than=shorter_than,
        )

    def narrowed(
        self, shorter_than: int, budget: Budget, only: Iterable[tuple[int, int]] | None = None
    ) -> "Sites | None":
        """The same for a tighter limit, or with `only` some of the walks."""
        if only is None:
            only = ((site, other) for site, others in self.walks.items() for other in others)
        walks: Walks = {}
        for site, other in only:
            budget.spend()
            link(walks, self.cells[site], self.cells[other], self.walks[site][other])
        return Sites.of(self.board, walks, shorter_than, budget)

    def killing_only(self, monsters: Container[int], budget: Budget) -> "Sites | None":
        """The same with every monster whose cell is not given as a wall."""
        shut = {site for site in self.with_gain(-1) if self.cells[site] not in monsters}
        walks = [(a, b) for a in self.walks.keys() - shut for b in self.walks[a].keys() - shut]
        return self.narrowed(self.shorter_than, budget, walks)

    def with_gain(self, gain: int) -> list[int]:
        return [site for site, own in enumerate(self.gain) if own == gain]

    def bits_with_gain(self, gain: int) -> int:
        return int("".join(["01"[own == gain] for own in reversed(self.gain)]), 2)
