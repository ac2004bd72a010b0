"""The files that go back to the platform: its own sheet with the marks, and Moodle's feedback."""

import csv
import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from caverna import Roster, did_you_mean, listed, safe_file_name, warn
from caverna_grade.assignment import Assignment
from caverna_grade.marking import Mark, figure

_CANVAS_ID = re.compile(r" \(\d+\)$")  # as in the heading "Week 1 (5)"


class NoGradebook(Exception):
    """Why the marks cannot go into the roster. All else can still be written."""


@dataclass(frozen=True, kw_only=True)
class Gradebook:
    """The roster, with one column to fill."""

    roster: Roster
    assignment: Assignment
    column: str | None
    """The heading that the teacher has named."""
    out_of: float | None

    def __post_init__(self) -> None:
        """A heading that is mistyped stops the run before anything is played."""
        if self.column and len(self._columns_called(self.column)) != 1:
            headings = self.roster.sheet.headings
            advice = did_you_mean(self.column, headings) or f" It has: {listed(headings, 30)}."
            raise self.roster.sheet.error(f"no single column is called '{self.column}'.{advice}")

    def filled(self, marks: Sequence[Mark]) -> str:
        """As CSV. Raises `NoGradebook` if the platform would not take the marks."""
        sheet, platform = self.roster.sheet, self.roster.platform
        column = self._column()
        width = max(len(sheet.headings), column + 1)
        rows = [row + [""] * (width - len(row)) if row else [] for row in sheet.rows]
        if column == len(sheet.headings):
            rows[sheet.top][column] = self.assignment.title
        separator = ";" if sheet.separator == ";" else ","
        # Moodle reads a decimal point in every language, and a comma only in some.
        decimal = "," if separator == ";" and platform != "moodle" else "."
        for mark, points in self._points(marks, self._maximum(rows, column)):
            for index in mark.student.rows:
                # What the sheet says of someone who handed nothing in, such as "EX", stays.
                if mark.student.submission or mark.adjustments or not rows[index][column].strip():
                    rows[index][column] = figure(points).replace(".", decimal)
        text = io.StringIO()
        # Both importers take the first row for the headings.
        rows = list(filter(None, rows[sheet.top :])) if platform else rows
        csv.writer(text, delimiter=separator).writerows(rows)
        # Excel reads UTF-8 only after a byte-order mark, but Canvas may misread one.
        return "\ufeff" * (platform != "canvas") + text.getvalue()

    def _columns_called(self, name: str) -> list[int]:
        headings = [heading.casefold() for heading in self.roster.sheet.headings]
        wanted = " ".join(name.casefold().split())
        exact = [n for n, heading in enumerate(headings) if heading == wanted]
        return exact or [n for n, each in enumerate(headings) if _CANVAS_ID.sub("", each) == wanted]

    def _column(self) -> int:
        """Its index, which is past the end if a column must be added."""
        headings, platform = self.roster.sheet.headings, self.roster.platform
        name = self.column or ("Grade" if platform == "moodle" else self.assignment.title)
        if len(found := self._columns_called(name)) == 1:
            return found[0]
        assignments = list(filter(_CANVAS_ID.search, headings))
        if platform == "moodle" or (platform and assignments):
            raise NoGradebook(
                f"{self.roster.sheet.source} has no single column '{name}'. "
                f"Name the one for the marks with --column: {listed(assignments or headings, 30)}."
            )
        return len(headings)

    def _maximum(self, rows: list[list[str]], column: int) -> float | None:
        """What full marks are on the platform, if the sheet says."""
        if self.roster.platform == "moodle":  # in the column after the grade's
            cells = [
                cell for _, row in self.roster.sheet.records() for cell in row[column + 1 :][:1]
            ]
        else:
            cells = [row[column] for row in rows if row and row[0].strip() == "Points Possible"]
        with suppress(ValueError, IndexError):
            return float(cells[0].replace(",", "."))
        return None

    def _points(self, marks: Sequence[Mark], maximum: float | None) -> list[tuple[Mark, float]]:
        total, is_moodle = self.assignment.points, self.roster.platform == "moodle"
        full = self.out_of or total
        if maximum and full != maximum:
            differs = (
                f"full marks are {figure(full)} here, and {figure(maximum)} in the roster. "
                f"To scale the marks, add --out-of {figure(maximum)}."
            )
            if is_moodle and full > maximum:
                raise NoGradebook(differs)
            if not self.out_of:
                warn(differs)
        if groups := [mark.student for mark in marks if mark.student.may_be_group]:
            marks = [mark for mark in marks if mark.student.submission or mark.adjustments]
            names = [each.submission.name for each in groups if each.submission]
            warn(
                f"these seem to be groups: {listed(names)}. Canvas names only one member of each, "
                "so the cells of all who have no submission are left as they are. "
                f'Give each member the mark with --assign "{names[0]}=NAME".'
            )
        points = [(mark, mark.points * (full / total if total else 1)) for mark in marks]
        if is_moodle and maximum:
            if over := [mark.student.name for mark, each in points if round(each, 4) > maximum]:
                warn(f"Moodle takes at most {figure(maximum)}, so that goes to: {listed(over)}.")
            return [(mark, min(each, maximum)) for mark, each in points]
        return points


def moodle_paths(marks: Sequence[Mark], roster: Roster | None) -> dict[str, Mark]:
    """Where Moodle expects each student's feedback in a zip. It goes by the number in the name."""
    has_numbers = bool(roster and roster.platform == "moodle")
    own, groups = {}, {}
    for mark in marks:
        student, work = mark.student, mark.student.submission
        number = work.id if work and work.platform == "moodle" else ""
        participant = student.number if has_numbers else "" if student.group else number
        name = f"{_prefix(student.name, participant)}_feedback.html"
        if student.group and number:
            # Moodle takes the first part of the path that has a number it knows: in a recent
            # version that is the group's, and in an older one the participant's.
            folder = _prefix(student.group, number)
            groups[f"{folder}/{name if participant else 'feedback.html'}"] = mark
        elif participant:
            own[name] = mark
    # Where work is handed in by groups, a participant's number would be read as a group's.
    return groups or own


def write_zip(path: Path, pages: Mapping[str, str]) -> None:
    if not pages:
        path.unlink(missing_ok=True)
        return
    path.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, page in pages.items():
            archive.writestr(name, page)


def _prefix(name: str, number: str) -> str:
    """Moodle splits this at each `_`, and skips a name that begins with `~`."""
    words = re.sub("[_~]", " ", safe_file_name(name)).strip(" .") or "Participant"
    return f"{words}_{number}_assignsubmission_file"
