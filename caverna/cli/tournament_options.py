"""The options that `tournament` shares with the commands of plugins."""

import functools
import os
from dataclasses import fields
from typing import Any

import click

from caverna.cli import params
from caverna.cli.limit_options import limit_options, sandbox_options
from caverna.isolation.limits import Limits
from caverna.support.errors import warn
from caverna.support.signals import exit_on_signals

_MOST_JOBS = 4096
_PASSED_ON = ("maps", "seeds", "seed", "game", "config", "settings", "fog", "max_turns", "sandbox")

_rule_options = params.stacked(
    click.option(
        "--maps",
        multiple=True,
        required=True,
        metavar="MAPS",
        shell_complete=params.completer(lambda registry: registry.map_sets.names, files=True),
        help="A map set, a folder of maps, or one map. Repeatable.",
    ),
    click.option(
        "--opponent",
        "opponents",
        multiple=True,
        metavar="AGENT",
        shell_complete=params.complete_agents,
        help="In a game for two, every agent meets only these. Repeatable.",
    ),
    click.option(
        "--seeds",
        type=click.IntRange(min=1),
        default=1,
        show_default=True,
        metavar="N",
        help="Matches on each map.",
    ),
    click.option("--seed", type=int, help="Fixes all chance.  [default: as before, or secret]"),
    params.game_options,
    params.fog_option,
    params.max_turns_option,
    limit_options,
)

_executor_options = params.stacked(
    click.option(
        "--jobs",
        type=click.IntRange(min=1, max=_MOST_JOBS),
        metavar="N",
        help="Matches at once.  [default: one a core]",
    ),
    click.option(
        "--executor",
        default="local",
        show_default=True,
        metavar="NAME",
        shell_complete=params.completer(lambda registry: registry.executors.names),
        help="What runs the matches.",
    ),
    click.option("--scheduler", metavar="ADDRESS", help="A running cluster, for --executor dask."),
)


def takes_rules(command: params.Command) -> params.Command:
    """Give a click command the maps, opponents, seeds, settings, limits and sandbox options.

    It is passed `rules`, a dict with which to call `Tournament(agents=..., **rules)`. The
    sandbox is off until an option asks for it.
    """
    return with_rule_options(command, sandbox_options)


def with_rule_options(command: params.Command, sandbox: params.Decorator) -> params.Command:
    @functools.wraps(command)
    def with_rules(*arguments: Any, opponents: tuple[str, ...], **others: Any) -> Any:
        from caverna.submissions.entrants import find_agents

        registry = click.get_current_context().obj
        rules = {name: others.pop(name) for name in _PASSED_ON}
        rules |= {
            "opponents": find_agents(opponents, registry, warn),
            "limits": Limits(**{field.name: others.pop(field.name) for field in fields(Limits)}),
            "registry": registry,
        }
        return command(*arguments, rules=rules, **others)

    return _rule_options(sandbox(with_rules))


def takes_executor(command: params.Command) -> params.Command:
    """Give a click command `--jobs`, `--executor` and `--scheduler`, and pass it the `executor`."""

    @functools.wraps(command)
    def with_executor(
        *arguments: Any, jobs: int | None, executor: str, scheduler: str | None, **others: Any
    ) -> Any:
        kind = click.get_current_context().obj.executors[executor]
        made = kind(workers=jobs or _cores(), address=scheduler)
        with exit_on_signals():
            return command(*arguments, executor=made, **others)

    return _executor_options(with_executor)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
