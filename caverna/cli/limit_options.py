"""The command line's options for an agent's limits, one for each field of `Limits`."""

import math

import click

from caverna.cli import params
from caverna.isolation.limits import Limits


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
