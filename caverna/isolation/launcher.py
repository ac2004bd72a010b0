"""The contract of a way to start, talk to, measure and end an agent's process."""

import os
import shutil
import subprocess
import tempfile
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from caverna.isolation.protocol import MAX_LINE, Message, split_reply
from caverna.isolation.python_protocol import Imports
from caverna.isolation.usage import Activity

_MAX_REPLIES_AHEAD = 10_000
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONIOENCODING": "utf-8:backslashreplace",
    "PYTHONSAFEPATH": "",  # or `exec:python3 a.py` could not import the modules beside it
    # Matches already fill the cores, and each idle thread of a numeric library takes memory.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
}

Log = Callable[[bytes], None]
Command = Sequence[str] | Imports
"""The words of a program, or what the `host` of a Python agent is to import."""


class LauncherLost(Exception):
    """The process that starts agents was killed, by the agent or by something else."""


class Child(ABC):
    """A running agent, with all the processes that it starts. It can never block the referee."""

    def __init__(self, log: Log) -> None:
        self.replies: deque[Message] = deque()
        self.exit_code: int | None = None
        """Set once all its processes are gone and its output is read. A signal's is negative."""
        self.too_large = False
        """It was ended because it passed its memory limit."""
        self._log = log
        self._partial_line = b""

    @abstractmethod
    def write(self, data: bytes) -> None:
        """Send it input, without waiting."""

    @property
    @abstractmethod
    def all_written(self) -> bool:
        """All that was sent has gone into its pipe."""

    @abstractmethod
    def wait(self, seconds: float) -> None:
        """Return when it has printed, read or ended, or after this long at the latest."""

    @abstractmethod
    def cpu_seconds(self) -> float:
        """Its CPU time so far. This is quick, and may miss what is new since the last sample."""

    @abstractmethod
    def sample(self) -> Activity:
        """Find and measure all its processes."""

    @abstractmethod
    def resume(self) -> None:
        """Let its stopped processes go on."""

    @abstractmethod
    def ask_for_stack(self) -> None:
        """Have a Python agent log the line that it is on, and end."""

    @abstractmethod
    def close_input(self) -> None:
        """Tell it that the match is over."""

    @abstractmethod
    def kill(self) -> None:
        """Does not wait, and may be called from any thread."""

    @abstractmethod
    def close(self) -> None:
        """Kill it, and wait until it is gone."""

    def _take_output(self, data: bytes) -> None:
        """Sort its standard output into replies and lines for the log. No data marks the end."""
        lines = (self._partial_line + data).split(b"\n")
        self._partial_line = lines.pop()
        if self._partial_line and (not data or len(self._partial_line) > MAX_LINE):
            lines.append(self._partial_line)
            self._partial_line = b""
        for line in lines:
            printed, reply = split_reply(line)
            if printed:
                self._log(printed)
            elif reply and len(self.replies) < _MAX_REPLIES_AHEAD:
                self.replies.append(reply)


class Launcher(ABC):
    """Starts one agent at a time, each in the same folder."""

    sandboxed = False

    def __init__(self) -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="caverna-")).resolve()
        """A folder that goes with the launcher, and that a sandboxed agent cannot read."""
        self._folder, self._temp = self.scratch / "agent", self.scratch / "tmp"
        self._folder.mkdir()
        self._temp.mkdir()

    @abstractmethod
    def start(self, command: Command, *, folder: Path, memory_mb: int, log: Log) -> Child:
        """Does not wait for the agent to be ready. May raise `Fault` or `LauncherLost`."""

    @property
    def alive(self) -> bool:
        """It can start an agent. On a worker that idles for weeks, its folder may be gone."""
        return os.path.isdir(self._folder)

    @contextmanager
    def empty_folder(self) -> Iterator[Path]:
        """The folder for the next agent's files. Nothing that the agent leaves reaches another."""
        try:
            yield self._folder
        finally:
            try:
                _empty(self._folder)
                if self.sandboxed:
                    _empty(self._temp)
            except (OSError, RecursionError):
                self.close()  # which tries harder; the next match gets a new launcher

    def close(self) -> None:
        try:
            shutil.rmtree(self.scratch)
        except FileNotFoundError:
            pass
        except (OSError, RecursionError):  # an agent made files read-only, or nested folders deeply
            unix = [["chmod", "-R", "u+rwx"], ["rm", "-rf"]]
            for command in [["cmd", "/c", "rd", "/s", "/q"]] if os.name == "nt" else unix:
                with suppress(OSError):
                    subprocess.run([*command, self.scratch], capture_output=True)


def agents_environment(inherited: dict[str, str]) -> dict[str, str]:
    """With the variables that make an agent behave alike on every machine."""
    return inherited | _ENVIRONMENT


def _empty(folder: Path) -> None:
    folder.chmod(0o700)
    with os.scandir(folder) as entries:
        for entry in entries:
            (shutil.rmtree if entry.is_dir(follow_symlinks=False) else os.unlink)(entry.path)
