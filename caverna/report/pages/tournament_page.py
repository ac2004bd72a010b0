"""A tournament's results as one HTML file."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from caverna.plugin.registry import Registry
from caverna.report import notes
from caverna.report.pages.sampling import Bounds, Side, by_interest, choose_logs, choose_replays
from caverna.report.pages.templates import fill, match_data
from caverna.report.statistics.standings import Standing, Standings
from caverna.support.errors import counted, printable
from caverna.support.shell import shell_quote
from caverna.tournament.store.results import RUN, Results

_BOUNDS = Bounds(replays=2000, frames=150_000, frames_each=2500)


def html_report(
    results: Results, table: Standings, registry: Registry, warn: Callable[[str], None]
) -> Iterator[str]:
    lines = notes.shown(results, table)
    places = {line.agent: place for place, line in enumerate(table.lines)}
    rows = sorted(results.matches(), key=lambda row: places[row.agent])
    sides = [Side(row.id, results, row, row.opponent) for row in rows]
    wanted = by_interest(sides, lambda side: side.row.agent)
    replays = choose_replays(registry, (wanted, _BOUNDS))
    if failed := replays["failed"]:
        match, cause = next(iter(failed.items()))
        warn(f"the page lacks {counted(len(failed), 'replay')}. Match {match}: {cause}")
    data = match_data(sides) | choose_logs(wanted, _BOUNDS) | replays
    return fill(
        "tournament.html",
        ["grid.js", "tournament.js"],
        title=printable(results.folder.resolve().name),
        subtitle=notes.summary(results),
        results=results,
        lines=lines,
        cautions=notes.cautions(results, table),
        footnotes=[notes.ranking(results), *notes.limits(results, table)],
        rate_scale=_scale([0, 1]),
        score_scale=_scale([0, *_figures(table.lines, "score")]),
        rating_scale=_scale(_figures(table.lines, "rating")),
        data=data | {"tournament": _tournament(results, lines, sides, registry)},
    )


def _tournament(
    results: Results, lines: Sequence[Standing], sides: Sequence[Side], registry: Registry
) -> dict[str, Any]:
    """What the scripts need beyond the matches. Seeds are text, as they may not fit a float."""
    names = {line.agent for line in lines}.union(*(line.against for line in lines))
    changes = results.changed_agents(registry)
    # The report of one agent lacks its opponents' sides, and "not won" does not say who won.
    duels = [side.row for side in sides if side.opponent]
    seats = (seat for row in duels for seat in (results.seats(row) if results.selected else [row]))
    return {
        "winners": {seat.id: seat.player for seat in seats if seat.outcome == "won"},
        "agents": [{"name": x.agent, "rank": x.rank, "aheadOf": x.clearly_ahead_of} for x in lines],
        "maps": [[entry.name, shell_quote(entry.source)] for entry in results.maps],
        "entrants": [
            [entry.name, {"source": shell_quote(entry.source), "change": changes.get(entry.name)}]
            for entry in results.agents
            if entry.name in names
        ],
        "changedMaps": list(results.changed_maps(registry).items()),
        "seeds": {f"{side.row.repeat}/{side.row.map}": str(side.row.seed) for side in sides},
        "folder": shell_quote(str(results.folder)),
        "run": [RUN, " ".join(map(shell_quote, results.run_options))],
    }


def _figures(lines: Sequence[Standing], measure: str) -> list[float]:
    """Every value of it that the page draws."""
    each = ((getattr(x, measure), *(getattr(x, f"{measure}_interval") or ())) for x in lines)
    return [value for values in each for value in values if value is not None]


def _scale(values: Sequence[float]) -> Callable[[float], float]:
    """Gives a value's place on an axis from 0 to 1."""
    low, high = min(values, default=0), max(values, default=0)
    return lambda value: (value - low) / (high - low) if high > low else 0.5
