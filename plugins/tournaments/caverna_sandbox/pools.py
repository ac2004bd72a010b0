"""Lets a Python agent's process pools work without two things that a sandbox may have to refuse."""

import _multiprocessing  # type: ignore[import-not-found]
import ctypes
import mmap
import os
import sys
import tempfile
from multiprocessing import context, heap
from typing import Any

_libc = ctypes.CDLL(None, use_errno=True)
_libc.mmap.restype = ctypes.c_ssize_t
_libc.mmap.argtypes = (ctypes.c_void_p, ctypes.c_size_t, *[ctypes.c_int] * 3, ctypes.c_long)


def avoid_forkserver() -> None:
    """From Python 3.14 on, that is how a pool starts by default, and it listens on a socket."""
    if sys.version_info >= (3, 14):
        context._default_context._default_context = context.SpawnContext()  # type: ignore[attr-defined]


def avoid_dev_shm() -> None:
    """Keep locks and shared values in the agent's temporary folder. /dev/shm is everybody's."""
    heap.Arena._dir_candidates = []  # type: ignore[attr-defined]
    if hasattr(_libc, "gnu_get_libc_version"):  # musl cannot close a lock that it did not open
        _multiprocessing.SemLock = _LockInFile


class _LockInFile(_multiprocessing.SemLock):  # type: ignore[misc]
    """Python's own lock, on a semaphore in a mapped file in place of a named one."""

    path: str

    def __new__(cls, kind: int, value: int, most: int, name: str, unlink: bool) -> Any:
        with tempfile.NamedTemporaryFile(delete=unlink) as file:
            file.write(bytes(mmap.PAGESIZE))
            file.flush()
            address = _map(file.name)
        _libc.sem_init(ctypes.c_void_p(address), 1, value)
        lock = cls._rebuild(address, kind, most, None)
        lock.path = file.name
        return lock

    @property
    def handle(self) -> Any:
        """It is only ever pickled, and a worker that unpickles it maps the same file."""
        return _Mapping(self.path)


class _Mapping:
    def __init__(self, path: str) -> None:
        self._path = path

    def __reduce__(self) -> tuple[Any, ...]:
        return _map, (self._path,)


def _map(path: str) -> int:
    descriptor = os.open(path, os.O_RDWR)
    access = mmap.PROT_READ | mmap.PROT_WRITE
    address: int = _libc.mmap(None, mmap.PAGESIZE, access, mmap.MAP_SHARED, descriptor, 0)
    os.close(descriptor)
    if address == -1:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return address
