"""What an agent's process does between the fork and the agent's own code."""

import _signal  # type: ignore[import-not-found]
import os
import resource
import signal
import sys
import traceback
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, NoReturn

from caverna.isolation import host
from caverna.isolation.linux.process_tree import die_with_parent
from caverna.isolation.protocol import to_line
from caverna.plugin.registry import Registry
from caverna.plugin.sandbox import Sandbox
from caverna.support.errors import describe

_MAX_FILE_BYTES = 1 << 30
_HANDLED = (signal.SIGCHLD, signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
_HOST_COMMAND = [sys.executable, "-P", "-u", "-m", "caverna.isolation.linux.child"]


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
            # The public function goes through an enum, which after a fork copies 40 more pages.
            _signal.signal(number, _signal.SIG_DFL)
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
            _become_python(pipes, registry)
        _become_command(command, pipes)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)  # whatever happens, never return into the fork server's loop


def try_sandbox(sandbox: Sandbox) -> None:
    """Start a trial agent. If it fails, it says why on standard error, and this process ends."""
    if (pid := os.fork()) == 0:
        try:
            os.chdir(sandbox.folder)
            sandbox.enter()
            trial = [sys.executable, "-P", "-c", "import caverna"]
            if (command := list(sandbox.wrap(trial))) == trial:
                os._exit(0)
            os.write(2, _exec(command).encode(errors="replace"))
        except BaseException as error:
            print(describe(error), file=sys.stderr)
        finally:
            os._exit(1)
    if os.waitpid(pid, 0)[1]:
        sys.exit(1)


def _become_command(words: Sequence[str], pipes: Pipes) -> None:
    os.dup2(pipes.inbox, 0)
    os.dup2(pipes.outbox, 1)
    os.write(1, to_line({"fault": "unusable", "reason": _exec(words)}))


def _exec(words: Sequence[str]) -> str:
    """Returns only if the program cannot be run, with the reason."""
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these, and exec keeps that
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execvp(words[0], list(words))
    except OSError as error:
        return f"cannot run {words[0]}: {error.strerror}."


def _become_python(pipes: Pipes, registry: Registry) -> NoReturn:
    null = os.open(os.devnull, os.O_RDWR)
    os.dup2(null, 0)
    os.close(null)
    os.dup2(pipes.log, 1)
    host.serve(pipes.inbox, pipes.outbox, registry)


if __name__ == "__main__":  # a sandbox has wrapped the command
    _become_python(Pipes(os.dup(0), os.dup(1), 2), Registry())
