"""What is known so far about a cave that can be won. Every method works on this one record."""

import copy
from collections.abc import Iterator
from functools import cached_property

from caverna import Budget, solve
from caverna_cave.solver.board import Board
from caverna_cave.solver.chambers.ledger import ceiling_on_spare
from caverna_cave.solver.chambers.regions import Regions
from caverna_cave.solver.graph.moves import Moves
from caverna_cave.solver.graph.sites import Sites
from caverna_cave.solver.graph.survey import survey
from caverna_cave.solver.graph.walks import Walks

Plans = Iterator[list[str]]


class Record:
    """No plan has fewer turns than `bound`, and `plan` is the shortest found."""

    def __init__(self, board: Board, regions: Regions, plan: list[str], budget: Budget) -> None:
        self.board, self.regions, self.budget = board, regions, budget
        self.plan = plan
        self.bound = 0
        self._sites: Sites | None = None

    @property
    def turns(self) -> int:
        return len(self.plan)

    @property
    def is_settled(self) -> bool:
        return self.bound >= self.turns

    def offer(self, plan: list[str]) -> Plans:
        if len(plan) < self.turns:
            self.plan = plan
            yield plan

    def prove(self, bound: float) -> None:
        """Note that a plan shorter than the best would still take `bound` turns."""
        self.bound = max(self.bound, int(min(bound, self.turns)))

    def rising_limits(self, margin: int) -> Iterator[int]:
        """Turns to search below, ever further above the bound. A tight limit prunes the most."""
        while not self.is_settled:
            yield min(self.bound + margin, self.turns)
            margin *= 2

    def search(self, moves: Moves, shorter_than: int, *, is_exact: bool = True) -> Plans:
        """Run A*. `is_exact` says that if any plan is so short, a shortest one is in `moves`."""
        solution = solve(moves, self.budget, shorter_than=shorter_than)
        if is_exact:
            self.prove(solution.lower_bound)
        if solution.plan:
            yield from self.offer(list(solution.plan))
        self.budget.spend()  # `solve` keeps it to itself when the budget has run out

    @cached_property
    def spare(self) -> int:
        """No plan leaves more arrows over."""
        return ceiling_on_spare(self.regions, self.budget)

    @cached_property
    def walks(self) -> Walks:
        return survey(self.board, self.regions.monsters(), self.budget)

    def sites(self) -> Sites | None:
        """What a shorter plan may visit; `None` if there can be none."""
        if self.is_settled:
            return None
        if self._sites is None:
            self._keep(Sites.of(self.board, self.walks, self.turns, self.budget))
        elif self._sites.shorter_than > self.turns:
            self._keep(self._sites.narrowed(self.turns, self.budget))
        return self._sites

    def shut_doors(self) -> None:
        """Leave out the monsters that are no longer in `regions`."""
        if sites := self.sites():
            self._keep(sites.killing_only(self.regions.monsters(), self.budget))

    def confined_to(self, walks: Walks) -> "Record":
        """A record of its own for the smaller cave that has only these `walks`."""
        part = copy.copy(self)
        part.spare = self.spare
        part._keep(Sites.of(self.board, walks, self.turns, self.budget))
        return part

    def _keep(self, sites: Sites | None) -> None:
        self._sites = sites
        self.prove(sites.turns_out[sites.start] if sites else self.turns)
