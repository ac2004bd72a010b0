"""What /proc knows about the descendants of this process.

This is ten times as fast as psutil, since a process that is no descendant is read only once.
"""

import os
import re
import time
from typing import NamedTuple

from caverna.isolation.usage import Memory

_TICKS_A_SECOND = os.sysconf("SC_CLK_TCK")
_KILOBYTES = re.compile(rb"^(\w+):\s+(\d+) kB", re.MULTILINE)


class Member(NamedTuple):
    pid: int
    seconds: float
    """The CPU time of its threads."""
    reaped_seconds: float
    """The CPU time of the children that it has waited for."""
    memory: Memory
    running: bool
    """One of its threads is computing, or is queueing for a processor."""
    stopped: bool


def cpu_seconds(pid: int) -> float:
    """One system call. It gives 0 if the process is gone."""
    try:
        # The clock's number is what clock_getcpuclockid(3), which Python lacks, gives on Linux.
        return time.clock_gettime(~pid << 3 | 2)
    except OSError:
        return 0


class ProcTable:
    def __init__(self) -> None:
        self._strangers: set[tuple[int, int]] = set()
        """The number and the inode of each, since a number can pass to a new process."""
        self._threads: dict[int, int] = {}

    def pids(self) -> list[int]:
        """Parents come before their children."""
        with os.scandir("/proc") as entries:
            everyone = {(int(each.name), each.inode()) for each in entries if each.name.isdigit()}
        self._strangers &= everyone
        unknown = everyone - self._strangers
        parents = {pid: int(stat[1]) for pid, _ in unknown if (stat := _stat(pid))}
        found = _take_descendants({os.getpid()}, parents)
        # One whose parent vanished during the scan may yet be handed to us, so it is read again.
        others = set(_take_descendants({0, *(pid for pid, _ in self._strangers)}, parents))
        self._strangers |= {process for process in unknown if process[0] in others}
        return found

    def members(self) -> list[Member]:
        self._threads.clear()
        return [member for pid in self.pids() if (member := self._member(pid))]

    def share(self, pid: int) -> int:
        """Its bytes that no file backs, each page divided among the processes that share it."""
        sizes = _sizes(f"/proc/{self._threads[pid]}/smaps_rollup")
        if b"Pss_Anon" not in sizes:  # it has ended, or does not let us look
            return _sizes(f"/proc/{self._threads[pid]}/status").get(b"VmRSS", 0)
        return sizes[b"Pss_Anon"] + sizes[b"Pss_Shmem"] + sizes[b"SwapPss"]

    def _member(self, pid: int) -> Member | None:
        threads = {tid: stat for tid in _numbers_in(f"/proc/{pid}/task") if (stat := _stat(tid))}
        if pid not in threads:
            return None
        states = {stat[0] for stat in threads.values()}
        # The first thread may have ended, and then /proc shows no memory under its number.
        self._threads[pid] = next((tid for tid in threads if threads[tid][0] != b"Z"), pid)
        sizes = _sizes(f"/proc/{self._threads[pid]}/status")
        return Member(
            pid=pid,
            seconds=cpu_seconds(pid),
            reaped_seconds=(int(threads[pid][13]) + int(threads[pid][14])) / _TICKS_A_SECOND,
            memory=Memory(sizes.get(b"VmRSS", 0) + sizes.get(b"VmSwap", 0), sizes.get(b"VmHWM", 0)),
            running=b"R" in states,
            stopped=not states.isdisjoint((b"T", b"t")),
        )


def _take_descendants(roots: set[int], parents: dict[int, int]) -> list[int]:
    found: list[int] = []
    while roots := {pid for pid, parent in parents.items() if parent in roots}:
        found += roots
        for pid in roots:
            del parents[pid]
    return found


def _numbers_in(folder: str) -> list[int]:
    try:
        return [int(name) for name in os.listdir(folder) if name.isdigit()]  # noqa: PTH208
    except OSError:
        return []


def _stat(thread: int) -> list[bytes]:
    """The fields of proc_pid_stat(5) from the state on, or none if it has gone."""
    return _read(f"/proc/{thread}/task/{thread}/stat").rpartition(b")")[2].split()


def _sizes(path: str) -> dict[bytes, int]:
    return {name: int(size) << 10 for name, size in _KILOBYTES.findall(_read(path))}


def _read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            return file.read()
    except OSError:
        return b""
