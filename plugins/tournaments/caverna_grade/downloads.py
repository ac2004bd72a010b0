"""Sorts a download's files by student, by the names that Moodle and Canvas give them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from caverna import AgentSpec
from caverna_grade.archive_entries import Member, Parts, by_top, ends_with

# "Ann Lee_71_assignsubmission_file/agent.py", or with "_agent.py" in place of the folder.
_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?:file|[a-z]+)(?:_(?P<file>.*))?"
)
# "leeann_LATE_71_9004_agent-1.py". Under anonymous marking it is "anon_x7Qp2_9004_agent.py".
_CANVAS = re.compile(
    r"""(?P<late_anon>LATE_(?=anon_))?
    (?P<name>.+?(?:_\d\d?(?=_\d+_\d{3,}_))?)  # the name may be team_1
    (?P<late>_LATE|_late)?
    _(?P<id>\d+|(?<=anon_)[A-Za-z0-9]{5})
    _(?:(?P<upload>\d+)_(?P<file>.+)|(?:text|link)\.html)""",
    re.VERBOSE,
)
# Canvas calls a file that is uploaded again "agent-1.py", and browsers call it "agent (1).py".
_COPY = re.compile(r"(?P<stem>.+?)(?:-(\d{1,2})| ?\((\d{1,2})\))?(?P<ending>\.\w+)")
_NO_HAND_IN = re.compile(r"readme(\.\w+)?|index\.html|.*\.(csv|xlsx|toml)", re.IGNORECASE)


@dataclass(kw_only=True)
class Submission:
    name: str
    id: str = ""
    late: bool = False
    members: list[Member] = field(default_factory=list)
    """With paths from the student's own folder."""
    main: str = ""
    """The file to run, where the hand-in is a lone file and the other members only serve it."""
    agent: AgentSpec | None = None
    """In place of `members`, for a registered agent or a program."""
    uploads: dict[Parts, int] = field(default_factory=dict)
    """Canvas's number for each file, which grows with time."""
    notes: list[str] = field(default_factory=list)


def is_download(members: Sequence[Member]) -> bool:
    """Whether a platform named these files. One `ann_2024_01_final.py` does not make it Canvas."""
    names = [name for name in by_top(members) if not _NO_HAND_IN.fullmatch(name)]
    from_canvas = {each.parts[0] for each in members if _canvas_name(each)}
    return any(map(_MOODLE.fullmatch, names)) or 2 * len(from_canvas) >= max(len(names), 1)


def by_student(members: Iterable[Member], *, is_download: bool) -> list[Submission]:
    """Any other name is the student's own, as in `ann.py`, `ann.zip` or the folder `ann`."""
    students: dict[tuple[str, str], Submission] = {}
    for member in members:
        top, is_file = member.parts[0], _is_top_file(member)
        if is_download and (found := _MOODLE.fullmatch(top) or _canvas_name(member)):
            fields = found.groupdict("")
        elif is_file and _NO_HAND_IN.fullmatch(top):
            continue
        else:
            fields = {"name": stem(top) if is_file else top}
        name, number = fields["name"], fields.get("id", "")
        student = students.setdefault((name, number), Submission(name=name, id=number))
        student.late |= bool(fields.get("late") or fields.get("late_anon"))
        if parts := (fields.get("file") or top,) if is_file else member.parts[1:]:
            _add(student, replace(member, parts=parts), int(fields.get("upload") or 0))
    return list(map(latest_only, students.values()))


def latest_only(student: Submission) -> Submission:
    """Of the copies of one file, the last gets the name by which the code knows it."""
    copies: dict[str, list[tuple[int, int, Member]]] = {}
    kept = []
    for member in student.members:
        if _is_top_file(member) and (copy := _COPY.fullmatch(member.parts[0])):
            age = student.uploads.get(member.parts, 0), int(copy[2] or copy[3] or 0)
            copies.setdefault(copy["stem"] + copy["ending"], []).append((*age, member))
        else:
            kept.append(member)
    for name, versions in copies.items():
        latest = max(versions, key=lambda version: version[:2])[2]
        if ends_with((name,), ".py", ".zip"):
            kept.append(replace(latest, parts=(name,)))
            if len(versions) > 1:
                student.notes.append(f"Of {len(versions)} versions, {latest.parts[0]} was marked.")
        elif student.uploads and latest.parts != (name,):
            # Data may really be called level-1.json, so it is there under both names.
            kept += [member for _, _, member in versions if member.parts != (name,)]
            kept.append(replace(latest, parts=(name,), size=0))
        else:
            kept += [member for _, _, member in versions]
    student.members = kept
    return student


def stem(file_name: str) -> str:
    return re.sub(r"(\.tar)?\.[^.]*$", "", file_name)


def _add(student: Submission, member: Member, upload: int) -> None:
    """Of two uploads with the very same name, the later one stays."""
    if upload < student.uploads.get(member.parts, 0):
        return
    if upload:
        student.members = [each for each in student.members if each.parts != member.parts]
        student.uploads[member.parts] = upload
    student.members.append(member)


def _canvas_name(member: Member) -> re.Match[str] | None:
    return _CANVAS.fullmatch(member.parts[0]) if _is_top_file(member) else None


def _is_top_file(member: Member) -> bool:
    return len(member.parts) == 1 and member.read is not None
