"""Anytime A*: whenever it is stopped, it has the best plan so far and a true lower bound."""

import math
from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from itertools import count

from caverna.engine.search.budget import Budget, OutOfBudget
from caverna.engine.search.problem import Node, NoSolution, SearchProblem, Solution


def search(
    problem: SearchProblem[Node],
    budget: Budget,
    first_plan: bool,
    shorter_than: float,
    on_progress: Callable[[Solution], None] | None,
) -> Solution:
    """The work of `solve`, which explains the arguments."""
    best = _Best(first_plan, shorter_than, on_progress)
    reason = "stopped at the first plan" if first_plan else "no plan is short enough"
    try:
        for plan in problem.plans(budget):
            best.offer(plan)
            best.prove(problem.lower_bound())
            if best.is_enough():
                break
        best.prove(problem.lower_bound())
        if not best.is_enough():
            _astar(problem, budget, best)
    except NoSolution as proof:
        return Solution(status="unsolvable", reason=str(proof))
    except OutOfBudget as limit:
        reason = str(limit)
    except MemoryError:
        reason = "memory ran out"
    best.prove(problem.lower_bound())
    return best.solution(reason)


def _astar(problem: SearchProblem[Node], budget: Budget, best: "_Best") -> None:
    """Search until nothing can beat `best`. Nodes reopen, so estimates need not be consistent."""
    start = problem.start()
    if problem.is_goal(start):
        best.offer(problem.actions([start]))
        return
    reached = {start: (0, start)}  # node -> (turns to it, the node before it)
    order = count()
    # Among equals the deepest goes first: it is the nearest to a goal.
    frontier = [(problem.estimate(start), 0, next(order), start)]
    while frontier and frontier[0][0] < best.turns:
        promise, depth, _, node = heappop(frontier)
        turns = -depth
        if turns > reached[node][0]:
            continue
        best.prove(promise)
        for after, cost in problem.successors(node):
            budget.spend()
            total = turns + cost
            if after in reached and reached[after][0] <= total:
                continue
            promise = total + problem.estimate(after)
            if promise >= best.turns:
                continue
            reached[after] = (total, node)
            if problem.is_goal(after):
                best.offer(problem.actions(_path_to(after, reached)))
            else:
                heappush(frontier, (promise, -total, next(order), after))
        if best.is_enough():
            return
    if best.turns == math.inf:
        raise NoSolution("every position that can be reached was tried, and none wins")
    best.prove(best.turns)


def _path_to(node: Node, reached: dict[Node, tuple[int, Node]]) -> list[Node]:
    path = [node]
    while (before := reached[path[-1]][1]) != path[-1]:
        path.append(before)
    return path[::-1]


class _Best:
    """The shortest plan and the highest lower bound so far."""

    def __init__(
        self, first_plan: bool, shorter_than: float, on_progress: Callable[[Solution], None] | None
    ) -> None:
        self._first_plan = first_plan
        self._on_progress = on_progress
        self._bound = 0
        self.plan: tuple[str, ...] | None = None
        self.turns = shorter_than

    def offer(self, plan: Sequence[str]) -> None:
        if len(plan) < self.turns:
            self.plan, self.turns = tuple(plan), len(plan)
            self._report()

    def prove(self, bound: float) -> None:
        if bound > self._bound:
            self._bound = math.ceil(bound)
            self._report()

    def is_enough(self) -> bool:
        return self._bound >= self.turns or (self._first_plan and self.plan is not None)

    def solution(self, reason: str = "") -> Solution:
        if self.plan is None:
            return Solution(status="unknown", lower_bound=self._bound, reason=reason)
        turns = len(self.plan)
        optimal = self._bound >= turns
        return Solution(
            status="solved",
            plan=self.plan,
            turns=turns,
            optimal=optimal,
            lower_bound=min(self._bound, turns),
            reason="" if optimal else reason,
        )

    def _report(self) -> None:
        if self._on_progress:
            self._on_progress(self.solution())
