"""Runs a command with every mount read-only but two folders, the second of which is also /dev/shm.

    python namespaces.py FOLDER TEMP PROC COMMAND...

PROC is `ro`, or `rw` if the command is to make namespaces of its own, for which it writes to /proc.

Landlock does not guard a file's mode, owner or times, and a read-only mount does. A process pool
needs /dev/shm, and the real one is shared with other programs.

This is a program of its own because a process keeps a path to the old, writable mounts in
/proc/self/exe until it runs a new program. It imports little, so that it starts quickly.
"""

import ctypes
import os
import resource
import struct
import sys

_CLONE_NEWNS, _CLONE_NEWUSER = 0x20000, 0x10000000
_MS_BIND, _MS_PRIVATE = 0x1000, 0x40000
_MOUNT_SETATTR, _AT_FDCWD, _AT_RECURSIVE, _MOUNT_ATTR_RDONLY = 442, -100, 0x8000, 1
_MOST_THREADS = 1024

_libc = ctypes.CDLL(None, use_errno=True)


def _check(result: int) -> None:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def _enter_namespaces() -> None:
    user, group = os.geteuid(), os.getegid()
    _check(_libc.unshare(_CLONE_NEWUSER | _CLONE_NEWNS))
    maps = {"setgroups": "deny", "uid_map": f"{user} {user} 1", "gid_map": f"{group} {group} 1"}
    for name, text in maps.items():
        with open(f"/proc/self/{name}", "w", encoding="ascii") as file:  # noqa: PTH123
            file.write(text)


def _set_read_only(path: bytes, *, on: bool) -> None:
    changes = (_MOUNT_ATTR_RDONLY, 0) if on else (0, _MOUNT_ATTR_RDONLY)
    attributes = struct.pack("4Q", *changes, _MS_PRIVATE, 0)
    size = ctypes.c_size_t(len(attributes))
    _check(_libc.syscall(_MOUNT_SETATTR, _AT_FDCWD, path, _AT_RECURSIVE, attributes, size))


def _mount(folder: bytes, temp: bytes) -> None:
    _set_read_only(b"/", on=True)
    for source, target in ((folder, folder), (temp, temp), (temp, b"/dev/shm")):
        _check(_libc.mount(source, target, None, ctypes.c_ulong(_MS_BIND), None))
        _set_read_only(target, on=False)


def most_threads() -> int:
    limits = resource.getrlimit(resource.RLIMIT_NPROC)
    return min([_MOST_THREADS, *(limit for limit in limits if limit != resource.RLIM_INFINITY)])


def main(folder: str, temp: str, proc: str, *command: str) -> None:
    if temp.startswith("/dev/shm/"):
        sys.exit("it needs a temporary folder outside /dev/shm. Set TMPDIR to one.")
    try:
        _enter_namespaces()
        _mount(os.fsencode(folder), os.fsencode(temp))
        if proc == "rw":
            _set_read_only(b"/proc", on=False)
    except OSError as error:
        sys.exit(
            f"it needs user namespaces, which this system refuses ({error.strerror}). Allow them, "
            "or with Landlock use `--sandbox-with landlock-no-namespaces`."
        )
    # In a user namespace this counts only the threads inside it.
    resource.setrlimit(resource.RLIMIT_NPROC, (most_threads(),) * 2)
    os.execv(command[0], command)


if __name__ == "__main__":
    main(*sys.argv[1:])
