"""The one way in: results, in any format."""

import json
from collections.abc import Callable, Iterable
from itertools import chain

from caverna.plugin.registry import Registry
from caverna.tournament.store.results import Results

FORMATS = ("table", "json", "csv", "html")
RANKINGS = ("forfeits", "completed")
RANKING_HELP = (
    "What counts after wins and before score: fewest forfeits, or most matches completed, "
    "so that resigning is no better than a forfeit."
)


def render(
    results: Results,
    kind: str,
    *,
    registry: Registry,
    warn: Callable[[str], None],
    rank_by: str = RANKINGS[0],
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

        return html_report(results, standings(results, rank_by), registry, warn)
    if kind == "json" and match is not None:
        return [json.dumps(data.match_details(results, results.find(match), registry)), "\n"]
    if kind == "json":
        return data.json_report(results, standings(results, rank_by), **more)
    if kind == "csv" and matches:
        return data.matches_csv(results)
    if kind == "csv":
        return data.standings_csv(results, standings(results, rank_by))

    from caverna.report import table

    if match is not None:
        return table.match_details(results, results.find(match), registry)
    if matches:
        return table.match_lines(results)
    pieces = table.standings_table(results, standings(results, rank_by), terminal=terminal)
    return chain(pieces, ["\n"], table.match_lines(results)) if results.selected else pieces
