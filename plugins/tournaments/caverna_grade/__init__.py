"""`caverna grade` and `caverna handout`: from a class's submissions to marks and feedback."""

from pathlib import Path
from typing import Any

import click

from caverna import Executor, Registry, hookimpl, takes_executor, takes_roster, takes_sandbox

_PATH = click.Path(path_type=Path)


@click.command("grade")
@click.argument("file", type=_PATH)
@click.argument("hand_ins", type=click.Path(), required=False)
@click.option(
    "--out",
    type=_PATH,
    default="marks",
    show_default=True,
    metavar="FOLDER",
    help="For marks, feedback and matches. Students who are already there stay.",
)
@click.option("--student", metavar="NAME", help="All of HAND_INS is this one student's work.")
@takes_roster
@click.option(
    "--column",
    metavar="HEADING",
    help="The roster's column for the marks.  [default: Moodle's Grade, or the title]",
)
@click.option(
    "--out-of",
    type=click.FloatRange(min=0, max=1e9, min_open=True),
    metavar="POINTS",
    help="Scale the marks in that column, so that full marks are this many points.",
)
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
def grade_command(
    registry: Registry, /, file: Path, opponents: tuple[str, ...], as_json: bool, **options: Any
) -> None:
    """Mark HAND_INS by the assignment in FILE.

    They are a platform's download, a folder or zip of submissions, or one agent. Without them, the
    class that is already in --out is marked again.
    """
    from caverna_grade.assignment import read_assignment
    from caverna_grade.grading import Grading
    from caverna_grade.outputs import marks_json, print_marks

    assignment = read_assignment(file, registry, opponents=opponents)
    marks, out = Grading(assignment=assignment, registry=registry, **options).run(), options["out"]
    if as_json:
        click.echo(marks_json(marks))
    else:
        print_marks(marks)
    click.echo(f"Marks are in {out / 'marks.csv'}, and feedback in {out / 'students'}.", err=True)
    if uploads := sorted((out / "upload").glob("*")):
        click.echo(f"To upload: {' and '.join(map(str, uploads))}.", err=True)


@click.command("handout")
@click.argument("file", type=_PATH)
@click.option(
    "--out",
    type=_PATH,
    default="handout",
    show_default=True,
    metavar="FOLDER",
    help="A new folder for the copy.",
)
@takes_executor
@click.pass_obj
def handout_command(registry: Registry, file: Path, out: Path, executor: Executor) -> None:
    """Write the students' copy of the assignment in FILE, with nothing private in it."""
    from caverna_grade.handout import write_handout

    write_handout(file, out, executor, registry)
    click.echo(f"Give students the folder {out}. Its {file.name} says how they use it.")


@hookimpl
def caverna_commands() -> list[click.Command]:
    return [grade_command, handout_command]
