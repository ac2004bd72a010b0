"""Starts each agent as a new process, and the next Python while the last one is still playing."""

import errno
import os
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from caverna.isolation.launcher import Child, Command, Launcher, Log, agents_environment
from caverna.isolation.limits import cannot_run
from caverna.isolation.portable.child import SpawnedChild
from caverna.isolation.portable.process_group import ProcessGroup
from caverna.isolation.python_protocol import Imports, to_frame

# -P: the current folder may hold a student's random.py.
_HOST = (sys.executable, "-P", "-m", "caverna.isolation.portable.new_host")
_BAD_PROGRAM = (errno.ENOENT, errno.ENOTDIR, errno.EACCES, errno.ENOEXEC)


class _Host(NamedTuple):
    group: ProcessGroup
    stack_request: Path
    """Each has its own file, since a host that sees it ends, even if it is still waiting."""


class PortableLauncher(Launcher):
    def __init__(self, imports: Imports) -> None:
        super().__init__()
        self._imports = imports
        self._host_numbers = count()
        self._next_host: _Host | None = None
        self._is_reused = False

    def start(self, command: Command, *, folder: Path, memory_mb: int, log: Log) -> Child:
        if isinstance(command, Imports):
            return SpawnedChild(*self._take_host(), memory_mb, log)
        return SpawnedChild(_start_program(command, folder), None, memory_mb, log)

    def close(self) -> None:
        if self._next_host:
            _discard(self._next_host.group)
            self._next_host = None
        super().close()

    def _take_host(self) -> _Host:
        host, self._next_host = self._next_host, None
        if host and host.group.leader.poll() is not None:  # something killed it while it waited
            _discard(host.group)
            host = None
        host = host or self._start_host()
        if self._is_reused:  # a single match, as under `run`, would waste it
            self._next_host = self._start_host()
        self._is_reused = True
        return host

    def _start_host(self) -> _Host:
        stack_request = self.scratch / f"show-stack-{next(self._host_numbers)}"
        command = [*_HOST, str(self._folder), str(stack_request)]
        group = ProcessGroup(command, None, agents_environment(dict(os.environ)))
        with suppress(OSError):  # it has ended, which its match will find out
            group.input.write(to_frame(self._imports))
        return _Host(group, stack_request)


def _start_program(command: Sequence[str], folder: Path) -> ProcessGroup:
    program, *arguments = command
    # Windows would look beside this Python first, and would read a relative path from here.
    place = program if Path(program).name == program else str(folder / program)
    words = [shutil.which(place) or place, *arguments]
    try:
        return ProcessGroup(words, folder, agents_environment(dict(os.environ)))
    except OSError as error:
        if error.errno in _BAD_PROGRAM:
            raise cannot_run(program, error) from None
        raise


def _discard(group: ProcessGroup) -> None:
    group.end()
    group.close(with_pipes=True)
