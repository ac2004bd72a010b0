"""Chooses the kind of launcher, and keeps idle ones: a new one costs as much as many matches."""

import atexit
import os
import sys
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from caverna.isolation.launcher import Launcher
from caverna.isolation.python_protocol import Imports
from caverna.isolation.sandbox import SandboxSpec

_MOST_IDLE = 8
_NOTHING = Imports()

_idle: list[tuple[Hashable, Launcher]] = []
"""Each with what it was made for. The one that was used last is at the end."""
_lock = threading.Lock()


@contextmanager
def borrowed_launcher(
    sandbox: SandboxSpec | None = None, imports: Imports = _NOTHING
) -> Iterator[Launcher]:
    """One that nobody else is using, and that is ready for an agent with these `imports`."""
    kind: Callable[..., Launcher]
    arguments: tuple[Hashable, ...]
    if sandbox or (sys.platform == "linux" and os.getenv("CAVERNA_ISOLATION") != "portable"):
        from caverna.isolation.linux.launcher import ForkLauncher

        kind, arguments = ForkLauncher, (sandbox, imports._replace(game=""))  # it has every game
    else:
        from caverna.isolation.portable.launcher import PortableLauncher

        kind, arguments = PortableLauncher, (imports,)
    purpose = kind, arguments
    launcher = _take_idle(purpose) or kind(*arguments)
    try:
        yield launcher
    except BaseException:
        launcher.close()
        raise
    with _lock:
        _idle.append((purpose, launcher))
        if len(_idle) > _MOST_IDLE:
            _idle.pop(0)[1].close()


def _take_idle(purpose: Hashable) -> Launcher | None:
    with _lock:
        for entry in [entry for entry in reversed(_idle) if entry[0] == purpose]:
            _idle.remove(entry)
            if entry[1].alive:
                return entry[1]
            entry[1].close()
    return None


@atexit.register
def _close_idle() -> None:
    while _idle:
        _idle.pop()[1].close()
