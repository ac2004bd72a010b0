"""Starts agents through a fork server, which has Python and their libraries loaded already."""

import os
import pickle
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from caverna.isolation.launcher import (
    Child,
    Command,
    Launcher,
    LauncherLost,
    Log,
    agents_environment,
)
from caverna.isolation.linux.child import ForkedChild
from caverna.isolation.linux.control import Control
from caverna.isolation.python_protocol import Imports, to_frame
from caverna.isolation.sandbox import SandboxSpec, create_sandbox
from caverna.plugin.sandbox import Sandbox
from caverna.support.errors import printable

# -P: the current folder may hold a student's random.py.
_SERVER = (sys.executable, "-P", "-u", "-m", "caverna.isolation.linux.fork_server")


class ForkLauncher(Launcher):
    def __init__(self, sandbox: SandboxSpec | None, imports: Imports) -> None:
        super().__init__()
        self.sandboxed = sandbox is not None
        self._resources = ExitStack()
        try:
            made = None
            if sandbox:
                made = create_sandbox(
                    sandbox, folder=self._folder, temp=self._temp, withheld=imports.withheld
                )
            if imports.libraries:
                # If they cannot be imported there, each agent imports them for itself.
                with suppress(ChildProcessError), self.empty_folder():
                    self._start_server(made, imports)
                    return
            self._start_server(made, imports._replace(libraries=()))
        except BaseException:
            self.close()
            raise

    def start(self, command: Command, *, folder: Path, memory_mb: int, log: Log) -> Child:
        words = () if isinstance(command, Imports) else command
        order = {"folder": str(folder), "command": words, "memory_mb": memory_mb}
        child = ForkedChild(self._control, order, log)
        if not words:
            child.write(to_frame(command))
        return child

    @property
    def alive(self) -> bool:
        return not self._control.lost and self._server.poll() is None and super().alive

    def close(self) -> None:
        self._resources.close()
        super().close()

    def _start_server(self, sandbox: Sandbox | None, imports: Imports) -> None:
        command, environment = [*_SERVER, str(self.scratch)], dict(os.environ)
        if sandbox:
            command, environment = list(sandbox.wrap_server(command)), sandbox.environment()
        ours, theirs = socket.socketpair()
        self._control = Control(self._resources.enter_context(ours))
        with theirs:
            self._server = subprocess.Popen(
                command,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=agents_environment(environment),
                start_new_session=True,  # so that what kills the referee's group spares it
            )
        self._resources.enter_context(self._server)
        self._resources.callback(ours.close)  # first, since that is what ends the server
        self._control.send(pickle.dumps((sandbox, imports)))
        try:
            self._control.read()
        except LauncherLost:
            said = self._server.communicate()[1].decode(errors="replace").strip()
            cause = printable(said.rpartition("\n")[2]).removesuffix(".")
            raise ChildProcessError(cause or "the fork server ended at once") from None
        except BaseException:
            self._server.kill()  # it may be in the middle of a long import
            raise
