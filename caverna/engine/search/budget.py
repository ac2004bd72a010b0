"""Limits on a search: seconds, a count of work, and memory."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

_WORK_BETWEEN_CHECKS = 256
_SECONDS_BETWEEN_MEMORY_CHECKS = 0.02
# A growing table briefly holds its old and its new storage, so stop well short of the cap.
_USABLE_MEMORY = 0.8


class OutOfBudget(Exception):
    """Raised by `Budget.spend`. The message says what ran out."""


class Budget:
    """What a search may use. `None` means no limit, and the clock starts at once.

    `work` is a count, so a search bounded by it gives the same answer on every machine.
    `memory_mb` caps the resident memory of the whole process.
    """

    def __init__(
        self,
        *,
        seconds: float | None = None,
        work: int | None = None,
        memory_mb: int | None = 1024,
    ) -> None:
        self._deadline = math.inf if seconds is None else time.monotonic() + seconds
        self._work = math.inf if work is None else work
        self._memory_mb = math.inf if memory_mb is None else memory_mb
        self._next_check: float = 0
        self._next_memory_check = time.monotonic() + _SECONDS_BETWEEN_MEMORY_CHECKS
        self._stopped_for = ""
        self.spent = 0

    def spend(self, n: int = 1) -> None:
        """Count `n` units of work, or raise `OutOfBudget`. One successor is about one unit."""
        self.spent += n
        if self.spent >= self._next_check:
            self._check()
            self._next_check = min(self.spent + _WORK_BETWEEN_CHECKS, self._work + 1)

    def stop(self, reason: str) -> None:
        """Make the search end soon, for `reason`. Another thread or a signal handler may ask."""
        self._stopped_for = reason

    @contextmanager
    def at_most(self, work: int) -> Iterator[None]:
        """Abandon the block once it has spent `work`, and go on after it."""
        whole, self._work = self._work, min(self._work, self.spent + work)
        self._next_check = 0
        try:
            yield
        except OutOfBudget:
            if self.spent <= self._work or self.spent > whole:
                raise
        finally:
            self._work = whole

    def _check(self) -> None:
        if self.spent > self._work:
            raise OutOfBudget("the work limit was reached")
        now = time.monotonic()
        if now >= self._deadline:
            raise OutOfBudget("time ran out")
        if now >= self._next_memory_check:
            if _resident_mb() > self._memory_mb * _USABLE_MEMORY:
                self.stop("the memory limit was reached")
            self._next_memory_check = now + _SECONDS_BETWEEN_MEMORY_CHECKS
        if self._stopped_for:
            raise OutOfBudget(self._stopped_for)


def _resident_mb() -> float:
    import psutil  # only now: most searches are over before they first need it

    return psutil.Process().memory_info().rss / 2**20
