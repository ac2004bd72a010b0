"""Caverna 0.1 kept no record of a class, but its marks.json says who is in it."""

import os
import re
import unicodedata
from pathlib import Path

from msgspec import Struct

from caverna import Document, Sheet, Submission

_NO_SUBMISSION = ("Nothing was handed in.", "A hand-in may be this student's or a namesake's")


class _Mark(Struct):
    student: str
    id: str
    email: str
    late: bool
    reason: str
    notes: list[str]


class _Marks(Struct):
    marks: list[_Mark]


def read_old_class(path: Path, unpacked: Path) -> tuple[list[Submission], Sheet | None]:
    """The submissions, and the roster if someone without a submission shows that there was one."""
    marks = Document.from_json(path.read_bytes(), str(path)).read(_Marks).marks
    submissions, rows = [], [["Name", "ID", "Email"]]
    for mark in marks:
        name = mark.student.removesuffix(f" ({mark.id})")
        rows.append([name, mark.id, mark.email])
        if mark.reason.startswith(_NO_SUBMISSION):
            continue
        folder = unpacked / _folder_name(mark.student)
        work = Submission(name=name, id=mark.id, late=mark.late, source=str(folder), digest="old")
        work.notes = [note for note in mark.notes if "roster" not in note]
        if not os.path.isdir(folder):  # it could not be unpacked
            folder.mkdir(parents=True)
            work.problem = mark.reason
        submissions.append(work)
    roster = Sheet(source=str(path), rows=rows, lines=[1] * len(rows), top=0)
    return submissions, roster if len(submissions) < len(marks) else None


def _folder_name(student: str) -> str:
    name = re.sub(r'[<>:"/\\|?*]|^[. -]|[. ]$', "_", unicodedata.normalize("NFC", student))
    return name.encode()[-150:].decode(errors="ignore")
