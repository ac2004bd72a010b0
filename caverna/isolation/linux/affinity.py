"""Keeps the referee and a quick agent on one core. Waking another costs more than a quick turn."""

import ctypes
import os
import sys
import threading
from contextlib import suppress

_ANSWERS_BEFORE_PINNING = 10
_current_core = ctypes.CDLL(None).sched_getcpu if sys.platform == "linux" else None


class Affinity:
    """`release` is due at each sample of the agent, so a slow agent is never pinned for long."""

    def __init__(self, agent: int) -> None:
        self._agent = agent
        self._cores = os.sched_getaffinity(0) if _current_core else set()
        self._answers = 0
        self._referee: int | None = None
        """The thread that is pinned, if any."""

    def count_answer(self) -> None:
        self._answers += 1
        if self._answers == _ANSWERS_BEFORE_PINNING and _current_core and len(self._cores) > 1:
            self._referee = threading.get_native_id()
            _confine([self._referee, self._agent], {_current_core()})

    def release(self, *, agent_ended: bool = False) -> None:
        """Lets Linux move both again, as it must when other work comes to their core."""
        if self._referee:
            _confine([self._referee] if agent_ended else [self._referee, self._agent], self._cores)
        self._answers, self._referee = 0, None


def _confine(threads: list[int], cores: set[int]) -> None:
    for thread in threads:
        with suppress(OSError, ValueError):  # it has ended, or the system does not allow it
            os.sched_setaffinity(thread, cores)
