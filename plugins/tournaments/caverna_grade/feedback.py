"""What each student gets back: a page, and the same in Gradescope's results.json."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from caverna import CavernaError, PageSection, Registry, agent_page, listed, safe_file_name
from caverna_grade.assignment import Assignment, Task
from caverna_grade.marking import Mark, TaskMark, figure

PAGE, GRADESCOPE = "feedback.html", "results.json"
_MOST_FAILURES = 30  # in results.json; the page has them all


@dataclass(frozen=True, kw_only=True)
class Feedback:
    assignment: Assignment
    marks: Sequence[Mark]
    registry: Registry

    def write(self, students: Path) -> dict[str, Path]:
        """Writes a folder for each student, and returns their pages by name."""
        folders: dict[str, str] = {}
        for mark in self.marks:
            folder = folders[mark.student.name] = safe_file_name(
                mark.student.name, folders.values()
            )
            write_file(students / folder / PAGE, self.page(mark))
            write_file(students / folder / GRADESCOPE, self.gradescope(mark))
        names = {folder.casefold() for folder in folders.values()}
        for stale in (each for each in students.iterdir() if each.name.casefold() not in names):
            with suppress(OSError):  # what the teacher has added stays
                (stale / PAGE).unlink()
                (stale / GRADESCOPE).unlink()
                stale.rmdir()
        return {name: students / folder / PAGE for name, folder in folders.items()}

    def page(self, mark: Mark) -> str:
        rows = [(t.task.name, figure(t.points), figure(t.task.table.points)) for t in mark.tasks]
        summary = PageSection(
            heading=f"{figure(mark.points)} of {figure(mark.max_points)} points",
            text=self._remarks(mark),
            table=(("Task", "Points", "Out of"), *rows),
        )
        return agent_page(
            mark.student.name,
            [summary, *(_section(each, mark) for each in mark.tasks)],
            subtitle=self.assignment.title,
            registry=self.registry,
            # Replays are most of a page's cost, so a large class gets fewer of passed matches.
            max_frames=max(400, 20_000 // len(self.marks)),
        )

    def group_page(self, mark: Mark) -> str:
        """The page of this student's group, without the adjustments of single members."""
        members = [m for m in self.marks if m.student.submission is mark.student.submission]
        shared = [each for each in mark.adjustments if all(each in m.adjustments for m in members)]
        group = replace(mark.student, name=mark.student.group)
        return self.page(replace(mark, student=group, adjustments=shared))

    def gradescope(self, mark: Mark) -> str:
        tests = [
            {
                "name": each.task.name,
                "score": each.points,
                "max_score": each.task.table.points,
                "output": "\n".join([*_explanation(each, mark), *_failures(each)]),
                "output_format": "text",
                "visibility": "after_published" if each.task.table.hidden else "visible",
            }
            for each in mark.tasks
        ]
        output = "\n".join(self._remarks(mark))
        whole = {"score": mark.points, "output": output, "output_format": "text", "tests": tests}
        return json.dumps(whole, indent=1) + "\n"

    def _remarks(self, mark: Mark) -> list[str]:
        remarks = [mark.problem] if mark.problem else []
        remarks += mark.notes
        for each in mark.adjustments:
            percent = f" ({each.change:+g}%)" * each.is_percent
            remarks.append(f"Adjusted by {each.points(mark.earned):+g}{percent}: {each.reason}")
        absent = self.assignment.absent
        return remarks + [f"The hidden task '{name}' is not marked here." for name in absent]


def write_file(path: Path, text: str) -> None:
    """Without a wait for the disk, which hundreds of files make long: each run writes them all."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise CavernaError(f"{path}: cannot be written: {error.strerror}.") from None


def _section(each: TaskMark, mark: Mark) -> PageSection:
    heading = f"{each.task.name}: {figure(each.points)} of {figure(each.task.table.points)}"
    if each.task.table.hidden:
        return PageSection(heading=heading, text=_explanation(each, mark))
    return PageSection(
        heading=heading,
        text=_explanation(each, mark),
        results=each.results,
        matches=each.matches,
        notes=each.failures,
        passed={row.id: row.id not in each.failures for row in each.matches},
    )


def _explanation(each: TaskMark, mark: Mark) -> list[str]:
    lines = [_rule(each.task)]
    if each.file:
        lines.append(f"The file that was played is {each.file}.")
    if each.problem:
        return [*lines, "No match was played." if mark.problem else each.problem]
    if each.task.table.hidden:
        # An agent writes its own errors, and could put the hidden map in them.
        forfeits = " Your agent forfeited every match." * each.forfeited_all
        return [*lines, f"This task is hidden, so only its points are shown.{forfeits}"]
    passed = len(each.matches) - len(each.failures)
    return [*lines, f"Matches that passed: {passed} of {len(each.matches)}."]


def _failures(each: TaskMark) -> list[str]:
    """Each reason once, with the maps that it holds for."""
    maps: dict[str, dict[str, None]] = {}
    for row in () if each.task.table.hidden else each.matches:
        if row.id in each.failures:
            maps.setdefault(each.failures[row.id], {})[row.map] = None
    return [f"Failed on {listed(names)}. {why}" for why, names in maps.items()][:_MOST_FAILURES]


def _rule(task: Task) -> str:
    table, needs = task.table, []
    if table.turns_within is not None:
        needs.append(f"a win in at most {figure(table.turns_within)} times the reference's turns")
    if table.min_score is not None:
        needs.append(f"a score of at least {figure(table.min_score)}")
    in_order = sorted(table.tiers, key=lambda tier: tier.share)
    tiers = ", ".join(f"{figure(tier.points)} for {tier.share:.0%}" for tier in in_order)
    scale = f"Points by the share passed: {tiers}." if tiers else "Each match counts the same."
    exceptions = f", except {', '.join(task.allow)}" if task.allow else ""
    borrowing = f"Using Caverna's own agents and solvers is not allowed{exceptions}."
    return f"A match passes with {' and '.join(needs) or 'a win'}. {scale} {borrowing}"
