"""What a folder of marks remembers from run to run, so that a late student only adds to it."""

import hashlib
import json
import os
import shutil
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Literal

import msgspec

from caverna import (
    CavernaError,
    Document,
    InputError,
    Roster,
    Sheet,
    Student,
    Submission,
    listed,
    name_students,
    safe_file_name,
    warn,
    write_text,
)
from caverna_grade.assignment import Assignment
from caverna_grade.old_marks import read_old_class
from caverna_grade.upload import Gradebook

FILE, UNPACKED, VERSION = "class.json", "unpacked", 1


class _Stored(msgspec.Struct, kw_only=True):
    format: Literal["caverna-class"] = "caverna-class"
    version: int = VERSION
    title: str = ""
    assignment: str = ""
    """A digest of its file's path. Another title in another file is another assignment."""
    submissions: list[Submission] = []
    """In the file, the `source` of each is the name of its folder."""
    batches: dict[str, dict[str, int]] = {}
    """For each download by its name, the batch in which each of its submissions first came."""
    roster: Sheet | None = None
    headings: dict[str, str] = {}
    column: str | None = None
    out_of: float | None = None
    digests: dict[str, str] = {}
    """Of the sheets as they were written, by which to notice the teacher's edits."""


class Record:
    def __init__(self, out: Path, assignment: Assignment) -> None:
        self._out, self._unpacked, self._assignment = out, out / UNPACKED, assignment
        self._stored = stored = self._load()
        # A folder that the teacher has deleted takes its submission out of the class.
        for each in (each for each in stored.submissions if each.digest):
            each.source = str(self._unpacked / Path(each.source).name)
        self._earlier = [s for s in stored.submissions if not s.digest or os.path.isdir(s.source)]
        title, path = assignment.given_title, _digest(os.fsencode(assignment.path.resolve()))
        is_another = title and stored.title not in ("", title) and stored.assignment != path
        if is_another and self._earlier:
            cause = f"it holds the marks of '{stored.title}'. For '{title}', use another --out."
            raise InputError(cause, str(out))
        stored.title, stored.assignment = title, path

    def gradebook(
        self, roster: Roster | None, column: str | None, out_of: float | None
    ) -> Gradebook | None:
        """From what is given now, and otherwise from what was given before."""
        stored = self._stored
        stored.column, stored.out_of = column or stored.column, out_of or stored.out_of
        if roster:
            stored.roster, stored.headings = roster.sheet, roster.headings
        elif stored.roster:
            roster = Roster(stored.roster, stored.headings)
        elif column or out_of:
            raise CavernaError("--column and --out-of need --roster.")
        else:
            return None
        return Gradebook(
            roster=roster, assignment=self._assignment, column=stored.column, out_of=stored.out_of
        )

    def students_with(
        self, new: Sequence[Submission], download: str | None, roster: Roster | None
    ) -> list[Student]:
        """The class, once these submissions are added to the earlier ones.

        What a download held before keeps its batch, so giving it again undoes no later correction.
        """
        batches, name = self._stored.batches, Path(os.path.realpath(download or "")).name
        seen = batches.get(name, {}) if download else {}
        used = [number for each in batches.values() for number in each.values()]
        batch = 1 + max([*used, *(each.batch for each in self._earlier)], default=0)
        earlier = {(_key(each), each.batch): each for each in self._earlier}
        for each in new:
            each.batch = seen.get(_key(each), batch)
            if same := earlier.pop((_key(each), each.batch), None):
                each.assigned = same.assigned
        if download:
            batches[name] = {_key(each): each.batch for each in new}
        try:
            return name_students([*earlier.values(), *new], roster)
        except CavernaError as error:
            advice = f"\nTo take out an earlier submission, delete its folder in {self._unpacked}."
            raise CavernaError(f"{error}{advice * bool(earlier)}") from None

    def keep(self, students: Sequence[Student], new: Sequence[Submission]) -> None:
        """Stores these students' submissions, and forgets those that they replace."""
        owners = {each.submission: each.group or each.name for each in students if each.submission}
        last = max((each.batch for each in self._earlier), default=0)
        if stale := [each.label for each in new if each not in owners and each.batch < last]:
            warn(f"a later submission stays in place of the one given now: {listed(stale)}.")
        for each in self._earlier:
            if each.digest and each not in owners:
                shutil.rmtree(each.source, ignore_errors=True)
        folders = [Path(each.source).name for each in self._earlier if each in owners]
        for each in (each for each in new if each.digest and each in owners):
            folders.append(safe_file_name(owners[each], folders))
            each.move_to(self._unpacked / folders[-1])
        # An installed agent was only the teacher's trial, and has no folder that they could delete.
        self._stored.submissions = [s for s in owners if s.digest or s.source.startswith("exec:")]
        self._save()

    def write_sheet(self, name: str, text: str | None) -> None:
        """Writes or removes a sheet. If the teacher has edited it, a copy is kept."""
        path = self._out / name
        old = path.read_bytes() if os.path.isfile(path) else b""
        if old and _digest(old) != self._stored.digests.get(name):
            copies = (self._out / f"{path.stem}-edited-{number}.csv" for number in count(1))
            copy = next(c for c in copies if not os.path.exists(c) or c.read_bytes() == old)
            copy.write_bytes(old)
            advice = "To change a mark for good, add a row to adjustments.csv."
            warn(f"{path} may have been edited by hand, so it is kept as {copy}. {advice}")
        if text is None:
            path.unlink(missing_ok=True)
            return
        try:
            write_text(path, text)
        except CavernaError as error:
            raise CavernaError(f"{error} If it is open, close it and run this again.") from None
        self._stored.digests[name] = _digest(text.encode())
        self._save()

    def _load(self) -> _Stored:
        if os.path.exists(path := self._out / FILE):
            document = Document.from_json(path.read_bytes(), str(path))
            if (stored := document.read(_Stored)).version > VERSION:
                raise InputError(f"version {stored.version} needs a newer Caverna.", str(path))
            return stored
        if os.path.exists(path := self._out / "marks.json"):
            submissions, roster = read_old_class(path, self._unpacked)
            return _Stored(submissions=submissions, roster=roster)
        return _Stored()

    def _save(self) -> None:
        named = [
            replace(s, source=Path(s.source).name) if s.digest else s
            for s in self._stored.submissions
        ]
        stored = msgspec.to_builtins(msgspec.structs.replace(self._stored, submissions=named))
        write_text(self._out / FILE, json.dumps(stored))


def _key(submission: Submission) -> str:
    return f"{submission.label} {submission.digest}"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
