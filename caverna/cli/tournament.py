"""`caverna tournament`: every agent on every map."""

import shlex
import sys
from pathlib import Path
from typing import Any

import click

from caverna.cli import params
from caverna.cli.tournament_options import takes_executor, takes_rules
from caverna.plugin.executor import Executor
from caverna.plugin.registry import Registry
from caverna.report.formats import print_pieces, render
from caverna.support.errors import warn
from caverna.tournament.progress import tell
from caverna.tournament.store.results import open_results


@click.command("tournament")
@click.option(
    "--agent",
    "agents",
    multiple=True,
    required=True,
    metavar="AGENT",
    shell_complete=params.complete_agents,
    help="A name, a Python file, a folder of agents, or exec:COMMAND. Repeatable.",
)
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Where results are kept. Matches that are already there are not played again.",
)
@takes_rules
@click.option(
    "--pairings",
    type=click.IntRange(min=1),
    metavar="N",
    help="In a game for two, every agent meets N others.  [default: all]",
)
@takes_executor
@params.json_option
@click.pass_obj
def command(
    registry: Registry,
    agents: tuple[str, ...],
    out: Path,
    rules: dict[str, Any],
    pairings: int | None,
    executor: Executor,
    as_json: bool,
) -> None:
    """Rank agents over many maps. Stop it at any time: the same command goes on."""
    from caverna.tournament.entrants import find_agents
    from caverna.tournament.tournament import Tournament

    specs = find_agents(agents, registry, warn)
    tournament = Tournament(agents=specs, pairings=pairings, **rules)
    for warning in tournament.warnings:
        warn(warning)
    played = tournament.play(out, executor)
    with open_results(out) as results:
        pieces = render(
            results,
            "json" if as_json else "table",
            registry=registry,
            warn=warn,
            terminal=sys.stdout.isatty(),
            played=played,
        )
        print_pieces(pieces, for_reading=not as_json)
    if not as_json:
        tell(f"For replays and logs: caverna report {shlex.quote(str(out))} --out report.html")
