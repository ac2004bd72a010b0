"""`caverna grade`: from a class's hand-ins to marks and feedback."""

from pathlib import Path

import click

from caverna import Executor, Registry, SandboxSpec, hookimpl, takes_executor, takes_sandbox

_PATH = click.Path(path_type=Path)


@click.command("grade")
@click.argument("file", type=_PATH)
@click.argument("hand_ins", type=click.Path())
@click.option(
    "--out",
    type=_PATH,
    default="marks",
    show_default=True,
    metavar="FOLDER",
    help="For marks, feedback and matches. Matches that are there are not played again.",
)
@click.option("--roster", type=_PATH, metavar="FILE", help="A CSV of the class, with headings.")
@click.option(
    "--opponent",
    "opponents",
    multiple=True,
    metavar="AGENT",
    help="Whom agents meet in a two-player task that names no opponents. Repeatable.",
)
@takes_sandbox
@takes_executor
@click.option("--json", "as_json", is_flag=True, help="Print the marks as JSON.")
@click.pass_obj
def command(
    registry: Registry,
    file: Path,
    hand_ins: str,
    out: Path,
    roster: Path | None,
    opponents: tuple[str, ...],
    sandbox: SandboxSpec | None,
    executor: Executor,
    as_json: bool,
) -> None:
    """Mark HAND_INS by the assignment in FILE. They are one agent, a folder of them, or a zip."""
    from caverna_grade.grading import grade
    from caverna_grade.outputs import marks_json, print_marks

    marks = grade(
        file,
        hand_ins,
        out=out,
        roster=roster,
        opponents=opponents,
        sandbox=sandbox,
        executor=executor,
        registry=registry,
    )
    if as_json:
        click.echo(marks_json(marks))
    else:
        print_marks(marks)
    click.echo(f"Marks are in {out / 'marks.csv'}, and feedback in {out / 'students'}.", err=True)


@hookimpl
def caverna_commands() -> list[click.Command]:
    return [command]
