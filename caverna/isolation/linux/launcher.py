"""Starts fork servers, keeps each one's folders, and lends idle ones out."""

import atexit
import os
import pickle
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from caverna.isolation.linux.process_control import Control, ForkServerLost
from caverna.isolation.sandbox import SandboxSpec, create_sandbox
from caverna.support.errors import CavernaError, printable

# -P: the current folder may hold a student's random.py. -u: keep an agent's last words.
_SERVER = (sys.executable, "-P", "-u", "-m", "caverna.isolation.linux.fork_server")
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONIOENCODING": "utf-8:backslashreplace",
    # Matches already fill the cores, and each idle thread of a numeric library takes memory.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
}


class Launcher:
    """One fork server, which runs one agent at a time."""

    def __init__(self, sandbox: SandboxSpec | None = None) -> None:
        self.sandbox = sandbox
        with ExitStack() as undo:
            self.scratch = Path(tempfile.mkdtemp(prefix="caverna-")).resolve()
            """A folder that goes with the server, and that a sandboxed agent cannot read."""
            undo.callback(_remove, self.scratch)
            self._folder, self._temp = self.scratch / "agent", self.scratch / "tmp"
            self._folder.mkdir()
            self._temp.mkdir()
            ours, theirs = socket.socketpair()
            self.control = Control(undo.enter_context(ours))
            try:
                with theirs:
                    self._start_server(theirs)
                undo.callback(self.close)
                self.control.read()
            except (ForkServerLost, CavernaError, OSError) as error:
                raise self._cannot_start(error) from None
            undo.pop_all()

    @property
    def sandboxed(self) -> bool:
        return self.sandbox is not None

    @property
    def alive(self) -> bool:
        """It can start an agent. On a worker that idles for weeks, its folder may be gone."""
        return not self.control.lost and self._server.poll() is None and os.path.isdir(self._folder)

    @contextmanager
    def empty_folder(self) -> Iterator[Path]:
        """The folder for the next agent's files. Nothing that the agent leaves reaches another."""
        try:
            yield self._folder
        finally:
            try:
                _empty(self._folder)
                if self.sandbox:
                    _empty(self._temp)
            except (OSError, RecursionError):
                self.close()  # which tries harder; the next match gets a new server

    def close(self) -> None:
        self.control.socket.close()
        self._server.wait()
        if self._server.stderr:
            self._server.stderr.close()
        _remove(self.scratch)

    def _start_server(self, control: socket.socket) -> None:
        command, environment, sandbox = [*_SERVER, str(self.scratch)], dict(os.environ), None
        if self.sandbox:
            sandbox = create_sandbox(self.sandbox, folder=self._folder, temp=self._temp)
            command, environment = list(sandbox.wrap_server(command)), sandbox.environment()
        environment.pop("PYTHONSAFEPATH", None)  # or `exec:python3 a.py` cannot import its helpers
        self._server = subprocess.Popen(
            command,
            stdin=control.fileno(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE if sandbox else None,
            env=environment | _ENVIRONMENT,
            start_new_session=True,  # so that what kills the referee's group spares it
        )
        self.control.send(pickle.dumps(sandbox))

    def _cannot_start(self, error: Exception) -> Exception:
        lost = isinstance(error, ForkServerLost)
        if self.sandbox is None:
            return ChildProcessError("the fork server ended at once") if lost else error
        cause = str(error)
        if lost:
            said = self._server.communicate()[1].decode(errors="replace").strip()
            cause = said.rpartition("\n")[2] or "its process ended at once."
        place = f"the sandbox '{self.sandbox.name}' cannot be had on {socket.gethostname()}"
        return CavernaError(printable(f"{place}: {cause}"))


def _empty(folder: Path) -> None:
    folder.chmod(0o700)
    with os.scandir(folder) as entries:
        for entry in entries:
            (shutil.rmtree if entry.is_dir(follow_symlinks=False) else os.unlink)(entry.path)


def _remove(folder: Path) -> None:
    try:
        shutil.rmtree(folder)
    except FileNotFoundError:
        pass
    except (OSError, RecursionError):  # an agent has made folders read-only, or nested them deeply
        for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
            with suppress(OSError):
                subprocess.run([*command, folder], capture_output=True)


_idle: list[Launcher] = []
_lock = threading.Lock()


@contextmanager
def borrowed_launcher(sandbox: SandboxSpec | None = None) -> Iterator[Launcher]:
    """One that nobody else is using. Starting one costs as much as dozens of matches."""
    launcher = _take_idle(sandbox) or Launcher(sandbox)
    try:
        yield launcher
    except BaseException:
        launcher.close()
        raise
    with _lock:
        _idle.append(launcher)


def check_sandbox(sandbox: SandboxSpec) -> None:
    """Raise `CavernaError`, saying what is missing, unless this machine can give the sandbox."""
    with borrowed_launcher(sandbox):
        pass


def _take_idle(sandbox: SandboxSpec | None) -> Launcher | None:
    with _lock:
        for launcher in reversed(_idle):
            if launcher.sandbox == sandbox and launcher.alive:
                _idle.remove(launcher)
                return launcher
        # A cluster's worker lives through many tournaments, each with a sandbox of its own.
        for launcher in [old for old in _idle if not old.alive or (sandbox and old.sandbox)]:
            _idle.remove(launcher)
            launcher.close()
    return None


@atexit.register
def _close_idle() -> None:
    while _idle:
        _idle.pop().close()
