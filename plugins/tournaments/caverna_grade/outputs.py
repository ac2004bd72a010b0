"""The class's marks, for the teacher: on screen, as CSV and as JSON."""

import csv
import io
import json
from collections.abc import Sequence
from pathlib import Path

import click
from wcwidth import ljust, width

from caverna import printable, write_text
from caverna_grade.marking import Mark, figure

FORMAT, VERSION = "caverna-marks", 1


def write_marks(marks: Sequence[Mark], out: Path) -> None:
    write_text(out / "marks.csv", marks_csv(marks))
    write_text(out / "marks.json", marks_json(marks) + "\n")


def marks_json(marks: Sequence[Mark]) -> str:
    rows = [
        {
            "student": mark.student.name,
            "id": mark.student.id,
            "email": mark.student.email,
            "late": mark.student.late,
            "points": mark.points,
            "max_points": mark.max_points,
            "reason": mark.reason,
            "notes": mark.student.notes,
            "tasks": [
                {"name": each.task.name, "points": each.points, "max_points": each.task.points}
                for each in mark.tasks
            ],
        }
        for mark in marks
    ]
    return json.dumps({"format": FORMAT, "version": VERSION, "marks": rows})


def marks_csv(marks: Sequence[Mark]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    tasks = [_as_text(each.task.name) for each in marks[0].tasks]
    writer.writerow(["student", "id", "email", "points", "max_points", *tasks, "late", "reason"])
    for mark in marks:
        student = mark.student
        points = [mark.points, mark.max_points, *(each.points for each in mark.tasks)]
        who = _as_text(student.name, is_name=True), _as_text(student.id), _as_text(student.email)
        reason = _as_text(" ".join([mark.reason, *student.notes]).strip())
        writer.writerow([*who, *map(figure, points), "yes" * student.late, reason])
    return "\ufeff" + text.getvalue()  # Excel reads UTF-8 only after this mark


def _as_text(cell: str, *, is_name: bool = False) -> str:
    """An apostrophe stops a spreadsheet from taking it for a formula, or a name for a number."""
    first = cell.lstrip()[:1]
    risky = first in ("=", "+", "-", "@", "＝", "＋", "－", "＠") or (is_name and first.isdigit())
    return "'" * risky + printable(cell)


def print_marks(marks: Sequence[Mark]) -> None:
    tasks = marks[0].tasks
    for number, each in enumerate(tasks, start=1):
        click.echo(printable(f"Task {number}, of {figure(each.task.points)}: {each.task.name}"))
    columns = max(width(name) for name in ("Student", *(mark.student.name for mark in marks)))

    def line(name: str, cells: Sequence[str], reason: str = "") -> None:
        figures = "".join(cell.rjust(9) for cell in cells)
        click.echo(printable(f"{ljust(name, columns)}{figures}  {reason}".rstrip()))

    click.echo()
    line("Student", [*(f"Task {number + 1}" for number in range(len(tasks))), "Total"])
    for mark in marks:
        points = [*(each.points for each in mark.tasks), mark.points]
        line(mark.student.name, [figure(round(each, 2)) for each in points], mark.reason)
