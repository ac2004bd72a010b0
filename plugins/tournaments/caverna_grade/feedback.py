"""What each student gets back: a page, and the same in Gradescope's results.json."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from caverna import CavernaError, PageSection, Registry, agent_page
from caverna_grade.assignment import Assignment
from caverna_grade.marking import Mark, TaskMark, figure, rule_in_words

_PAGE, _GRADESCOPE = "feedback.html", "results.json"
_MOST_FAILURES = 30  # in results.json; the page has them all


def write_feedback(
    marks: Sequence[Mark], assignment: Assignment, out: Path, registry: Registry
) -> None:
    folders = {out / "students" / mark.student.folder_name: mark for mark in marks}
    # Replays are most of a page's cost, so in a large class each page has fewer.
    frames = max(400, 20_000 // len(marks))
    for folder, mark in folders.items():
        remarks = _remarks(mark, assignment)
        _write(folder / _PAGE, _page(mark, assignment.title, remarks, registry, frames))
        _write(folder / _GRADESCOPE, _gradescope(mark, remarks))
    # Gradescope marks one student at a time, and looks for the file in one place.
    if len(marks) == 1:
        _write(out / _GRADESCOPE, _gradescope(marks[0], remarks))
    else:
        (out / _GRADESCOPE).unlink(missing_ok=True)
    for folder in set((out / "students").iterdir()) - folders.keys():
        with suppress(OSError):  # what the teacher has added stays
            (folder / _PAGE).unlink()
            (folder / _GRADESCOPE).unlink()
            folder.rmdir()


def _write(path: Path, text: str) -> None:
    """Without a wait for the disk, which hundreds of files make long: each run writes them all."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise CavernaError(f"{path}: cannot be written: {error.strerror}.") from None


def _remarks(mark: Mark, assignment: Assignment) -> list[str]:
    absent = [f"The hidden task '{name}' is not marked here." for name in assignment.absent]
    return [*filter(None, [mark.reason]), *mark.student.notes, *absent]


def _page(mark: Mark, title: str, remarks: list[str], registry: Registry, frames: int) -> str:
    rows = [(each.task.name, figure(each.points), figure(each.task.points)) for each in mark.tasks]
    summary = PageSection(
        heading=f"{figure(mark.points)} of {figure(mark.max_points)} points",
        text=tuple(remarks),
        table=(("Task", "Points", "Out of"), *rows),
    )
    sections = [summary, *map(_section, mark.tasks)]
    return agent_page(
        mark.student.name, sections, subtitle=title, registry=registry, max_frames=frames
    )


def _section(mark: TaskMark) -> PageSection:
    heading = f"{mark.task.name}: {figure(mark.points)} of {figure(mark.task.points)}"
    if mark.task.hidden:
        return PageSection(heading=heading, text=_explanation(mark))
    return PageSection(
        heading=heading,
        text=_explanation(mark),
        results=mark.results,
        matches=mark.matches,
        notes=mark.failures,
    )


def _explanation(mark: TaskMark) -> tuple[str, ...]:
    if mark.task.hidden:
        return rule_in_words(mark.task), "This task is hidden, so only its points are shown."
    if not mark.matches:
        return rule_in_words(mark.task), "No match was played."
    passed = len(mark.matches) - len(mark.failures)
    return rule_in_words(mark.task), f"Matches that passed: {passed} of {len(mark.matches)}."


def _gradescope(mark: Mark, remarks: list[str]) -> str:
    tests = []
    for each in mark.tasks:
        failed = [] if each.task.hidden else [r for r in each.matches if r.id in each.failures]
        lines = [f"{row.map}: {each.failures[row.id]}" for row in failed[:_MOST_FAILURES]]
        tests.append(
            {
                "name": each.task.name,
                "score": each.points,
                "max_score": each.task.points,
                "output": "\n".join([*_explanation(each), *lines]),
                "output_format": "text",
                "visibility": "after_published" if each.task.hidden else "visible",
            }
        )
    whole = {"score": mark.points, "output": "\n".join(remarks), "output_format": "text"}
    return json.dumps(whole | {"tests": tests}, indent=1) + "\n"
