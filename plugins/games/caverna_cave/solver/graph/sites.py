"""The cave with distances: the points of interest that a short plan may visit."""

from dataclasses import dataclass

from caverna import Budget
from caverna_cave.solver.board import ARROW, MONSTER, Board
from caverna_cave.solver.graph.walks import OUT, Walks, distances, straighten, without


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
    walks_by_cell: Walks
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
        turns_in = distances(walks, {board.start: 0}, budget, monsters, under=shorter_than)
        if OUT not in turns_in:
            return None
        # No shots are counted on the way out, as the way in may pass the same monsters.
        steps_out = distances(walks, {OUT: 0}, budget)
        in_time = {cell for cell in turns_in if turns_in[cell] + steps_out[cell] < shorter_than}
        kept = without(walks, walks.keys() - in_time)
        straighten(kept, board, budget)
        turns_out = distances(kept, {OUT: 0}, budget, monsters)
        number = {cell: site for site, cell in enumerate(turns_out)}
        return cls(
            board=board,
            cells=list(number),
            gain=[(board.marks[cell] == ARROW) - (cell in monsters) for cell in number],
            walks={
                site: {number[other]: steps for other, steps in kept[cell].items()}
                for cell, site in number.items()
            },
            walks_by_cell=kept,
            turns_in=[turns_in[cell] for cell in number],
            turns_out=list(turns_out.values()),
            start=number[board.start],
            shorter_than=shorter_than,
        )

    def with_gain(self, gain: int) -> list[int]:
        return [site for site, own in enumerate(self.gain) if own == gain]

    def bits_with_gain(self, gain: int) -> int:
        return int("".join(["01"[own == gain] for own in reversed(self.gain)]), 2)
