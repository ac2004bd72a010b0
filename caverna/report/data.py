"""Results as JSON and CSV, a piece at a time, so that any number of matches fits in memory."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, get_args

from caverna.isolation.limits import FaultKind
from caverna.plugin.registry import Registry
from caverna.report import notes
from caverna.report.statistics.standings import Standing, Standings
from caverna.support.spreadsheet import csv_line
from caverna.tournament.store.metadata import NO_SANDBOX
from caverna.tournament.store.results import Results
from caverna.tournament.store.rows import MatchRow

FORMAT, VERSION = "caverna-report", 1
_FIRST_COLUMNS = (
    *("rank", "agent", "matches", "wins", "win_rate", "forfeits", "score", "turn_seconds"),
    *("slowest_turn_seconds", "too_close_to_next"),
)
_MATCH_FIELDS = (
    *("id", "agent", "map", "repeat", "seed", "outcome", "fault", "turns", "score", "reason"),
    *("answers", "seconds", "slowest", "player", "opponent"),
)
_PAIRS_ONLY = ("draws", "rating", "rating_interval", "group", "against", "player", "opponent")


def json_report(results: Results, table: Standings, **more: object) -> Iterator[str]:
    # One agent's report may go to its author, who must not learn the seed of later matches.
    seed = None if results.selected else results.rules.seed
    head = {
        "format": FORMAT,
        "version": VERSION,
        "seed": seed,
        "rules": results.rules.to_json() | {"seed": seed},
        "scheduled": results.scheduled,
        "stored": results.played,
        "finished": results.finished,
        "sandbox": None if NO_SANDBOX in results.sandboxes else results.rules.sandbox,
        "sandboxes": results.sandboxes,
        "rank_by": "score",  # what counts after wins, which once could be chosen
        "notes": notes.cautions(results, table) + notes.limits(results, table),
        **more,
        "standings": [_line_record(results, line) for line in notes.shown(results, table)],
    }
    yield json.dumps(head).removesuffix("}") + ', "matches": ['
    for number, row in enumerate(results.matches()):
        yield ("," if number else "") + "\n" + json.dumps(match_record(results, row))
    yield "\n]}\n"


def match_record(results: Results, row: MatchRow) -> dict[str, Any]:
    return {name: getattr(row, name) for name in _fields(results, _MATCH_FIELDS)}


def match_details(results: Results, row: MatchRow, registry: Registry) -> dict[str, Any]:
    def with_log(side: MatchRow) -> dict[str, Any]:
        return match_record(results, side) | {"log": results.log(side)}

    details = with_log(row)
    details |= {"command": results.run_command(row), "warnings": results.changes(row, registry)}
    if row.opponent and not results.selected:
        details["other_side"] = with_log(results.seats(row)[1 - row.player])
    return details


def standings_csv(results: Results, table: Standings) -> Iterator[str]:
    records = [_flat(results, table, line) for line in notes.shown(results, table)]
    return _csv(results, records[0], records)


def matches_csv(results: Results) -> Iterator[str]:
    records = (match_record(results, row) for row in results.matches())
    return _csv(results, _fields(results, _MATCH_FIELDS), records)


def _fields(results: Results, names: Iterable[str]) -> list[str]:
    return [name for name in names if results.players > 1 or name not in _PAIRS_ONLY]


def _line_record(results: Results, line: Standing) -> dict[str, Any]:
    against = {name: record._asdict() for name, record in line.against.items()}
    fields = vars(line) | {"against": against}
    return {name: fields[name] for name in _fields(results, fields)}


def _flat(results: Results, table: Standings, line: Standing) -> dict[str, Any]:
    """New columns go last, since a spreadsheet refers to columns by their places."""
    cells = {name: getattr(line, name) for name in _FIRST_COLUMNS}
    cells |= _ends(line, "win_rate") | _ends(line, "score")
    cells |= {f"forfeits_{kind}": line.forfeit_reasons.get(kind, 0) for kind in get_args(FaultKind)}
    cells |= {name: getattr(line, name) for name in ("resignations", "played", "scheduled")}
    cells["clearly_ahead_of"] = "; ".join(line.clearly_ahead_of)
    if results.players > 1:
        cells |= {"draws": line.draws, "rating": line.rating, **_ends(line, "rating")}
        cells["group"] = line.group
        for other in table.lines:
            record = line.against.get(other.agent)
            cells[f"against {other.agent}"] = record and "{} won, {} drawn, {} lost".format(*record)
    return cells


def _ends(line: Standing, measure: str) -> dict[str, float | None]:
    low, high = getattr(line, f"{measure}_interval") or (None, None)
    return {f"{measure}_low": low, f"{measure}_high": high}


def _csv(
    results: Results, header: Iterable[str], records: Iterable[dict[str, Any]]
) -> Iterator[str]:
    """CSV has no place for a heading, so every line says how the run stands."""
    status = "finished" if results.finished else notes.progress(results)
    yield csv_line([*header, "status", "sandbox"])
    for record in records:
        yield csv_line([*record.values(), status, " and ".join(results.sandboxes)])
