"""A Windows Job Object. No process can leave it, and all end when the last handle to it closes."""

import ctypes
import struct
import subprocess
import sys
from collections.abc import Sequence
from ctypes.wintypes import HANDLE
from typing import Any

import psutil

assert sys.platform == "win32"

_CREATE_SUSPENDED = 0x4
_PROCESS_ID_LIST, _EXTENDED_LIMITS = 3, 9
_DIE_ON_UNHANDLED_EXCEPTION, _SILENT_BREAKAWAY_OK, _KILL_ON_JOB_CLOSE = 0x400, 0x1000, 0x2000
_LIMITS_LAYOUT = "2q I 2N I N 2I 6Q 4N"  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION
_MOST_PROCESSES = 4096

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = HANDLE


class Job:
    def __init__(self, *, with_descendants: bool = True) -> None:
        self._handle = HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
        # Without the first flag, a crash would open a dialog and wait for a click.
        flags = _DIE_ON_UNHANDLED_EXCEPTION | _KILL_ON_JOB_CLOSE
        flags |= 0 if with_descendants else _SILENT_BREAKAWAY_OK
        limits = struct.pack(_LIMITS_LAYOUT, 0, 0, flags, *[0] * 16)
        _checked(
            _kernel.SetInformationJobObject(self._handle, _EXTENDED_LIMITS, limits, len(limits))
        )

    def start(
        self, command: Sequence[str], *, hears_ctrl_c: bool = False, **options: Any
    ) -> subprocess.Popen[bytes]:
        # It is suspended until it is in the job, or it could start a process outside.
        flags = _CREATE_SUSPENDED | (0 if hears_ctrl_c else subprocess.CREATE_NEW_PROCESS_GROUP)
        process = subprocess.Popen(command, creationflags=flags, **options)
        try:
            handle = HANDLE(process._handle)  # type: ignore[attr-defined]
            _checked(_kernel.AssignProcessToJobObject(self._handle, handle))
            psutil.Process(process.pid).resume()
        except BaseException:
            process.kill()
            raise
        return process

    def pids(self) -> set[int]:
        found = ctypes.create_string_buffer(struct.calcsize(f"2I {_MOST_PROCESSES}N"))
        _kernel.QueryInformationJobObject(self._handle, _PROCESS_ID_LIST, found, len(found), None)
        _, count = struct.unpack_from("2I", found)
        return set(struct.unpack_from(f"2I {count}N", found)[2:])

    def kill(self) -> None:
        _kernel.TerminateJobObject(self._handle, 1)

    def close(self) -> None:
        _kernel.CloseHandle(self._handle)
        self._handle = HANDLE()


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
