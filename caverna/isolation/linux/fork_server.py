"""The process that forks agents, one at a time, and outlives the referee to clear up after them.

It is started afresh and is told no seed, map or source, so an agent inherits none. Its standard
input is the control socket, on which the referee sends a `Request` of one byte and reads lines of
JSON. When the socket closes, as when the referee dies, the server ends the agent and exits.
"""

import contextlib
import gc
import io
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

from caverna.engine.match import Match
from caverna.game_loading import describe_game, parse_game
from caverna.isolation.libraries import SECONDS_TO_IMPORT, import_readable_libraries
from caverna.isolation.linux import after_fork
from caverna.isolation.linux.control import Request
from caverna.isolation.linux.process_tree import ProcessTree, adopt_orphans
from caverna.isolation.protocol import to_line
from caverna.isolation.python_protocol import Start, TurnWriter, copy_game, read_frames, read_turns
from caverna.isolation.usage import SECONDS_UNWATCHED
from caverna.plugin.registry import Registry
from caverna.plugin.sandbox import Sandbox
from caverna.support.errors import CavernaError
from caverna.support.signals import exit_on_signals

_WARM_UP_ROUNDS = 10  # Python specialises code that has run a few times


class _ForkServer:
    def __init__(self, scratch: str) -> None:
        self._control = socket.socket(fileno=sys.stdin.fileno())
        self._sandbox: Sandbox | None
        self._sandbox, imports = pickle.load(sys.stdin.buffer)
        if imports.withheld:
            imports.withheld.enforce()
        self._registry = Registry()
        _warm_up(self._registry)
        after_fork.lower_limits()
        if self._sandbox:
            self._sandbox.prepare()
        os.dup2(1, 2)  # from here on nobody reads standard error, so it must not be a pipe
        if imports.libraries:
            os.chdir(scratch)  # a library may look for its settings in the current folder
            self._preload(imports.libraries)
        self._woken, self._waker = os.pipe()
        os.set_blocking(self._waker, False)
        signal.set_wakeup_fd(self._waker, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        adopt_orphans()
        gc.freeze()  # or an agent's first collection would copy every page

    def _preload(self, libraries: tuple[str, ...]) -> None:
        """If this fails or hangs, the server ends, and the referee starts one without libraries."""
        signal.alarm(SECONDS_TO_IMPORT)
        can_read = self._sandbox.can_read if self._sandbox else lambda _: True
        import_readable_libraries(libraries, can_read)
        signal.alarm(0)
        if len(os.listdir("/proc/self/task")) > 1:  # noqa: PTH208
            os._exit(1)  # a library has started a thread, which a forked agent would lack

    def serve(self) -> None:
        self._tell({"ready": True})
        while True:
            request, descriptors, *_ = socket.recv_fds(
                self._control, 1, len(after_fork.Pipes._fields)
            )
            if not request:
                return
            if request == Request.START:  # any other was meant for an agent that has ended
                self._spawn(self._read_order(), after_fork.Pipes(*descriptors))

    def _read_order(self) -> Any:
        line = b""
        while not line.endswith(b"\n"):
            if not (data := self._control.recv(1 << 16)):
                raise ConnectionError
            line += data
        return json.loads(line.decode())

    def _spawn(self, order: dict[str, Any], pipes: after_fork.Pipes) -> None:
        if self._sandbox:
            self._sandbox.prepare()
        pid = os.fork()
        if pid == 0:
            after_fork.become_agent(
                order, pipes, self._registry, self._sandbox, close=[self._woken, self._waker]
            )
        tree = ProcessTree(pid, order["memory_mb"])
        try:
            with contextlib.suppress(OSError):  # both sides do it, since either may run first
                os.setpgid(pid, pid)
            for descriptor in pipes:
                os.close(descriptor)
            self._tell({"pid": pid})
            self._watch(tree)
        finally:
            tree.end()
        self._tell({"exit_code": tree.exit_code, "too_large": tree.meter.too_large})

    def _watch(self, tree: ProcessTree) -> None:
        """Answer the referee until the agent ends, outgrows its memory or is no longer wanted."""
        due = time.monotonic() + SECONDS_UNWATCHED
        while tree.exit_code is None and not tree.meter.too_large:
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
                activity = tree.sample()
                due = time.monotonic() + SECONDS_UNWATCHED
                if request == Request.SAMPLE and not tree.meter.too_large:
                    self._tell({"activity": activity, "seconds": tree.meter.seconds})

    def _tell(self, news: dict[str, Any]) -> None:
        self._control.sendall(to_line(news))


def _warm_up(registry: Registry) -> None:
    """Go through the start of a match in each game. What is done here is free in each agent."""
    _ = registry.controllers
    for kind in registry.games:
        with contextlib.suppress(Exception):  # a game may well refuse this made-up map of one row
            marks, wall = "".join(kind.formats[0].marks), kind.formats[0].mark("wall")
            border = wall * (len(marks) + 2)
            text = f"{border}\n{wall}{marks}{wall}\n{border}"
            game = parse_game(text, game=kind.name, registry=registry)
            for _round in range(_WARM_UP_ROUNDS):
                game = copy_game(kind, describe_game(game))
                start = Start("", False, "", None, 0, 1, 0, 0)
                writer, observation = TurnWriter(game), Match(game).observe()
                frames = io.BytesIO(writer.frame(observation) + writer.frame(observation))
                for each in read_turns(read_frames(frames), start, game):
                    to_line({"action": each.actions[0]})


def main(scratch: str) -> None:
    try:
        with exit_on_signals(), contextlib.suppress(ConnectionError, EOFError):
            _ForkServer(scratch).serve()
    except CavernaError as error:
        sys.exit(str(error))
    # The referee has gone, or wants no more agents. If it is alive, it tries harder than this.
    with contextlib.suppress(RecursionError):
        shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)  # the referee may be waiting, and there is nothing left to tidy


if __name__ == "__main__":
    main(sys.argv[1])
