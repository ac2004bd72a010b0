"""The process that forks agents, one at a time, and outlives the referee to clear up after them.

It is started afresh and is told no seed, map or source, so an agent inherits none. Its standard
input is the control socket, on which the referee sends a `Request` of one byte and reads lines of
JSON. When the socket closes, as when the referee dies, the server ends the agent and exits.
"""

import contextlib
import gc
import json
import os
import pickle
import select
import shutil
import signal
import socket
import sys
import time
from typing import Any

from caverna.isolation import host
from caverna.isolation.linux import child
from caverna.isolation.linux.process_control import Request
from caverna.isolation.linux.process_tree import SECONDS_BETWEEN_SAMPLES, ProcessTree, adopt_orphans
from caverna.isolation.protocol import to_line
from caverna.plugin.registry import Registry
from caverna.plugin.sandbox import Sandbox
from caverna.support.errors import CavernaError
from caverna.support.signals import exit_on_signals

# Longer than the referee's own wait, so that it adds samples only while the referee is elsewhere.
_SECONDS_UNWATCHED = 2 * SECONDS_BETWEEN_SAMPLES


class _ForkServer:
    def __init__(self) -> None:
        self._control = socket.socket(fileno=sys.stdin.fileno())
        self._sandbox: Sandbox | None = pickle.load(sys.stdin.buffer)
        self._registry = Registry()
        host.warm_up(self._registry)
        child.lower_limits()
        if self._sandbox:
            self._sandbox.prepare()
            child.try_sandbox(self._sandbox)
        self._woken, self._waker = os.pipe()
        os.set_blocking(self._waker, False)
        signal.set_wakeup_fd(self._waker, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        adopt_orphans()
        gc.freeze()  # or an agent's first collection would copy every page

    def serve(self) -> None:
        self._tell({"ready": True})
        while True:
            request, descriptors, *_ = socket.recv_fds(self._control, 1, len(child.Pipes._fields))
            if not request:
                return
            if request == Request.START:  # any other was meant for an agent that has ended
                self._spawn(self._read_order(), child.Pipes(*descriptors))

    def _read_order(self) -> Any:
        line = b""
        while not line.endswith(b"\n"):
            if not (data := self._control.recv(1 << 16)):
                raise ConnectionError
            line += data
        return json.loads(line.decode())

    def _spawn(self, order: dict[str, Any], pipes: child.Pipes) -> None:
        if self._sandbox:
            self._sandbox.prepare()
        pid = os.fork()
        if pid == 0:
            child.become_agent(
                order, pipes, self._registry, self._sandbox, close=[self._woken, self._waker]
            )
        tree = ProcessTree(pid, memory_limit=order["memory_mb"] << 20)
        try:
            with contextlib.suppress(OSError):  # both sides do it, since either may run first
                os.setpgid(pid, pid)
            for descriptor in pipes:
                os.close(descriptor)
            self._tell({"pid": pid})
            self._watch(tree)
        finally:
            tree.end()
        self._tell({"exit_code": tree.exit_code, "too_large": tree.too_large})

    def _watch(self, tree: ProcessTree) -> None:
        """Answer the referee until the agent ends, outgrows its memory or is no longer wanted."""
        due = time.monotonic() + _SECONDS_UNWATCHED
        while tree.exit_code is None and not tree.too_large:
            wait = max(due - time.monotonic(), 0)
            ready = select.select([self._control.fileno(), self._woken], [], [], wait)[0]
            request = self._control.recv(1) if self._control.fileno() in ready else None
            if request in (b"", Request.END):
                return
            if request == Request.CONTINUE:
                tree.signal_all(signal.SIGCONT)
            if self._woken in ready:
                os.read(self._woken, 4096)
                tree.reap()
            if request == Request.SAMPLE or time.monotonic() >= due:
                usage = tree.sample()
                due = time.monotonic() + _SECONDS_UNWATCHED
                if request == Request.SAMPLE and not tree.too_large:
                    self._tell({"usage": usage})

    def _tell(self, news: dict[str, Any]) -> None:
        self._control.sendall(to_line(news))


def main(scratch: str) -> None:
    try:
        with exit_on_signals(), contextlib.suppress(ConnectionError, EOFError):
            _ForkServer().serve()
    except CavernaError as error:
        sys.exit(str(error))
    finally:
        with contextlib.suppress(RecursionError):  # the referee tries harder, if it is alive
            shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)  # the referee is waiting, and there is nothing left to tidy


if __name__ == "__main__":
    main(sys.argv[1])
