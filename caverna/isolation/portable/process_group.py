"""A process with all that it starts, which can be measured and ended as one."""

import io
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TypeVar

import psutil

from caverna.isolation.usage import SECONDS_TO_DIE, Memory

if sys.platform == "win32":
    from caverna.isolation.portable import wine
    from caverna.isolation.portable.windows_job import Job
else:
    from caverna.isolation.portable.unix_job import Job

Value = TypeVar("Value")

_GONE = (psutil.Error, OSError)


class ProcessGroup:
    def __init__(
        self, command: Sequence[str], folder: Path | None, environment: Mapping[str, str]
    ) -> None:
        self._members: dict[int, psutil.Process] = {}
        with ExitStack() as undo, ExitStack() as theirs:
            self._job = undo.enter_context(closing(Job()))
            stdin, self.input = _pipe(theirs, undo)
            self.output, stdout = _pipe(undo, theirs)
            self.log, self.log_writer = _pipe(undo, undo)
            self.leader: subprocess.Popen[bytes] = self._job.start(
                command,
                stdin=stdin,
                stdout=stdout,
                stderr=self.log_writer,
                cwd=folder,
                env=environment,
            )
            undo.pop_all()

    def find_members(self) -> None:
        """One that was found before stays a member, even if it has left the job and its parent."""
        pids, known = self._job.pids(), self._members
        members = {pid: each for pid, each in known.items() if pid in pids or each.is_running()}
        for pid in pids - members.keys():
            with suppress(*_GONE):
                members[pid] = psutil.Process(pid)
        self._members = members

    def seconds(self) -> dict[int, float]:
        if sys.platform == "win32" and wine.IS_WINE:
            return {pid: s for pid, s in wine.cpu_seconds().items() if pid in self._members}
        return self._for_each(lambda member: sum(member.cpu_times()[:2]))

    def sizes(self) -> dict[int, Memory]:
        return self._for_each(_memory)

    def share(self, pid: int) -> int:
        """The leader pays for the shared pages, where the system tells them apart."""
        member = self._members[pid]
        with suppress(*_GONE):
            if pid != self.leader.pid:
                return int(member.memory_full_info().uss)
        with suppress(*_GONE):
            return _memory(member).resident
        return 0

    def statuses(self) -> set[str]:
        return set(self._for_each(psutil.Process.status).values())

    def resume(self) -> None:
        self._for_each(psutil.Process.resume)

    def kill(self) -> None:
        """Does not wait, and may be called from any thread."""
        self._job.kill()
        self.leader.kill()

    def end(self) -> None:
        """Kill all its processes, and wait until they are gone and have let go of their files."""
        deadline = time.monotonic() + SECONDS_TO_DIE
        self.find_members()
        self.kill()
        while self.statuses() - {psutil.STATUS_ZOMBIE} and time.monotonic() < deadline:
            self._for_each(psutil.Process.kill)
            time.sleep(0.001)
            self.find_members()
        self.leader.wait()

    def close(self, *, with_pipes: bool) -> None:
        """A pipe that another thread is using must be closed by that thread."""
        self._job.close()
        if with_pipes:
            for pipe in (self.input, self.output, self.log, self.log_writer):
                pipe.close()

    def _for_each(self, action: Callable[[psutil.Process], Value]) -> dict[int, Value]:
        values = {}
        for pid, member in self._members.items():
            with suppress(*_GONE):
                values[pid] = action(member)
        return values


def _memory(process: psutil.Process) -> Memory:
    """Only Windows tells the most that a process has had."""
    if sys.platform == "win32" and wine.IS_WINE:
        return wine.memory(process)
    info = process.memory_info()
    return Memory(info.rss, getattr(info, "peak_wset", info.rss))


def _pipe(reader_owner: ExitStack, writer_owner: ExitStack) -> tuple[io.FileIO, io.FileIO]:
    reader, writer = map(io.FileIO, os.pipe(), "rw")
    return reader_owner.enter_context(reader), writer_owner.enter_context(writer)
