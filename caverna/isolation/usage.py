"""Adds up the CPU time and the memory of one agent's processes, from samples."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

SECONDS_BETWEEN_SAMPLES = 0.05
SECONDS_UNWATCHED = 2 * SECONDS_BETWEEN_SAMPLES
"""Between two samples while the referee is busy with something else, such as another seat."""
SECONDS_TO_DIE = 10

# Shared pages can be counted twice while a process starts or ends, so one sample proves nothing.
_SAMPLES_OVER_LIMIT = 3

Activity = Literal["running", "stopped", "waiting"]
"""An agent is running if any of its threads is computing or is queueing for a processor."""


class Memory(NamedTuple):
    """The bytes of one process."""

    resident: int
    """In memory or in swap, those that it shares included."""
    peak: int


class Meter:
    def __init__(self, memory_mb: int) -> None:
        self.seconds = 0.0
        self.too_large = False
        self._limit = memory_mb << 20
        self._seen_seconds: dict[int, float] = {}
        self._samples_over_limit = 0

    def add_time(self, seconds: Mapping[int, float], *, ended: float = 0) -> None:
        """The `seconds` of each living process, and the total of those known to have `ended`."""
        self._seen_seconds |= seconds
        # Neither sum is ever too high. The first misses children that nobody waits for, and
        # the second misses those that come and go between two samples.
        sums = sum(seconds.values()) + ended, sum(self._seen_seconds.values())
        self.seconds = max(self.seconds, *sums)

    def add_memory(self, sizes: Mapping[int, Memory], share: Callable[[int], int]) -> None:
        """`share` gives a process's bytes such that a page that several share counts once."""
        # Telling shared pages apart is slow, so it is done only when it can matter.
        over = sum(size.resident for size in sizes.values()) > self._limit
        over = over and sum(map(share, sizes)) > self._limit
        self._samples_over_limit = self._samples_over_limit + 1 if over else 0
        peak = max((size.peak for size in sizes.values()), default=0)
        if self._samples_over_limit >= _SAMPLES_OVER_LIMIT or peak > self._limit:
            self.too_large = True
