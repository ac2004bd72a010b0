"""`caverna compare`: is the new agent better than the old one?"""

from pathlib import Path
from typing import Any

import click

from caverna import Executor, hookimpl, takes_executor, takes_rules


@click.command("compare")
@click.argument("old", type=click.Path())
@click.argument("new", type=click.Path())
@takes_rules
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Keep the matches here, so that an unchanged agent does not play again.",
)
@takes_executor
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(
    old: str, new: str, rules: dict[str, Any], out: Path | None, executor: Executor, as_json: bool
) -> None:
    """Play two agents on the same maps and seeds, and say whether NEW is better than OLD."""
    from caverna_compare.comparing import compare
    from caverna_compare.output import as_json_text, in_words

    outcome = compare(old, new, rules, out, executor)
    click.echo(as_json_text(outcome) if as_json else "\n".join(in_words(outcome)))


@hookimpl
def caverna_commands() -> list[click.Command]:
    return [command]
