"""Makes the report in the format that was asked for, and prints it."""

import json
import sys
from collections.abc import Callable, Iterable
from itertools import chain

from caverna.plugin.registry import Registry
from caverna.tournament.store.results import Results

FORMATS = ("table", "json", "csv", "html")


def render(
    results: Results,
    kind: str,
    *,
    registry: Registry,
    warn: Callable[[str], None],
    matches: bool = False,
    match: str | None = None,
    terminal: bool = False,
    **more: object,
) -> Iterable[str]:
    """The report, a piece at a time. `more` are further fields for JSON."""
    # NumPy, Rich and Jinja would slow the start of every command.
    from caverna.report import data
    from caverna.report.statistics.standings import standings

    if kind == "html":
        from caverna.report.pages.tournament_page import html_report

        return html_report(results, standings(results), registry, warn)
    if kind == "json" and match is not None:
        return [json.dumps(data.match_details(results, results.find(match), registry)), "\n"]
    if kind == "json":
        return data.json_report(results, standings(results), **more)
    if kind == "csv" and matches:
        return data.matches_csv(results)
    if kind == "csv":
        return data.standings_csv(results, standings(results))

    from caverna.report import table

    if match is not None:
        return table.match_details(results, results.find(match), registry)
    if matches:
        return table.match_lines(results)
    pieces = table.standings_table(results, standings(results), terminal=terminal)
    return chain(pieces, ["\n"], table.match_lines(results)) if results.selected else pieces


def print_pieces(pieces: Iterable[str], *, for_reading: bool) -> None:
    """Text for reading is in the terminal's encoding. Data is UTF-8, whatever the locale."""
    if for_reading:
        sys.stdout.writelines(pieces)
    else:
        sys.stdout.buffer.writelines(piece.encode() for piece in pieces)
    sys.stdout.flush()
