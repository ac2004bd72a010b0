"""The command line's options for an agent's limits and its sandbox."""

import functools
import math
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

from caverna.cli import params
from caverna.isolation.limits import Limits
from caverna.isolation.sandbox import NoSandbox, SandboxSpec, check_sandbox
from caverna.support.errors import CavernaError, warn

if TYPE_CHECKING:
    from caverna.agents.spec import AgentSpec

_RISK = "Without a sandbox, agents can read and change all your files, and use the network."


def _seconds(name: str, help: str, *, zero: bool = False) -> params.Decorator:
    return click.option(
        f"--{name}-seconds",
        type=click.FloatRange(min=0, min_open=not zero),
        default=getattr(Limits, f"{name}_seconds"),
        callback=_finite,
        show_default=True,
        metavar="S",
        help=help,
    )


def _finite(_: click.Context, __: click.Parameter, value: float) -> float:
    if not math.isfinite(value):
        raise click.BadParameter(f"{value} is not a number of seconds.")
    return value


limit_options = params.stacked(
    _seconds("start", "CPU time to load an agent."),
    _seconds("turn", "CPU time for each turn."),
    _seconds("bank", "CPU time in each match for the turns that take longer.", zero=True),
    click.option(
        "--memory-mb",
        type=click.IntRange(min=50, max=1 << 30),
        default=Limits.memory_mb,
        show_default=True,
        metavar="M",
        help="Memory for an agent and its children.",
    ),
)
"""Passed as the fields of `Limits`."""


def sandbox_options(command: params.Command) -> params.Command:
    """As `takes_sandbox`, for a command whose sandbox is off until an option asks for it."""
    return _with_sandbox(command, default=None)


def takes_sandbox(command: params.Command) -> params.Command:
    """Give a click command `--no-sandbox`, `--sandbox`, `--sandbox-with` and `--allow-read`.

    It is passed `sandbox`: a `SandboxSpec`, or None under `--no-sandbox`. Hand that to
    `choose_sandbox` once the agents are known.
    """
    return _with_sandbox(command, default=SandboxSpec(required=False))


def choose_sandbox(
    sandbox: SandboxSpec | None, agents: Iterable["AgentSpec"], *, before: bool | None = None
) -> SandboxSpec | None:
    """The sandbox to play these agents in, which has passed its trial, or None.

    Where none can be had, installed agents do without. For others it asks at a terminal, and
    otherwise raises `CavernaError`. `before` is whether the stored results that this run adds to
    were sandboxed. Unless an option says otherwise, that choice is kept.
    """
    from caverna.agents.spec import RegisteredAgent

    if sandbox is None:
        return None
    all_installed = all(isinstance(agent, RegisteredAgent) for agent in agents)
    if before is False and not sandbox.required:
        if not all_installed:
            warn("these results began with no sandbox, and keep that. For one, use another --out.")
        return None
    try:
        return check_sandbox(sandbox)
    except NoSandbox as error:
        if sandbox.required:
            raise
        if all_installed and not before:
            return None
        if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
            advice = "If you trust them all, add --no-sandbox."
            raise CavernaError(f"{error}\n{_RISK} {advice}") from None
        click.echo(str(error), err=True)
    if not click.confirm(f"{_RISK} Run them anyway?", err=True):
        raise CavernaError("nothing was played.")
    return None


def _with_sandbox(command: params.Command, default: SandboxSpec | None) -> params.Command:
    help = "Keep agents from your files, the network and other processes, or give them your rights."

    @click.option(
        "--sandbox/--no-sandbox",
        "sandboxed",
        default=None,
        help=f"{help}  [default: {'sandbox' if default else 'no-sandbox'}]",
    )
    @click.option(
        "--sandbox-with",
        metavar="NAME",
        shell_complete=params.completer(lambda registry: registry.sandboxes.names),
        help="Use this sandbox.  [default: the first that works here]",
    )
    @click.option(
        "--allow-read",
        multiple=True,
        type=click.Path(exists=True, resolve_path=True),
        metavar="FOLDER",
        help="Use the sandbox, and let agents read this too. Repeatable.",
    )
    @functools.wraps(command)
    def with_sandbox(
        *arguments: Any,
        sandboxed: bool | None,
        sandbox_with: str | None,
        allow_read: tuple[str, ...],
        **others: Any,
    ) -> Any:
        described = sandbox_with is not None or bool(allow_read)
        if described and sandboxed is False:
            raise click.UsageError("--no-sandbox rules out --sandbox-with and --allow-read.")
        if sandbox_with is not None:
            click.get_current_context().obj.sandboxes[sandbox_with]  # refuses an unknown name
        sandbox = default if sandboxed is None else None
        if described or sandboxed:
            sandbox = SandboxSpec(name=sandbox_with or "", readable=allow_read)
            if default is None:  # such a command has no other choice to make
                sandbox = check_sandbox(sandbox)
        return command(*arguments, sandbox=sandbox, **others)

    return with_sandbox
