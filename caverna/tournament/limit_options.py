"""The command line's options for an agent's limits, one for each field of `Limits`."""

import math
from collections.abc import Callable
from typing import Any

import click

from caverna.isolation.limits import Limits

Command = Callable[..., Any]


def limit_options(command: Command) -> Command:
    options = (
        _seconds("start", "Time to load an agent."),
        _seconds("turn", "Time for each turn."),
        _seconds("bank", "Time in each match for the turns that take longer.", zero=True),
        click.option(
            "--memory-mb",
            type=click.IntRange(min=50, max=1 << 30),
            default=Limits.memory_mb,
            show_default=True,
            metavar="M",
            help="Memory for an agent and its children.",
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command


def _seconds(name: str, help: str, *, zero: bool = False) -> Callable[[Command], Command]:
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
