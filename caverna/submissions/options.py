"""The command-line options that give a class's roster."""

import functools
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from caverna.support.errors import did_you_mean


def takes_roster(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a click command `--roster`, `--heading` and `--assign`, and pass it `roster`.

    That is a `Roster`, or None.
    """

    @click.option(
        "--roster",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="The class list, as CSV or .xlsx: your platform's own sheet, or one with a 'Name'.",
    )
    @click.option(
        "--heading",
        multiple=True,
        metavar="KIND=HEADING",
        help="The roster's column for name, first, last, id, email or group. Repeatable.",
    )
    @click.option(
        "--assign",
        multiple=True,
        metavar="SUBMISSION=NAME",
        help="Give a submission to this row of the roster. Repeatable.",
    )
    @functools.wraps(command)
    def with_roster(
        *arguments: Any,
        roster: Path | None,
        heading: tuple[str, ...],
        assign: tuple[str, ...],
        **others: Any,
    ) -> Any:
        if roster is None:
            if heading or assign:
                raise click.UsageError("--heading and --assign need --roster.")
            return command(*arguments, roster=None, **others)
        from caverna.submissions.roster import HEADINGS, Roster

        headings = dict(_pairs("--heading", heading))
        for kind in headings.keys() - HEADINGS.keys():
            advice = did_you_mean(kind, HEADINGS) or f" The kinds are: {', '.join(HEADINGS)}."
            raise click.UsageError(f"--heading: '{kind}' is no kind of column.{advice}")
        assigned: dict[str, list[str]] = {}
        for submission, name in _pairs("--assign", assign):
            assigned.setdefault(submission, []).extend(filter(None, [name]))
        return command(*arguments, roster=Roster.read(roster, headings, assigned), **others)

    return with_roster


def _pairs(option: str, texts: Iterable[str]) -> Iterable[tuple[str, str]]:
    for text in texts:
        left, equals, right = text.rpartition("=")
        if not equals:
            raise click.UsageError(f"{option} '{text}' has no '='.")
        yield left.strip(), right.strip()
