"""Results as text for a terminal."""

from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import NamedTuple

from rich.console import Console
from rich.table import Table
from rich.text import Text

from caverna.engine.match import in_words
from caverna.plugin.registry import Registry
from caverna.report import figures as fmt
from caverna.report import notes
from caverna.report.statistics.standings import Standing, Standings
from caverna.support.errors import listed, printable
from caverna.tournament.store.results import Results
from caverna.tournament.store.rows import MatchRow

_TOO_CLOSE = "~"
_UNLIMITED = 10_000
_MOST_NAMES = 6


class _Column(NamedTuple):
    heading: str
    cell: Callable[[Standing], str]
    is_text: bool = False


def standings_table(results: Results, table: Standings, *, terminal: bool) -> Iterator[str]:
    lines, columns = notes.shown(results, table), _columns(results, table)
    grid = Table(box=None, pad_edge=False, padding=(0, 1))
    for heading, _, is_text in columns:
        if is_text:
            grid.add_column(heading, style="red" if heading == "Forfeits" else "", overflow="fold")
        else:
            grid.add_column(heading, justify="right", no_wrap=True)
    for line in lines:
        # As Text, a name is never read as markup.
        grid.add_row(*(Text(printable(column.cell(line))) for column in columns))
    console = Console(force_terminal=terminal, width=None if terminal else _UNLIMITED)
    with console.capture() as captured:
        console.print(grid)
    yield from _paragraph([notes.summary(results), *notes.cautions(results, table)])
    yield "\n"
    yield from (f"{text.rstrip()}\n" for text in captured.get().splitlines())
    if results.players > 1:
        yield "\nWho beat whom (won-drawn-lost)\n"
        most = _UNLIMITED if results.selected else _MOST_NAMES
        yield from _paragraph([_records(line, most) for line in lines if line.against])
    leads = [_leads(line, table) for line in lines if line.clearly_ahead_of]
    # Of two agents, the mark beside the rank says it all.
    if leads and len(table.lines) > 2 and not results.selected:
        yield "\nClearly ahead of\n"
        yield from _paragraph(leads)
    close = any(line.too_close_to_next for line in lines)
    footnotes = [f"{_TOO_CLOSE} too close to call against the next agent"] * close
    yield "\n"
    yield from _paragraph([*footnotes, notes.ranking(results), *notes.limits(results, table)])


def match_lines(results: Results) -> Iterator[str]:
    if not results.finished:
        yield f"{notes.progress(results)}\n"
    # A match of a pair has a row for each side.
    rows = (row for row in results.matches() if results.selected or row.player == 0)
    yield from (f"{_line(row)}\n" for row in rows)


def match_details(results: Results, row: MatchRow, registry: Registry) -> Iterator[str]:
    sides = [row] if results.selected else results.seats(row)
    again = f"Play it again: {results.run_command(row)}"
    yield from _paragraph([*map(_line, sides), again, *results.changes(row, registry)])
    for side in sides:
        if log := results.log(side):
            heading = f"{side.agent} printed:\n" if side.opponent else ""
            yield "\n" + printable(heading + log.rstrip("\n"), keep="\n\t") + "\n"


def _columns(results: Results, table: Standings) -> list[_Column]:
    columns = [
        _Column("#", lambda line: f"{line.rank}{_TOO_CLOSE if line.too_close_to_next else ' '}"),
        _Column("Agent", lambda line: line.agent, is_text=True),
    ]
    wins = _Column("Wins", lambda line: f"{line.wins}/{line.matches}")
    if results.players > 1:
        columns += [
            _Column("Rating", lambda line: fmt.number(line.rating, 0)),
            _Column("95%", lambda line: fmt.span(line.rating_interval)),
            wins,
            _Column("Draws", lambda line: str(line.draws)),
        ]
    else:
        columns += [
            wins,
            _Column("Rate", lambda line: fmt.percent(line.win_rate)),
            _Column("95%", lambda line: fmt.percent_span(line.win_rate_interval)),
        ]
    columns.append(_Column("Score", lambda line: fmt.number(line.score)))
    if results.players == 1 and any(line.score_interval for line in table.lines):
        columns.append(_Column("95%", lambda line: fmt.span(line.score_interval)))
    return [
        *columns,
        _Column("ms/turn", lambda line: fmt.milliseconds(line.turn_seconds)),
        _Column("Forfeits", _forfeits, is_text=True),
    ]


def _forfeits(line: Standing) -> str:
    return ", ".join(f"{count:,} {kind}" for kind, count in line.forfeit_reasons.items())


def _records(line: Standing, most: int) -> str:
    """Of many opponents, the best that it beat or tied and the worst that it lost to."""
    kinds: dict[str, list[str]] = {"beat": [], "tied with": [], "lost to": []}
    for name, (won, drawn, lost) in line.against.items():
        kind = "beat" if won > lost else "lost to" if won < lost else "tied with"
        kinds[kind].append(f"{name} {won}-{drawn}-{lost}")
    kinds["lost to"].reverse()
    parts = (f"{kind} {listed(records, most)}" for kind, records in kinds.items() if records)
    return f"{line.agent} {'; '.join(parts)}"


def _leads(line: Standing, table: Standings) -> str:
    """A lead over everyone from some agent down is written as "ann and all below"."""
    beaten = set(line.clearly_ahead_of)
    ranked = [other.agent for other in table.lines if other.matches]
    unnamed = max(sum(1 for _ in takewhile(beaten.__contains__, reversed(ranked))) - 1, 0)
    named = line.clearly_ahead_of[: len(beaten) - unnamed]
    if len(named) > _MOST_NAMES:
        return f"{line.agent}: {listed(line.clearly_ahead_of, _MOST_NAMES)}"
    return f"{line.agent}: {', '.join(named)}{' and all below' * (unnamed > 0)}"


def _paragraph(lines: list[str]) -> Iterator[str]:
    return (f"{printable(line)}\n" for line in lines)


def _line(row: MatchRow) -> str:
    outcome = f"{row.outcome} ({row.fault})" if row.fault else row.outcome
    against = f" against {row.opponent}" if row.opponent else ""
    return printable(
        f"{row.id}  {row.agent}{against} on {row.map}: {in_words(outcome, row.turns, row.score)}, "
        f"seed {row.seed}. {row.reason}".rstrip()
    )
