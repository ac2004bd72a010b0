"""`caverna tournament`: every agent on every map."""

import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from caverna.cli import params
from caverna.cli.limit_options import choose_sandbox, takes_sandbox
from caverna.cli.tournament_options import takes_executor, with_rule_options
from caverna.plugin.executor import Executor
from caverna.plugin.registry import Registry
from caverna.report.formats import print_pieces, render
from caverna.submissions.options import takes_roster
from caverna.support.errors import InputError, warn
from caverna.support.shell import shell_quote
from caverna.tournament.progress import tell
from caverna.tournament.store.results import open_results

if TYPE_CHECKING:
    from caverna.agents.spec import AgentSpec
    from caverna.submissions.roster import Roster


@click.command("tournament")
@click.option(
    "--agent",
    "agents",
    multiple=True,
    required=True,
    metavar="AGENT",
    shell_complete=params.complete_agents,
    help="A name, a Python file, a class's folder or download, or exec:COMMAND. Repeatable.",
)
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Where results are kept. Matches that are already there are not played again.",
)
@takes_roster
@partial(with_rule_options, sandbox=takes_sandbox)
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
    roster: "Roster | None",
    rules: dict[str, Any],
    pairings: int | None,
    executor: Executor,
    as_json: bool,
) -> None:
    """Rank agents over many maps. Stop it at any time: the same command goes on."""
    from caverna.submissions.entrants import find_agents
    from caverna.tournament.tournament import Tournament

    specs = find_agents(agents, registry, warn, roster=roster, unpack_to=out / "submissions")
    everyone = [*specs, *rules["opponents"]]
    before = _was_sandboxed(out, everyone, registry)
    sandbox = choose_sandbox(rules["sandbox"], everyone, before=before)
    downloads = [text for text in agents if text.lower().endswith(".zip")]
    private = [*downloads, roster.sheet.source] if roster else downloads
    rules["sandbox"] = sandbox and sandbox.hiding(private)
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
        tell(f"For replays and logs: caverna report {shell_quote(out)} --out report.html")


def _was_sandboxed(out: Path, agents: "list[AgentSpec]", registry: Registry) -> bool | None:
    """The choice that the folder's results began with, or None if they have made none."""
    from caverna.tournament.store.metadata import NO_SANDBOX

    with suppress(InputError), open_results(out) as results:
        if not any(results.stored()):
            return None
        if results.sandboxes != [NO_SANDBOX]:
            return True
        # Installed agents need no sandbox, so the first other agent raises the question.
        installed = set(registry.controllers.names)
        had_others = any(each.source not in installed for each in results.agents)
        return False if had_others or all(each.source in installed for each in agents) else None
    return None
