"""Keeps the referee and a quick agent on one core. Waking another costs more than a quick turn."""

import ctypes
import os
import threading
from contextlib import suppress

_TURNS_BEFORE_PINNING = 10
_current_core = ctypes.CDLL(None).sched_getcpu


class Affinity:
    """`release` is due at each sample of the agent, so a slow agent is never pinned for long."""

    def __init__(self, agent: int) -> None:
        self._agent = agent
        self._cores = os.sched_getaffinity(0)
        self._turns = 0
        self._referee: int | None = None
        """The thread that is pinned, if any."""

    def count_turn(self) -> None:
        self._turns += 1
        if self._turns == _TURNS_BEFORE_PINNING and len(self._cores) > 1:
            self._referee = threading.get_native_id()
            _confine([self._referee, self._agent], {_current_core()})

    def release(self, *, agent_ended: bool = False) -> None:
        """Lets Linux move both again, as it must when other work comes to their core."""
        if self._referee:
            _confine([self._referee] if agent_ended else [self._referee, self._agent], self._cores)
        self._turns, self._referee = 0, None


def _confine(threads: list[int], cores: set[int]) -> None:
    for thread in threads:
        with suppress(OSError, ValueError):  # it has ended, or the system does not allow it
            os.sched_setaffinity(thread, cores)
