"""The class's marks, for the teacher: on screen, as CSV and as JSON."""

import json
from collections.abc import Sequence

import click
from wcwidth import ljust, width

from caverna import csv_line, printable
from caverna_grade.marking import Mark, figure

FORMAT, VERSION = "caverna-marks", 1


def marks_json(marks: Sequence[Mark]) -> str:
    rows = [
        {
            "student": mark.student.name,
            "id": mark.student.id,
            "email": mark.student.email,
            "late": _is_late(mark),
            "points": mark.points,
            "max_points": mark.max_points,
            "reason": mark.reason,
            "notes": mark.notes,
            "tasks": [
                {"name": t.task.name, "points": t.points, "max_points": t.task.table.points}
                for t in mark.tasks
            ],
            "adjustments": [
                {"points": each.points(mark.earned), "reason": each.reason}
                for each in mark.adjustments
            ],
        }
        for mark in marks
    ]
    return json.dumps({"format": FORMAT, "version": VERSION, "marks": rows})


def marks_csv(marks: Sequence[Mark]) -> str:
    tasks = [each.task.name for each in marks[0].tasks]
    rows: list[list[object]] = [
        ["student", "id", "email", "points", "max_points", *tasks, "late", "reason", "adjustment"]
    ]
    for mark in marks:
        who = mark.student.name, mark.student.id, mark.student.email
        points = [mark.points, mark.max_points, *(each.points for each in mark.tasks)]
        remarks = "yes" * _is_late(mark), _remarks(mark)
        rows.append([*who, *map(_number, points), *remarks, _number(mark.points - mark.earned)])
    return "\ufeff" + "".join(map(csv_line, rows))  # Excel reads UTF-8 only after this mark


def _number(points: float) -> float:
    return int(points) if points == int(points) else round(points, 4)


def _is_late(mark: Mark) -> bool:
    return bool(mark.student.submission and mark.student.submission.late)


def _remarks(mark: Mark) -> str:
    reasons = (f"Adjusted: {each.reason}" for each in mark.adjustments)
    return " | ".join(filter(None, [mark.reason, *mark.notes, *reasons]))


def print_marks(marks: Sequence[Mark]) -> None:
    tasks = marks[0].tasks
    for number, each in enumerate(tasks, start=1):
        click.echo(
            printable(f"Task {number}, of {figure(each.task.table.points)}: {each.task.name}")
        )
    columns = max(width(name) for name in ("Student", *(mark.student.name for mark in marks)))

    def line(name: str, cells: Sequence[str], reason: str = "") -> None:
        figures = "".join(cell.rjust(9) for cell in cells)
        click.echo(printable(f"{ljust(name, columns)}{figures}  {reason}".rstrip()))

    click.echo()
    line("Student", [*(f"Task {number + 1}" for number in range(len(tasks))), "Total"])
    for mark in marks:
        points = [*(each.points for each in mark.tasks), mark.points]
        line(mark.student.name, [figure(round(each, 2)) for each in points], _remarks(mark))
