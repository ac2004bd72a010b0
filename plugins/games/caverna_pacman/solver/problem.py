"""Eating every dot, put as a search problem."""

import sys
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

from caverna import Budget, Cell, SearchProblem
from caverna_pacman.solver.bridges import bridge_bound
from caverna_pacman.solver.ruler import Ruler
from caverna_pacman.solver.tour import Tour
from caverna_pacman.solver.trees import TreeBound
from caverna_pacman.solver.walks import Exits, branch_by_branch, moves_through, nearest_first

_MOST_STOPS_TO_PROVE = 400
_TRIES_A_STOP = 3
_WORK_BETWEEN_PLANS = 50_000

Node = tuple[int, int]
"""The stop that Pac-Man is at, and a bit for each stop that still has its dot."""


class DotsProblem(SearchProblem[Node]):
    """Stop 0 is the start, and the others are the dots."""

    def __init__(self, exits: Exits, start: Cell, dots: Sequence[Cell]) -> None:
        self._exits, self._stops = exits, [start, *dots]
        self._ruler = Ruler(exits, self._stops)
        self._trees: TreeBound | None = None
        self._bound = len(dots)
        self._shortest = sys.maxsize

    def start(self) -> Node:
        return 0, (1 << len(self._stops)) - 2

    def is_goal(self, node: Node) -> bool:
        return not node[1]

    def successors(self, node: Node) -> Iterator[tuple[Node, int]]:
        """Each dot that no shortest walk reaches by way of another."""
        at, left = node
        nearer: list[tuple[dict[int, int], int]] = []
        for dot, distance in self._ruler.to_all(at).items():
            if left >> dot & 1 and all(to + onward[dot] > distance for onward, to in nearer):
                nearer.append((self._ruler.to_all(dot), distance))
                yield (dot, left ^ 1 << dot), distance

    def estimate(self, node: Node) -> int:
        at, left = node
        return self._trees.estimate(at, left) if self._trees and left else left.bit_count()

    def actions(self, path: Sequence[Node]) -> list[str]:
        # No budget here: a plan that A* has found must not be lost because time ran out.
        return self._moves([at for at, _ in path], Budget(memory_mb=None))

    def route(self, plan: Sequence[str]) -> list[Cell]:
        cells = accumulate(plan, lambda cell, way: self._exits(cell)[way], initial=self._stops[0])
        return list(cells)[1:]

    def lower_bound(self) -> int:
        return self._bound

    def plans(self, budget: Budget) -> Iterator[list[str]]:
        self._ruler.budget, stops = budget, len(self._stops)
        self._shortest = sys.maxsize
        for first_guess in (nearest_first, branch_by_branch):
            cells = first_guess(self._exits, self._stops, budget)
            plan = list(islice(moves_through(self._exits, cells, budget), self._shortest))
            if len(plan) < self._shortest:
                self._shortest, order = len(plan), cells
                yield plan
            if first_guess is nearest_first:
                self._bound = bridge_bound(self._exits, self._stops, budget)
            if self._shortest <= self._bound:
                return
        tour = Tour(self._ruler, [self._ruler.number[cell] for cell in order])
        yield from self._shorten(tour, _TRIES_A_STOP * stops, budget)
        # A* has no hope with so many dots, so the time is better spent on the plan.
        while stops > _MOST_STOPS_TO_PROVE and self._shortest > self._bound:
            yield from self._shorten(tour, stops, budget)
        if self._shortest > self._bound:
            self._trees = TreeBound(self._ruler, stops)
            for bound in self._trees.tune(self._shortest):
                self._bound = max(self._bound, bound)
            # The more dots, the less A* can do, so the longer the local search goes on.
            yield from self._shorten(tour, stops * stops // 8, budget)

    def _shorten(self, tour: Tour, tries: int, budget: Budget) -> Iterator[list[str]]:
        """Turning a tour into actions is slow on a large map, so it is done only now and then."""
        spelt, due = tour.length, budget.spent
        for remaining in reversed(range(tries)):
            if self._shortest <= self._bound:
                return
            tour.improve()
            is_time = budget.spent >= due or not remaining or tour.length <= self._bound
            if is_time and tour.length < spelt:
                began = budget.spent
                spelt, plan = tour.length, self._moves(tour.order, budget)
                due = budget.spent + max(_WORK_BETWEEN_PLANS, 2 * (budget.spent - began))
                if len(plan) < self._shortest:
                    self._shortest = len(plan)
                    yield plan

    def _moves(self, order: Sequence[int], budget: Budget) -> list[str]:
        return list(moves_through(self._exits, [self._stops[stop] for stop in order], budget))
