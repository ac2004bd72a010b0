"""A search for any plan that is spread over many turns, since one turn has only so much time."""

import math
from collections.abc import Generator
from queue import SimpleQueue
from threading import Thread
from typing import Any

from caverna import Budget, SearchProblem, Solution, solve


def search_in_shares(
    problem: SearchProblem[Any], work: int, share: int
) -> Generator[None, None, Solution]:
    """Yields after each `share` of work, and returns the solution. Closing it ends the search.

    A thread holds the search's place. It runs only while the caller waits for it, so it counts
    towards the caller's turn, and the result is the same on every machine.
    """
    budget = _PausingBudget(work, share)

    def search() -> None:
        try:
            budget.reports.put(solve(problem, budget, first_plan=True))
        except Exception as error:
            budget.reports.put(error)

    Thread(target=search, daemon=True).start()
    try:
        while (report := budget.reports.get()) is None:
            yield
            budget.resumptions.put(None)
    finally:
        budget.abandon()
    if isinstance(report, Exception):
        raise report
    return report


class _PausingBudget(Budget):
    def __init__(self, work: int, share: int) -> None:
        super().__init__(work=work)
        self._share = share
        self._pause_at: float = share
        self.reports: SimpleQueue[Solution | Exception | None] = SimpleQueue()
        self.resumptions: SimpleQueue[None] = SimpleQueue()

    def abandon(self) -> None:
        self.stop("the search was abandoned")
        self._pause_at = math.inf
        self.resumptions.put(None)

    def spend(self, n: int = 1) -> None:
        super().spend(n)
        if self.spent >= self._pause_at:
            self._pause_at = self.spent + self._share
            self.reports.put(None)
            self.resumptions.get()
