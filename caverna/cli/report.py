"""`caverna report`: the standings and matches of a tournament."""

import sys
from pathlib import Path

import click

from caverna.plugin.registry import Registry
from caverna.report.formats import FORMATS, print_pieces, render
from caverna.support.errors import printable, warn
from caverna.support.textfile import real_path, write_text
from caverna.tournament.store.database import FILE_NAME
from caverna.tournament.store.results import Results, open_results
from caverna.tournament.verify import verify

_FORMAT_BY_ENDING = {
    ".txt": "table",
    ".json": "json",
    ".csv": "csv",
    ".html": "html",
    ".htm": "html",
}
_NEVER_TEXT = (".xlsx", ".xls", ".ods", ".numbers", ".docx", ".odt", ".pdf", ".png", ".zip")
"""Refused even with `--format`: the programs for these would call the file damaged."""


@click.command("report")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--format",
    "kind",
    type=click.Choice(FORMATS),
    help="[default: by the ending of --out, or table]",
)
@click.option("--matches", is_flag=True, help="In a table or CSV, list matches, not standings.")
@click.option("--match", metavar="ID", help="Show one match, with what its agent printed.")
@click.option("--agent", metavar="NAME", help="Only this agent's matches.")
@click.option(
    "--verify",
    "verifying",
    is_flag=True,
    help="Play every replay again. Exit 1 if one differs from its result.",
)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write to a file.  [default: standard output]",
)
@click.pass_obj
def command(
    registry: Registry,
    folder: Path,
    kind: str | None,
    matches: bool,
    match: str | None,
    agent: str | None,
    verifying: bool,
    out: Path | None,
) -> None:
    """Show a tournament's results, finished or not."""
    if verifying and (kind or out or matches):
        raise click.UsageError("--verify writes no report. It goes with --agent and --match only.")
    if out and any(path.name.startswith(FILE_NAME) for path in (out, real_path(out))):
        raise click.UsageError(f"--out must not replace a {FILE_NAME}.")
    kind = _format(kind, out)
    terminal = out is None and sys.stdout.isatty()
    if match is not None and kind not in ("table", "json"):
        raise click.UsageError("--match goes with --format table or json.")
    if kind == "html" and terminal:
        raise click.UsageError("A page is for a browser: add --out report.html.")
    with open_results(folder, agent=agent) as results:
        for warning in results.warnings:
            warn(warning)
        if verifying:
            _verify(results, match, registry)
            return
        pieces = render(
            results,
            kind,
            registry=registry,
            warn=warn,
            matches=matches,
            match=match,
            terminal=terminal,
        )
        if out:
            write_text(out, "".join(pieces))
        else:
            print_pieces(pieces, for_reading=kind == "table")


def _format(kind: str | None, out: Path | None) -> str:
    ending = out.suffix.lower() if out else ""
    kind = kind or _FORMAT_BY_ENDING.get(ending, None if ending else "table")
    if kind is None or ending in _NEVER_TEXT:
        advice = f"End --out with one of {', '.join(_FORMAT_BY_ENDING)}."
        raise click.UsageError(f"Caverna writes no {printable(ending)} files. {advice}")
    return kind


def _verify(results: Results, match: str | None, registry: Registry) -> None:
    rows = results.stored() if match is None else [results.find(match)]
    count = wrong = 0
    for row, differences in verify(rows, results, registry):
        count += 1
        if differences:
            wrong += 1
            players = " against ".join(filter(None, (row.agent, row.opponent)))
            click.echo(printable(f"{row.id}  {players} on {row.map}: {'; '.join(differences)}"))
    click.echo(f"Matches played again: {count:,}. Different: {wrong:,}.")
    if not results.finished:
        warn(f"unfinished: {results.played:,} of {results.scheduled:,} matches.")
    if wrong:
        raise click.exceptions.Exit(1)
