"""What is known so far about a cave that can be won. Every method works on this one record."""

from collections.abc import Iterator
from functools import cached_property

from caverna import Budget, solve
from caverna_cave.solver.board import Board
from caverna_cave.solver.chambers.dual_ascent import DualAscent
from caverna_cave.solver.chambers.regions import HOME, OUTSIDE, Regions
from caverna_cave.solver.graph.moves import Moves
from caverna_cave.solver.graph.sites import Sites
from caverna_cave.solver.graph.survey import survey
from caverna_cave.solver.graph.walks import Walks, without

Plans = Iterator[list[str]]


class Record:
    """No plan has fewer turns than `bound`, and `plan` is the shortest found."""

    def __init__(self, board: Board, regions: Regions, plan: list[str], budget: Budget) -> None:
        self.board, self.regions, self.budget = board, regions, budget
        self.plan, self.bound = plan, 0
        self.price = 4
        """The turns that an arrow is worth, as far as is known."""
        self._bounds_through: dict[int, int] = {}
        self._sites: Sites | None = None
        self._is_stale = True

    @property
    def turns(self) -> int:
        return len(self.plan)

    @property
    def is_settled(self) -> bool:
        return self.bound >= self.turns

    def offer(self, plan: list[str]) -> Plans:
        if len(plan) < self.turns:
            self.plan, self._is_stale = plan, True
            yield plan

    def prove(self, bound: float) -> None:
        """Note that a plan shorter than the best would still take `bound` turns."""
        self.bound = max(self.bound, int(min(bound, self.turns)))

    def prove_through(self, cell: int, bound: int) -> None:
        """The same for the plans that visit `cell`."""
        if bound > self._bounds_through.get(cell, 0):
            self._bounds_through[cell] = bound
            self._is_stale |= bound >= self.turns

    def rising_limits(self, margin: int) -> Iterator[int]:
        """Turns to search below, ever further above the bound. A tight limit prunes the most."""
        while not self.is_settled:
            yield min(self.bound + margin, self.turns)
            margin *= 2

    def search(self, moves: Moves, shorter_than: int) -> Plans:
        """Run A*. If any plan is so short, a shortest one must be in `moves`."""
        solution = solve(moves, self.budget, shorter_than=shorter_than)
        self.prove(solution.lower_bound)
        if solution.plan:
            yield from self.offer(list(solution.plan))
        self.budget.spend()  # `solve` keeps it to itself when the budget has run out

    @cached_property
    def spare(self) -> int:
        """No plan leaves more arrows over."""
        return int(DualAscent(self.regions, {HOME, OUTSIDE}, set(), self.budget).bound)

    def sites(self) -> Sites | None:
        """What a shorter plan may visit; `None` if there can be none."""
        if not self.is_settled and self._is_stale:
            self._sites, self._is_stale = self.sites_under(self.turns), False
            self.prove(self._sites.turns_out[self._sites.start] if self._sites else self.turns)
        return None if self.is_settled else self._sites

    def sites_under(self, limit: int, walks: Walks | None = None) -> Sites | None:
        """What a plan under `limit` turns may visit, of `walks` between cells or of all."""
        if walks is None and self._sites:
            walks = self._sites.walks_by_cell
        elif walks is None:
            walks = survey(self.board, self.regions.monsters(), self.budget)
        out = {cell for cell, bound in self._bounds_through.items() if bound >= limit}
        self.budget.spend(2 * len(walks))
        return Sites.of(self.board, without(walks, out), limit, self.budget)
