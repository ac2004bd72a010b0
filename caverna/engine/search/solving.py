"""The public way to the search."""

import math
from collections.abc import Callable

from caverna.engine.search.budget import Budget
from caverna.engine.search.problem import Node, SearchProblem, Solution


def solve(
    problem: SearchProblem[Node],
    budget: Budget,
    *,
    first_plan: bool = False,
    shorter_than: float = math.inf,
    on_progress: Callable[[Solution], None] | None = None,
) -> Solution:
    """The shortest plan, a proof that there is none, or what was known when `budget` ran out.

    `first_plan` stops at any plan. Plans that are not `shorter_than` so many turns are passed
    over; if that is all of them, the status is "unknown" and the lower bound has risen to it.
    `on_progress` hears of each shorter plan and each higher bound.
    """
    # Imported on use, because `caverna grade` keeps that file from the students' agents.
    from caverna.engine.search.astar import search

    return search(problem, budget, first_plan, shorter_than, on_progress)
