"""The teacher's changes to marks, such as appeals and late penalties, each with a reason."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from caverna import Sheet, Student, did_you_mean, listed, write_text

_HEADINGS = ("student", "change", "reason")
# Word processors turn a minus into a dash, and a spreadsheet needs an apostrophe before "+1".
_CHANGE = re.compile(r"'?(?:\+|(?P<minus>[-−–]))? ?(?P<size>\d{0,9}[.,]?\d{1,9}) ?(?P<percent>%)?")


@dataclass(frozen=True, kw_only=True, eq=False)
class Adjustment:
    change: float
    is_percent: bool
    reason: str

    def points(self, earned: float) -> float:
        return round(earned * self.change / 100 if self.is_percent else self.change, 4)


def read_adjustments(path: Path, students: Sequence[Student]) -> dict[Student, list[Adjustment]]:
    """If the file is missing, an empty one is written for the teacher to fill in."""
    found: dict[Student, list[Adjustment]] = {student: [] for student in students}
    if not os.path.exists(path):
        write_text(path, "\ufeff" + ",".join(_HEADINGS) + "\n")
    sheet = Sheet.read(path, lambda cell: cell.strip().lower() in _HEADINGS)
    headings = [heading.lower() for heading in sheet.headings]
    if not set(_HEADINGS) <= set(headings):
        raise sheet.error(f"the headings must be: {', '.join(_HEADINGS)}.")
    for index, row in sheet.records():
        name, change, reason = (row[headings.index(heading)] for heading in _HEADINGS)
        if not (number := _CHANGE.fullmatch(change)):
            raise sheet.error(f"the change is '{change}', but must be like 1.5, -2 or -10%.", index)
        if not reason:
            raise sheet.error("give a reason, which the student will see.", index)
        size = float(number["size"].replace(",", "."))
        signed = -size if number["minus"] else size
        adjustment = Adjustment(change=signed, is_percent=bool(number["percent"]), reason=reason)
        for student in _meant(name, students, sheet, index):
            found[student].append(adjustment)
    return found


def _meant(name: str, students: Sequence[Student], sheet: Sheet, index: int) -> list[Student]:
    """One student, or all the members of a group."""
    fitting = [each for each in students if each.name == name]
    fitting = fitting or [each for each in students if each.answers_to(name)]
    if not fitting:
        advice = did_you_mean(name, (each.name for each in students))
        raise sheet.error(f"nobody in the class is called '{name}'.{advice}", index)
    if len({each.submission or each for each in fitting}) > 1:
        names = listed(each.name for each in fitting)
        raise sheet.error(f"'{name}' could be several students. Write one of: {names}.", index)
    return fitting
