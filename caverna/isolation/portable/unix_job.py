"""Unix's nearest thing to a Windows job: a process group that is led by a small shell."""

import os
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import psutil

# It reads a pipe from this process, so it kills its whole group as soon as this process dies.
_GUARD = ("/bin/sh", "-c", "read line; kill -s KILL 0")


class Job:
    def __init__(self) -> None:
        self._guard = subprocess.Popen(_GUARD, stdin=subprocess.PIPE, process_group=0)

    def start(self, command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
        self._leader = subprocess.Popen(command, process_group=self._guard.pid, **options)
        return self._leader

    def pids(self) -> set[int]:
        """The group's members, and the first process with its descendants, which may have left."""
        found = set()
        for pid in psutil.pids():
            with suppress(OSError):
                if pid and os.getpgid(pid) == self._guard.pid:
                    found.add(pid)
        if self._leader.returncode is None:
            with suppress(psutil.Error):
                leader = psutil.Process(self._leader.pid)
                found |= {each.pid for each in (leader, *leader.children(recursive=True))}
        return found - {self._guard.pid}

    def kill(self) -> None:
        if self._guard.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._guard.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        self._guard.communicate()
