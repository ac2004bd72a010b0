"""The contract of whatever keeps an untrusted agent away from the rest of the machine."""

import os
import site
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import ClassVar

_KEPT = ("PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPATH")


class Sandbox:
    """Confines agents. A container needs only `wrap`; the other methods are for the kernel's means.

    An instance is made on each machine that plays matches, and is pickled to a fork server, the
    process that starts agents there one after another. A trial agent is started first, and if
    anything fails, the sandbox is not used.
    """

    name: ClassVar[str]
    """What `--sandbox-with` calls it."""
    summary: ClassVar[str] = ""
    """One line for `caverna list`."""

    def __init__(
        self, *, folder: Path, temp: Path, readable: Sequence[Path], hidden: Sequence[Path]
    ) -> None:
        """Raise `CavernaError`, saying what is missing, if this machine cannot give the sandbox.

        The agent must not read the `hidden` files and folders, even where they lie in a folder
        that it needs. Do not keep their names: the agent can read the fork server's memory.
        """
        self.folder = folder
        """Holds the agent's files, and is its current folder. Emptied after each match."""
        self.temp = temp
        """The agent's temporary folder and home. Emptied after each match."""
        self.readable = tuple(readable)
        """What `--allow-read` lets in. Nothing hidden lies in these."""

    def environment(self) -> dict[str, str]:
        """All the variables of the fork server and its agents: by default, paths and the locale."""
        kept = {name: os.environ[name] for name in _KEPT if name in os.environ}
        home = str(self.temp)
        return kept | {"HOME": home, "TMPDIR": home, "PYTHONUSERBASE": site.getuserbase()}

    def can_read(self, path: Path) -> bool:
        """Whether an agent surely may. Only such libraries are imported for it ahead of time."""
        return False

    def trial(self) -> AbstractContextManager[Sequence[str]]:
        """The trial agent's command. If it fails, the last line that it prints says why."""
        return nullcontext([sys.executable, "-P", "-c", "import caverna"])

    def wrap(self, command: Sequence[str]) -> Sequence[str]:
        """A command that runs this one confined, in `folder`, with the same three streams.

        If it differs, a Python agent is not forked but started as a command of this interpreter.
        Limits on time and memory hold for the processes that descend from the command.
        """
        return command

    def wrap_server(self, command: Sequence[str]) -> Sequence[str]:
        """A command that prepares its own process and then becomes the fork server's command."""
        return command

    def prepare(self) -> None:
        """Called in the fork server before each fork. What it restricts, every agent inherits."""

    def enter(self) -> None:
        """Called in each agent's process just after the fork, before any code of the agent."""
