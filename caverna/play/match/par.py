"""Asks the game's solver for par, and whether a position can still be won, on a thread."""

import threading
from bisect import bisect_left
from collections.abc import Callable, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from caverna.engine.game import Game
from caverna.engine.keys import KeyEvent
from caverna.engine.scene import Scene
from caverna.engine.search import Budget, Solution, solve
from caverna.frontend.clock import Clock
from caverna.frontend.pages import Pages
from caverna.frontend.screen import Screen, ScreenStack
from caverna.support.errors import CavernaError, describe

Answer = TypeVar("Answer")

POLL_SECONDS = 0.05
# The search is limited by work and not by time, so that par is the same on every machine.
_WORK_FOR_PAR, _WORK_TO_DECIDE = 600_000, 3_000_000


class Search(Future[Answer]):
    """The answer to `question(search)`, which is worked out on a thread."""

    def __init__(self, game: Game[Any], question: Callable[["Search[Any]"], Answer]) -> None:
        super().__init__()
        self.game = game
        self._budget = Budget()
        # A daemon thread, so that a long search cannot stop Python from exiting.
        threading.Thread(target=self._work, args=(question,), daemon=True).start()

    def cancel(self) -> bool:
        is_cancelled = super().cancel()
        self._budget.stop("it was cancelled")
        return is_cancelled

    def solve(self, state: Any, work: int, *, first_plan: bool = True) -> Solution:
        self._budget = Budget(work=work)
        if self.cancelled():
            return Solution(status="unknown")
        if self.game.outcome(state) == "lost":
            return Solution(status="unsolvable")
        try:
            problem = self.game.search_problem(state)
            if problem is None:
                return Solution(status="unknown", reason="this game has no solver")
            return solve(problem, self._budget, first_plan=first_plan)
        except Exception as error:  # as in a game with chance. The match must still go on.
            return Solution(status="unknown", reason=describe(error).removesuffix("."))

    def _work(self, question: Callable[["Search[Any]"], Answer]) -> None:
        with suppress(InvalidStateError):  # it was cancelled, so nobody wants the answer
            try:
                self.set_result(question(self))
            except BaseException as error:
                self.set_exception(error)


def best_plan(start: Any, search: Search[Any]) -> Solution:
    solution = search.solve(start, _WORK_FOR_PAR, first_plan=False)
    return search.solve(start, _WORK_FOR_PAR) if solution.status == "unknown" else solution


def last_chance(states: Sequence[Any], search: Search[Any]) -> tuple[Solution, int | None]:
    """Whether the last state can be won. If not, also the index of the last one that can."""
    verdict = search.solve(states[-1], _WORK_TO_DECIDE)
    if verdict.status != "unsolvable":
        return verdict, None
    # Every state before a winnable one is winnable too.
    first_lost = bisect_left(
        states[:-1], True, key=lambda state: search.solve(state, _WORK_TO_DECIDE).status != "solved"
    )
    return verdict, first_lost - 1 if first_lost else None


class Waiting(Screen):
    """Stays until the search has an answer, and passes that to `then`. Escape cancels it."""

    def __init__(
        self,
        stack: ScreenStack,
        clock: Clock,
        backdrop: Scene,
        search: Search[Answer],
        then: Callable[[Answer], object],
    ) -> None:
        self._stack, self._clock, self._search = stack, clock, search
        self._scene = replace(
            backdrop, kind="page", menu=(), message="Thinking...", hints=(("esc", "never mind"),)
        )
        self._then: Callable[[], object] = lambda: then(search.result())
        self._due = clock.now()

    def scene(self) -> Scene:
        return self._scene

    def key(self, event: KeyEvent) -> None:
        if event.key in ("escape", "q") and event.kind in ("tap", "press"):
            self._stack.pop()

    def deadline(self) -> float:
        return self._due

    def tick(self) -> None:
        self._due = self._clock.now() + POLL_SECONDS
        if self._search.done():
            self._stack.pop()
            try:
                self._then()
            except CavernaError as error:
                self._stack.push(Pages(self._stack, self._scene.title, [str(error)]))

    def needs_keys(self) -> bool:
        return False

    def close(self) -> None:
        self._search.cancel()
