"""The whole job, in order: read the submissions, tell whose they are, play, mark, write."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from caverna import (
    AgentSpec,
    CavernaError,
    Executor,
    InputError,
    Registry,
    Roster,
    SandboxSpec,
    Student,
    Submission,
    choose_sandbox,
    derive_seed,
    find_submissions,
    listed,
    lock_folder,
    printable,
    warn,
    write_text,
)
from caverna_grade.adjustments import read_adjustments
from caverna_grade.assignment import Assignment
from caverna_grade.feedback import GRADESCOPE, Feedback, write_file
from caverna_grade.marking import NOTHING, Mark, TaskMark
from caverna_grade.outputs import marks_csv, marks_json
from caverna_grade.playing import LEAST_SECRET_SEED, play_tasks, was_played
from caverna_grade.record import FILE, UNPACKED, Record
from caverna_grade.upload import Gradebook, NoGradebook, moodle_paths, write_zip

_MARKER = ".caverna-grade"  # the file by which a folder of marks is known
_WRITTEN = (UNPACKED, "matches", "students", "upload", "marks.csv", "marks.json", GRADESCOPE, FILE)
_NEW = ".new"  # where submissions wait until it is clear whose they are


@dataclass(frozen=True, kw_only=True)
class Grading:
    """One run of `caverna grade`, with its options."""

    assignment: Assignment
    hand_ins: str | None
    student: str | None
    roster: Roster | None
    column: str | None
    out_of: float | None
    out: Path
    sandbox: SandboxSpec | None
    executor: Executor
    registry: Registry

    def run(self) -> list[Mark]:
        if self.student is not None and not (self.hand_ins and self.student.strip()):
            raise CavernaError("--student needs a name, and that student's work as HAND_INS.")
        private = [*self.assignment.files, *(self.out / name for name in _WRITTEN)]
        private += [Path(self.roster.sheet.source)] if self.roster else []
        with self._claimed(), ExitStack() as resources:
            record = Record(self.out, self.assignment)
            gradebook = record.gradebook(self.roster, self.column, self.out_of)
            roster = gradebook.roster if gradebook else None
            new = self._find(self.hand_ins, roster, private) if self.hand_ins else []
            self._allow_absent_tasks(new)
            students = record.students_with(new, None if self.student else self.hand_ins, roster)
            if not students:
                raise InputError("there are no hand-ins in it.", self.hand_ins or str(self.out))
            adjustments = read_adjustments(self.out / "adjustments.csv", students)
            record.keep(students, new)
            marks = [
                replace(mark, adjustments=adjustments[mark.student])
                for mark in self._mark(students, private, resources)
            ]
            self._write(marks, record, gradebook, new)
        return marks

    def _find(self, hand_ins: str, roster: Roster | None, private: list[Path]) -> list[Submission]:
        asked_for = {Path(t.table.agent).name for t in self.assignment.tasks if t.table.agent}
        find = partial(
            find_submissions,
            hand_ins,
            self.out / UNPACKED / _NEW,
            registry=self.registry,
            roster=roster,
            private=private,
            expected=asked_for,
        )
        found = find(student=self.student)
        if self.student or len(found) < 2:
            return found
        # Loose files are one student's if a task asks for one of them by name, or if a student's
        # copy of the assignment is run on a folder in which one file is clearly the agent.
        loose = all(each.main or each.agent(each.name, self.registry).problem for each in found)
        is_asked_for = any(each.main in asked_for for each in found)
        in_copy = self.assignment.absent and not AgentSpec.parse(hand_ins).problem
        if loose and (is_asked_for or in_copy):
            return find(student=Path(os.path.realpath(hand_ins)).stem)
        return found

    def _allow_absent_tasks(self, new: Sequence[Submission]) -> None:
        """A student has no hidden maps. A teacher who lacks them has made a mistake."""
        for name, error in self.assignment.absent.items():
            if len(new) != 1 or was_played(name, self.out):
                advice = "A class needs the hidden tasks. For your own agent, add --student NAME."
                raise CavernaError(f"{error} {advice}")
            warn(f"the hidden task '{name}' is left out, as its files are not here.")

    def _mark(
        self, students: Sequence[Student], private: list[Path], resources: ExitStack
    ) -> Iterator[Mark]:
        tasks = self.assignment.tasks
        names = {each.submission: each.group or each.name for each in students if each.submission}
        agents = {
            task: {
                w: w.agent(name, self.registry, task.table.agent or "") for w, name in names.items()
            }
            for task in tasks
        }
        runnable = [spec for each in agents.values() for spec in each.values() if not spec.problem]
        if sandbox := choose_sandbox(self.sandbox, runnable):
            given = [self.hand_ins] if self.hand_ins and os.path.exists(self.hand_ins) else []
            sandbox = sandbox.hiding([*private, self.out, *given])
        earned = play_tasks(
            agents,
            self.out,
            first_seed=self._fixed_seed() if self.student else None,
            sandbox=sandbox,
            executor=self.executor,
            registry=self.registry,
            resources=resources,
        )
        nothing = [TaskMark(task=task, problem=NOTHING) for task in tasks]
        for student in students:
            if not (work := student.submission):
                yield Mark(student=student, tasks=nothing)
                continue
            notes = list(work.notes)
            if others := printable(listed(work.other_agents(agents[t][work] for t in tasks))):
                notes.append(f"Not played, though it defines an agent too: {others}.")
            yield Mark(student=student, tasks=[earned[t, work] for t in tasks], notes=notes)

    def _fixed_seed(self) -> int:
        """The same in each new container, and known only to those who have the teacher's files."""
        contents = (path.read_bytes().replace(b"\r", b"") for path in self.assignment.files)
        return LEAST_SECRET_SEED | derive_seed(*(content.hex() for content in contents))

    def _write(
        self,
        marks: Sequence[Mark],
        record: Record,
        gradebook: Gradebook | None,
        new: Sequence[Submission],
    ) -> None:
        """The sheets come last, since on Windows one that is open in Excel cannot be replaced."""
        out = self.out
        feedback = Feedback(assignment=self.assignment, marks=marks, registry=self.registry)
        pages = feedback.write(out / "students")
        # Gradescope marks one student at a time, and looks for the file in one place.
        (out / GRADESCOPE).unlink(missing_ok=True)
        for mark in marks if len(new) == 1 else ():
            if mark.student.submission is new[0]:
                write_file(out / GRADESCOPE, feedback.gradescope(mark))
        write_text(out / "marks.json", marks_json(marks) + "\n")
        for_moodle = {
            path: feedback.group_page(mark)
            if mark.student.group
            else pages[mark.student.name].read_text(encoding="utf-8")
            for path, mark in moodle_paths(marks, gradebook.roster if gradebook else None).items()
        }
        write_zip(out / "upload/feedback.zip", for_moodle)
        try:
            filled = gradebook.filled(marks) if gradebook else None
        except NoGradebook as cause:
            filled = None
            warn(f"there is no gradebook.csv to upload, as {cause}")
        record.write_sheet("upload/gradebook.csv", filled)
        record.write_sheet("marks.csv", marks_csv(marks))

    @contextmanager
    def _claimed(self) -> Iterator[None]:
        """Makes sure that what is replaced in `out` is our own, and that nobody else uses it."""
        ours = [self.out / name for name in _WRITTEN]
        if not os.path.exists(self.out / _MARKER):
            if not self.hand_ins:
                raise InputError("there is no class in it yet. Give HAND_INS.", str(self.out))
            for path in filter(os.path.lexists, ours):
                raise InputError("grading would replace this. Use another --out.", str(path))
        if self.hand_ins and os.path.exists(self.hand_ins):
            real = Path(os.path.realpath(self.hand_ins))
            if any(real.is_relative_to(os.path.realpath(path)) for path in ours):
                raise InputError("grading would replace this. Use another --out.", self.hand_ins)
        with lock_folder(self.out, "`caverna grade`"):
            (self.out / _MARKER).touch()
            try:
                yield
            finally:
                shutil.rmtree(self.out / UNPACKED / _NEW, ignore_errors=True)
