"""Turns HAND_INS and the roster into one entry for each student."""

import re
import shutil
import unicodedata
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from caverna import AgentSpec, InputError, Registry, printable
from caverna_grade.downloads import Submission
from caverna_grade.hand_ins import Finder
from caverna_grade.roster import Person, Roster
from caverna_grade.unpacking import BadHandIn, read_files, write_files

_UNSURE = "A hand-in may be this student's or a namesake's, and has a row of its own."
_LONGEST_FOLDER_NAME = 150  # in bytes


@dataclass(kw_only=True)
class Student:
    name: str
    """Unlike any other's, in any letter case."""
    id: str = ""
    email: str = ""
    late: bool = False
    folder_name: str = ""
    agent: AgentSpec | None = None
    problem: str = ""
    """Why there is no agent."""
    notes: list[str] = field(default_factory=list)


def find_students(hand_ins: str, finder: Finder, *, unpack_to: Path) -> list[Student]:
    """Sorted by name. Nobody's code runs here."""
    with ExitStack() as resources:
        submissions = finder.find(hand_ins, resources)
        if not submissions and not finder.roster.people:
            raise InputError("there are no hand-ins in it.", hand_ins)
        handed_in, absent = _with_roster(submissions, finder.roster, finder.warn)
        _name_apart(handed_in + absent)
        shutil.rmtree(unpack_to, ignore_errors=True)
        for student, submission in zip(handed_in, submissions, strict=True):
            try:
                student.agent = _agent(student, submission, unpack_to, finder.registry)
            except BadHandIn as problem:
                student.problem = printable(str(problem))
    return sorted(handed_in + absent, key=lambda each: each.name.casefold())


def _with_roster(
    submissions: list[Submission], roster: Roster, warn: Callable[[str], None]
) -> tuple[list[Student], list[Student]]:
    """A student for each submission, and those of the roster who have none."""
    fitting = [roster.fitting(each.name, each.id) for each in submissions]
    claims = Counter(map(tuple, fitting))
    handed_in = []
    for submission, people in zip(submissions, fitting, strict=True):
        student = Student(name=submission.name, id=submission.id)
        if len(people) == 1 and claims[tuple(people)] == 1:
            student = _student(people[0])
        elif roster.people:
            student.notes.append("This hand-in fits no single row of the roster.")
            warn(f"the hand-in of {student.name} fits no single row of the roster.")
        student.late = submission.late
        student.notes += submission.notes
        handed_in.append(student)
    # Where two namesakes made two hand-ins, each has a row, though we cannot say which.
    present = {person for people in claims if claims[people] >= len(people) for person in people}
    unsure = {person for people in claims for person in people}
    absent = [
        _student(person, _UNSURE if person in unsure else "Nothing was handed in.")
        for person in roster.people
        if person not in present
    ]
    return handed_in, absent


def _student(person: Person, problem: str = "") -> Student:
    return Student(name=person.name, id=person.id, email=person.email, problem=problem)


def _name_apart(students: list[Student]) -> None:
    uses = Counter(student.name.casefold() for student in students)
    taken: set[str] = set()
    for student in students:
        name = printable(student.name)
        if uses[student.name.casefold()] > 1 and student.id:
            name += f" ({printable(student.id)})"
        student.name, number = name, 1
        while _folder_name(student.name).casefold() in taken:
            number += 1
            student.name = f"{name} ({number})"
        student.folder_name = _folder_name(student.name)
        taken.add(student.folder_name.casefold())


def _folder_name(name: str) -> str:
    """One that every system allows, so that the teacher can copy the feedback anywhere."""
    name = re.sub(r'[<>:"/\\|?*]|^[. -]|[. ]$', "_", unicodedata.normalize("NFC", name))
    return name.encode()[-_LONGEST_FOLDER_NAME:].decode(errors="ignore") or "_"


def _agent(
    student: Student, submission: Submission, unpack_to: Path, registry: Registry
) -> AgentSpec:
    if (agent := submission.agent) is None:
        folder = unpack_to / student.folder_name
        write_files(read_files(submission.members), folder)
        agent = AgentSpec.parse(folder, registry, name=student.name, main=submission.main)
    if agent.problem:
        raise BadHandIn(f"There is nothing to run: {agent.problem}")
    return agent
