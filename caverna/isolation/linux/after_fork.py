"""What an agent's process does between the fork and the agent's own code."""

import faulthandler
import os
import resource
import signal
import sys
import traceback
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from caverna.isolation import host
from caverna.isolation.limits import cannot_run
from caverna.isolation.linux.process_tree import die_with_parent
from caverna.isolation.protocol import to_line
from caverna.plugin.registry import Registry
from caverna.plugin.sandbox import Sandbox

_MAX_FILE_BYTES = 1 << 30
_HANDLED = (signal.SIGCHLD, signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
_HOST_COMMAND = [sys.executable, "-P", "-u", "-m", "caverna.isolation.host"]


class Pipes(NamedTuple):
    inbox: int
    outbox: int
    log: int


def lower_limits() -> None:
    """Every agent inherits these from the fork server. A limit that is lower already stays."""
    for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_FSIZE, _MAX_FILE_BYTES)):
        soft, hard = (
            most if value == resource.RLIM_INFINITY else min(value, most)
            for value in resource.getrlimit(limit)
        )
        resource.setrlimit(limit, (soft, hard))


def become_agent(
    order: dict[str, Any],
    pipes: Pipes,
    registry: Registry,
    sandbox: Sandbox | None,
    *,
    close: Iterable[int],
) -> NoReturn:
    try:
        os.dup2(pipes.log, 2)
        os.setpgid(0, 0)
        die_with_parent()
        signal.set_wakeup_fd(-1)
        for number in _HANDLED:
            signal.signal(number, signal.SIG_DFL)
        for descriptor in close:
            os.close(descriptor)
        for descriptor in pipes:
            os.set_inheritable(descriptor, False)
        os.chdir(order["folder"])
        command = order["command"] or _HOST_COMMAND
        if sandbox:
            sandbox.enter()
            command = list(sandbox.wrap(command))
        if command == _HOST_COMMAND:
            faulthandler.register(signal.SIGUSR2, 2, all_threads=False, chain=True)
            host.serve(pipes.inbox, pipes.outbox, Path(order["folder"]), registry)
        _become_command(command, pipes)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)  # whatever happens, never return into the fork server's loop


def _become_command(words: Sequence[str], pipes: Pipes) -> None:
    """Returns only if the program cannot be run."""
    os.dup2(pipes.inbox, 0)
    os.dup2(pipes.outbox, 1)
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these, and exec keeps that
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execvp(words[0], list(words))
    except OSError as error:
        os.write(1, to_line({"fault": "unusable", "reason": str(cannot_run(words[0], error))}))
