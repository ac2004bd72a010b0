"""Measures and ends all the processes of one agent, from inside the fork server.

The server adopts orphans, so every process that the agent starts stays its descendant.
"""

import contextlib
import ctypes
import os
import signal
import time

from caverna.isolation.linux.process_table import ProcTable
from caverna.isolation.usage import SECONDS_TO_DIE, Activity, Meter

_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_prctl = ctypes.CDLL(None).prctl
_table = ProcTable()  # it remembers the other processes from one agent to the next


def adopt_orphans() -> None:
    _prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def die_with_parent() -> None:
    _prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)


def kill_group(leader: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


class ProcessTree:
    """A child of this process that leads a process group, and all that descend from it."""

    def __init__(self, leader: int, memory_mb: int) -> None:
        self._leader = leader
        self._orphan_seconds = 0.0
        self.meter = Meter(memory_mb)
        """It leaves out the leader's CPU time, which the referee reads for itself."""
        self.exit_code: int | None = None
        """The leader's, once it has ended: negative for a signal."""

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

    def sample(self) -> Activity:
        members = _table.members()
        self.meter.add_time(
            {member.pid: member.seconds for member in members if member.pid != self._leader},
            ended=self._orphan_seconds + sum(member.reaped_seconds for member in members),
        )
        self.meter.add_memory({member.pid: member.memory for member in members}, _table.share)
        if any(member.running for member in members):
            return "running"
        return "stopped" if any(member.stopped for member in members) else "waiting"

    def signal_all(self, number: int) -> None:
        for pid in _table.pids():
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.kill(pid, number)

    def end(self) -> None:
        kill_group(self._leader)
        if self.exit_code is None:
            os.kill(self._leader, signal.SIGKILL)  # it may have left its group
            self.exit_code = os.waitstatus_to_exitcode(os.waitpid(self._leader, 0)[1])
        deadline = time.monotonic() + SECONDS_TO_DIE
        while self.reap() and time.monotonic() < deadline:
            self.signal_all(signal.SIGKILL)
            time.sleep(0.001)
