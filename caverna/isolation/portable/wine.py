"""Measures processes under Wine, where psutil can give the figures of the caller in their place."""

import ctypes
import struct
import sys
from ctypes.wintypes import HANDLE

import psutil

from caverna.isolation.usage import Memory

assert sys.platform == "win32"

_ALL_PROCESSES, _PROCESS_LAYOUT = 5, "I 36x 2q 24x N"  # SYSTEM_PROCESS_INFORMATION
_QUERY_ONLY, _MEMORY_LAYOUT = 0x1000, "2I 8N"  # PROCESS_MEMORY_COUNTERS

_kernel, _nt = ctypes.WinDLL("kernel32"), ctypes.WinDLL("ntdll")
IS_WINE = hasattr(_nt, "wine_get_version")


def cpu_seconds() -> dict[int, float]:
    """Asked about one process, Wine gives the caller's own time. Its list of all is right."""
    table, size = ctypes.create_string_buffer(1 << 18), ctypes.c_ulong()
    while _nt.NtQuerySystemInformation(_ALL_PROCESSES, table, len(table), ctypes.byref(size)):
        table = ctypes.create_string_buffer(2 * size.value)
    seconds, offset, to_next = {}, 0, 1
    while to_next:
        to_next, user, kernel, pid = struct.unpack_from(_PROCESS_LAYOUT, table, offset)
        seconds[pid], offset = (user + kernel) / 10**7, offset + to_next
    return seconds


def memory(process: psutil.Process) -> Memory:
    """Zero while the process is still starting. psutil would then give the caller's own memory."""
    counters = ctypes.create_string_buffer(struct.calcsize(_MEMORY_LAYOUT))
    handle = HANDLE(_kernel.OpenProcess(_QUERY_ONLY, False, process.pid))
    _kernel.K32GetProcessMemoryInfo(handle, counters, len(counters))  # a failure leaves the zeros
    _kernel.CloseHandle(handle)
    _, _, peak, resident, *_ = struct.unpack(_MEMORY_LAYOUT, counters)
    return Memory(resident, peak)
