"""Keeps an agent's signals to its own processes, where Landlock cannot (before Linux 6.12).

A seccomp filter cannot tell whose a process is. So it holds up each call that names one, and a
supervisor process lets the call go on or refuses it. See seccomp_unotify(2).
"""

import ctypes
import errno
import fcntl
import os
import select
import socket
import struct
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from caverna_sandbox import system_calls

_RECEIVE, _SEND = 0xC0502100, 0xC0182101  # the ioctls SECCOMP_IOCTL_NOTIF_RECV and _SEND
_REQUEST, _RESPONSE = struct.Struct("QIIiIQ6Q"), struct.Struct("QqiI")
_CONTINUE = 1


class SignalGuard:
    """Make it in the fork server, before that adopts orphans. It starts the supervisor."""

    def __init__(self) -> None:
        self._rules = system_calls.signal_filter()
        self._to_supervisor, from_agents = socket.socketpair()
        server = os.getpid()
        # Two forks, since the fork server takes each of its descendants for a part of the agent.
        if (child := os.fork()) == 0:
            try:
                if os.fork() == 0:
                    _supervise(from_agents, server)
            finally:
                os._exit(0)
        os.waitpid(child, 0)
        from_agents.close()

    def enforce(self) -> None:
        """Call it in the agent's process, once that has a process group of its own."""
        listener = system_calls.load_with_listener(self._rules)
        socket.send_fds(self._to_supervisor, [b"."], [listener])
        os.close(listener)
        self._to_supervisor.close()


def _supervise(from_agents: socket.socket, server: int) -> NoReturn:
    """Serves one agent after another, and ends when the fork server does."""
    inbox = from_agents.fileno()
    last = max(int(path.name) for path in Path("/proc/self/fd").iterdir())
    os.closerange(0, inbox)
    os.closerange(inbox + 1, last + 1)
    poll = select.poll()
    poll.register(inbox, select.POLLIN)
    while True:
        for descriptor, events in poll.poll():
            if descriptor == inbox:
                if not (listeners := socket.recv_fds(from_agents, 1, 1)[1]):
                    os._exit(0)
                poll.register(listeners[0], select.POLLIN)
            elif events & select.POLLIN:
                with suppress(OSError):  # the caller has been killed or interrupted meanwhile
                    _answer(descriptor, server)
            elif events & select.POLLHUP:  # all of that agent's processes have ended
                poll.unregister(descriptor)
                os.close(descriptor)


def _answer(listener: int, server: int) -> None:
    request = bytearray(_REQUEST.size)
    fcntl.ioctl(listener, _RECEIVE, request)
    identity, _, _, call, _, _, first, second, *_ = _REQUEST.unpack(request)
    # To join a process group is to be able to signal it, as group 0.
    joins = call == system_calls.number_of("setpgid")
    error = _refusal(ctypes.c_int(second if joins else first).value, server, group=joins)
    fcntl.ioctl(listener, _SEND, _RESPONSE.pack(identity, 0, -error, 0 if error else _CONTINUE))


def _refusal(target: int, server: int, *, group: bool) -> int:
    """An error number, or 0 if the target is the agent's. A negative target is a group."""
    import psutil

    if target == 0:
        return 0
    with suppress(psutil.Error):
        if target > 0 and any(each.pid == server for each in psutil.Process(target).parents()):
            return errno.EPERM if target == os.getpid() else 0
    if target < 0 or group:
        for process in psutil.Process(server).children(recursive=True):
            with suppress(ProcessLookupError):
                if os.getpgid(process.pid) == abs(target):
                    return 0
    return errno.EPERM if os.path.exists(f"/proc/{abs(target)}") else errno.ESRCH
