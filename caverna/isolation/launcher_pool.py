"""Chooses the kind of launcher, and keeps idle ones: a new one costs as much as many matches."""

import atexit
import os
import sys
import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import partial

from caverna.agents.borrowing import Withheld
from caverna.isolation.launcher import Launcher
from caverna.isolation.sandbox import SandboxSpec

_MOST_IDLE = 8
_NOTHING = Withheld()

_idle: list[tuple[Hashable, Launcher]] = []
"""Each with what it was made for. The one that was used last is at the end."""
_lock = threading.Lock()


@contextmanager
def borrowed_launcher(
    sandbox: SandboxSpec | None = None,
    withheld: Withheld = _NOTHING,
    libraries: tuple[str, ...] = (),
) -> Iterator[Launcher]:
    """One that nobody else is using, for an agent that imports these `libraries`."""
    make: partial[Launcher]
    if sandbox or (sys.platform == "linux" and os.getenv("CAVERNA_ISOLATION") != "portable"):
        from caverna.isolation.linux.launcher import ForkLauncher

        make = partial(ForkLauncher, sandbox, withheld, libraries)
    else:
        from caverna.isolation.portable.launcher import PortableLauncher

        make = partial(PortableLauncher)
    purpose = make.func, make.args
    launcher = _take_idle(purpose) or make()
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
