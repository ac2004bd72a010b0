"""Measures and ends all the processes of one agent.

On Linux the fork server adopts orphans, so every process that the agent starts stays its
descendant. Elsewhere a process that leaves both its parent and the agent's group is not found.
"""

import contextlib
import ctypes
import os
import signal
import time
from typing import NamedTuple

from caverna.isolation.linux import process_table
from caverna.isolation.linux.process_table import Member, ProcTable, PsutilTable

SECONDS_BETWEEN_SAMPLES = 0.05

_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_SECONDS_TO_DIE = 10
# Shared pages can be counted twice while a process starts or ends, so one sample proves nothing.
_SAMPLES_OVER_LIMIT = 3
_prctl = ctypes.CDLL(None).prctl if process_table.HAS_PROC else None
_PROC_TABLE = ProcTable()  # it remembers the other processes from one agent to the next


class Usage(NamedTuple):
    other_seconds: float
    """The tree's CPU time, less the leader's `cpu_seconds`, which the referee reads by itself."""
    running: bool
    stopped: bool


def adopt_orphans() -> None:
    if _prctl:
        _prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def die_with_parent() -> None:
    if _prctl:
        _prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)


def kill_group(leader: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


class ProcessTree:
    """A child of this process that leads a process group, and all that descend from it."""

    def __init__(self, leader: int, memory_limit: int) -> None:
        self._leader, self._memory_limit = leader, memory_limit
        self._table = _PROC_TABLE if process_table.HAS_PROC else PsutilTable(leader)
        self._seen_seconds: dict[int, float] = {}
        self._orphan_seconds = self._other_seconds = 0.0
        self._samples_over_limit = 0
        self.exit_code: int | None = None
        """The leader's, once it has ended: negative for a signal."""
        self.too_large = False

    def reap(self) -> bool:
        """Collect the children that have ended, and tell whether any is left."""
        try:
            while (ended := os.wait4(-1, os.WNOHANG))[0]:
                pid, status, used = ended
                if pid == self._leader:
                    self.exit_code = os.waitstatus_to_exitcode(status)
                else:
                    self._orphan_seconds += used.ru_utime + used.ru_stime
        except ChildProcessError:
            return False
        return True

    def sample(self) -> Usage:
        members = self._table.members()
        self._add_up_time(members)
        self._add_up_memory(members)
        return Usage(
            self._other_seconds,
            running=any(member.running for member in members),
            stopped=any(member.stopped for member in members),
        )

    def signal_all(self, number: int) -> None:
        for pid in self._table.pids():
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.kill(pid, number)

    def end(self) -> None:
        kill_group(self._leader)
        if self.exit_code is None:
            os.kill(self._leader, signal.SIGKILL)  # it may have left its group
            self.exit_code = os.waitstatus_to_exitcode(os.waitpid(self._leader, 0)[1])
        deadline = time.monotonic() + _SECONDS_TO_DIE
        while self.reap() and time.monotonic() < deadline:
            self.signal_all(signal.SIGKILL)
            time.sleep(0.001)

    def _add_up_time(self, members: list[Member]) -> None:
        left_out = self._leader if process_table.HAS_PROC else None
        own = {member.pid: member.seconds for member in members if member.pid != left_out}
        self._seen_seconds |= own
        # Neither sum is ever too high. The first misses children that nobody waits for, and
        # the second misses those that come and go between two samples.
        reaped = self._orphan_seconds + sum(member.reaped_seconds for member in members)
        self._other_seconds = max(
            self._other_seconds, sum(own.values()) + reaped, sum(self._seen_seconds.values())
        )

    def _add_up_memory(self, members: list[Member]) -> None:
        limit = self._memory_limit
        # Telling shared pages apart is slow, so it is done only when it can matter.
        over = sum(member.resident for member in members) > limit
        over = over and sum(map(self._table.share, members)) > limit
        self._samples_over_limit = self._samples_over_limit + 1 if over else 0
        if self._samples_over_limit >= _SAMPLES_OVER_LIMIT or any(m.peak > limit for m in members):
            self.too_large = True
