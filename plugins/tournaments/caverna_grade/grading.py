"""The whole job, in order: read, unpack, play one tournament a task, mark, write."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from caverna import (
    AgentSpec,
    CavernaError,
    Executor,
    InputError,
    Registry,
    Results,
    SandboxSpec,
    Tournament,
    derive_seed,
    open_results,
    play_tournaments,
    printable,
)
from caverna_grade.archive_entries import OUT_MARKER
from caverna_grade.assignment import Assignment, Task, placed, read_assignment
from caverna_grade.feedback import write_feedback
from caverna_grade.hand_ins import Finder
from caverna_grade.marking import Mark, Marker, TaskMark
from caverna_grade.outputs import write_marks
from caverna_grade.roster import Roster, read_roster
from caverna_grade.students import Student, find_students

_WRITTEN = ("unpacked", "matches", "students", "marks.csv", "marks.json", "results.json")


def grade(
    file: Path,
    hand_ins: str,
    *,
    out: Path,
    roster: Path | None,
    opponents: Sequence[str],
    sandbox: SandboxSpec | None,
    executor: Executor,
    registry: Registry,
) -> list[Mark]:
    rivals = [spec for text in opponents for spec in AgentSpec.parse_all(text, registry)]
    assignment = read_assignment(file, registry, opponents=rivals)
    private = _teachers_files(assignment, file, roster) + [out / name for name in _WRITTEN]
    finder = Finder(
        registry=registry,
        roster=Roster(read_roster(roster) if roster else []),
        warn=_warn,
        private=set(map(os.path.realpath, private)),
        expects_one=bool(assignment.absent),
    )
    with _claimed(out, hand_ins), ExitStack() as resources:
        students = find_students(hand_ins, finder, unpack_to=out / "unpacked")
        _allow_absent_tasks(assignment, students)
        if sandbox:
            sandbox = sandbox.hiding([*private, out, *filter(os.path.exists, [Path(hand_ins)])])
        entered = [student for student in students if student.agent]
        played = assignment.tasks if entered else ()
        tournaments = {
            _folder(task, sandbox, out): _tournament(task, entered, sandbox, registry)
            for task in played
        }
        for warning in dict.fromkeys(w for each in tournaments.values() for w in each.warnings):
            _warn(warning)
        play_tournaments(tournaments, executor)

        earned: dict[str, list[TaskMark]] = {}
        for task, (folder, tournament) in zip(played, tournaments.items(), strict=True):
            results = resources.enter_context(open_results(folder))
            for student, mark in zip(entered, _mark(task, tournament, results), strict=True):
                earned.setdefault(student.name, []).append(mark)
        nothing = [TaskMark(task=task) for task in assignment.tasks]
        marks = [Mark(student=each, tasks=earned.get(each.name, nothing)) for each in students]
        write_marks(marks, out)
        write_feedback(marks, assignment, out, registry)
    return marks


def _teachers_files(assignment: Assignment, file: Path, roster: Path | None) -> list[Path]:
    maps = [each.path for task in assignment.tasks for each in task.rules["maps"]]
    # The level micro#3.sok is in the file micro.sok.
    maps += [each.with_stem(each.stem.rpartition("#")[0]) for each in maps if "#" in each.stem[1:]]
    return [file, *maps, *filter(None, [roster])]


def _allow_absent_tasks(assignment: Assignment, students: list[Student]) -> None:
    """A student has no hidden maps. A teacher who lacks them has made a mistake."""
    for name, error in assignment.absent.items():
        if len(students) > 1:
            advice = "A class needs the hidden tasks. To mark one agent, name its main file."
            raise CavernaError(f"{error} {advice}")
        _warn(f"the hidden task '{name}' is left out, as its files are not here.")


def _tournament(
    task: Task, students: list[Student], sandbox: SandboxSpec | None, registry: Registry
) -> Tournament:
    agents = [agent for agent in (*(each.agent for each in students), task.reference) if agent]
    with placed(task.table, "name"):
        return Tournament(agents=agents, sandbox=sandbox, registry=registry, **task.rules)


def _folder(task: Task, sandbox: SandboxSpec | None, out: Path) -> Path:
    """It changes with the task's rules, since a tournament keeps to those that it began with."""
    words = "-".join(re.findall(r"\w+", task.name.lower()))
    digest = derive_seed(task.name, task.fingerprint, sandbox.name if sandbox else "")
    return out / "matches" / f"{words[:40]}-{digest % 16**8:08x}"


def _mark(task: Task, tournament: Tournament, results: Results) -> list[TaskMark]:
    """One for each student, in the order in which they were entered."""
    entries = {entry.name: entry for entry in results.agents}
    matches = [list(results.matches_of(entries[name])) for name in tournament.agent_names]
    reference = matches.pop() if task.reference else []
    if unwon := sorted({row.map for row in reference if row.outcome != "won"}):
        _warn(f"{task.name}: any win passes where the reference failed: {', '.join(unwon)}.")
    return list(map(Marker(task, results, reference).mark, matches))


@contextmanager
def _claimed(out: Path, hand_ins: str) -> Iterator[None]:
    """Makes sure that what is replaced in `out` is our own, and that nobody else is using it."""
    import fcntl  # not on Windows, where this module is still imported

    if not os.path.exists(out / OUT_MARKER):
        for path in filter(os.path.lexists, map(out.joinpath, _WRITTEN)):
            raise InputError("grading would replace this. Use another --out.", str(path))
    real = Path(os.path.realpath(hand_ins))
    if os.path.exists(real) and any(real.is_relative_to((out / n).resolve()) for n in _WRITTEN):
        raise InputError("grading would replace this. Use another --out.", hand_ins)
    try:
        out.mkdir(parents=True, exist_ok=True)
        lock = (out / OUT_MARKER).open("w")
    except OSError as error:
        raise InputError(f"cannot be used as a folder: {error.strerror}.", str(out)) from None
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError("another `caverna grade` is running in it.", str(out)) from None
        yield


def _warn(message: str) -> None:
    click.echo(f"warning: {printable(message)}", err=True)
