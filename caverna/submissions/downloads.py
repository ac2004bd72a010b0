"""Sorts a download's files by student, by the names that Moodle and Canvas give them."""

import re
from collections.abc import Collection, Container, Iterable, Sequence
from dataclasses import dataclass, field, replace

from caverna.submissions.archive_entries import Member, Parts, by_top, ends_with
from caverna.submissions.submission import Submission

# "Ann Lee_71_assignsubmission_file/agent.py", or with "_agent.py" in place of the folder.
_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?:file|[a-z]+)(?:_(?P<file>.*))?"
)
# "leeann_LATE_71_9004_agent-1.py". Under anonymous marking it is "anon_x7Qp2_9004_agent.py".
_CANVAS = re.compile(
    r"""(?P<late_anon>LATE_(?=anon_))?
    (?P<name>.+?(?:_\d\d?(?=(?:_LATE)?_\d+_\d{3,}_))?)  # the name may be team_1
    (?P<late>_LATE|_late)?
    _(?P<id>\d+|(?<=anon_)[A-Za-z0-9]{5})
    _(?:(?P<upload>\d+)_(?P<file>.+)|(?:text|link)\.html)""",
    re.VERBOSE,
)
# A file that is uploaded again becomes "agent-1.py" in Canvas, which puts a UUID in place of 8 and
# over. Browsers make it "agent (1).py". The suffix stands before all of an ending like ".tar.gz".
_COPY = re.compile(
    r"""(?P<stem>.*\S)
    (?: -(?P<canvas>\d{1,2})
      | -[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}
      | \ ?\((?P<browser>\d{1,2})\) )
    (?P<ending>(?:\.[A-Za-z0-9]*)*)""",
    re.VERBOSE,
)
_FIRST_UUID = 8
# Other platforms put the time, or two numbers, in each file's name.
_STAMP = re.compile(r"\d{4}(\D\d\d){3}\D?\d\d|\d{4},? \d\d?\D?\d\d ?[AP]M|^\d+-\d+ - ")

NO_SUBMISSION = re.compile(r"readme(\.\w+)?|index\.html|.*\.(csv|xlsx|toml)", re.IGNORECASE)
"""What a teacher or a platform leaves beside the submissions."""


@dataclass
class Packed:
    """A submission whose files are not yet unpacked."""

    submission: Submission
    members: list[Member] = field(default_factory=list)
    """With paths from the student's own folder."""
    uploads: dict[Parts, int] = field(default_factory=dict)
    """Canvas's number for each file, which grows with time."""


def is_download(members: Sequence[Member]) -> bool:
    """Whether a platform named these files. One `ann_2024_01_final.py` does not make it Canvas."""
    names = [name for name in by_top(members) if not NO_SUBMISSION.fullmatch(name)]
    from_canvas = {each.parts[0] for each in members if _canvas_name(each)}
    if "agent.py" in names and not any(name.endswith((".py", ".zip")) for name in from_canvas):
        from_canvas = set()  # they are that agent's data, such as run_1_5000_weights.pt
    return any(map(_MOODLE.fullmatch, names)) or 2 * len(from_canvas) >= max(len(names), 1)


def is_unknown_download(entries: Collection[str]) -> bool:
    """Whether these names, each of which would be a student, seem to come from some platform."""
    if 2 * sum(bool(_STAMP.search(name)) for name in entries) > len(entries):
        return True
    # As in ann_agent.py and ann_helper.py, beside bo_agent.py and bo_helper.py.
    prefixes = (name.removesuffix("agent.py") for name in entries if name[1:].endswith("agent.py"))
    split = [prefix for prefix in prefixes if sum(n.startswith(prefix) for n in entries) > 1]
    return len(split) > 1


def by_student(members: Iterable[Member]) -> list[Packed]:
    """What the teacher has added to the download, such as `ann.py`, goes by its own name."""
    found: dict[tuple[str, str], Packed] = {}
    for member in members:
        top, is_file = member.parts[0], member.is_top_file
        if named := _MOODLE.fullmatch(top) or _canvas_name(member):
            fields = named.groupdict("")
            platform = "moodle" if named.re is _MOODLE else "canvas"
            whose = Submission(name=fields["name"], platform=platform, id=fields["id"])
        elif is_file and NO_SUBMISSION.fullmatch(top):
            continue
        else:
            fields, whose = {}, Submission(name=stem(top) if is_file else top)
        # A student whose name changed between two uploads is still one student in Canvas.
        name = "" if whose.platform == "canvas" else whose.name
        packed = found.setdefault((name, whose.id), Packed(whose))
        packed.submission.late |= bool(fields.get("late") or fields.get("late_anon"))
        if parts := (fields.get("file") or top,) if is_file else member.parts[1:]:
            _add(packed, replace(member, parts=parts), int(fields.get("upload") or 0))
    return list(found.values())


def latest_files(packed: Packed, expected: Container[str]) -> list[Member]:
    """The members, where the last copy of a file has the name by which the code knows it.

    A name in `expected`, such as task-1.py, is never taken for a copy's.
    """
    kept = [member for member in packed.members if not member.is_top_file]
    versions: dict[str, list[tuple[int, list[int], Member]]] = {}
    for member in (each for each in packed.members if each.is_top_file):
        names, copies = _earlier_names(member.parts[0], expected)
        if ends_with(member.parts, ".py", ".zip"):
            names = names[-1:]
        elif not packed.uploads:
            names = names[:1]
        # Data from Canvas stays under each of its names, as it may really be called level-1.json.
        for name in names:
            age = packed.uploads.get(member.parts, 0), copies
            versions.setdefault(name, []).append((*age, member))
    counted: set[Parts] = set()  # towards the limit on size, once for each file
    for name, candidates in versions.items():
        latest = max(candidates, key=lambda each: each[:2])[2]
        kept.append(
            replace(latest, parts=(name,), size=latest.size * (latest.parts not in counted))
        )
        counted.add(latest.parts)
        if len(candidates) > 1 and ends_with((name,), ".py", ".zip"):
            note = f"Of {len(candidates)} versions, {latest.parts[0]} was marked."
            packed.submission.notes.append(note)
    return kept


def stem(file_name: str) -> str:
    return re.sub(r"(\.tar)?\.[^.]*$", "", file_name)


def _earlier_names(name: str, expected: Container[str]) -> tuple[list[str], list[int]]:
    """The name as it loses one copy's suffix after another, and the numbers in those suffixes."""
    names, numbers = [name], list[int]()
    while names[-1] not in expected and (copy := _COPY.fullmatch(names[-1])):
        names.append(copy["stem"] + copy["ending"])
        numbers.insert(0, int(copy["canvas"] or copy["browser"] or _FIRST_UUID))
    return names, numbers


def _add(packed: Packed, member: Member, upload: int) -> None:
    """Of two uploads with the very same name, the later one stays."""
    if upload < packed.uploads.get(member.parts, 0):
        return
    if upload:
        packed.members = [each for each in packed.members if each.parts != member.parts]
        packed.uploads[member.parts] = upload
    packed.members.append(member)


def _canvas_name(member: Member) -> re.Match[str] | None:
    return _CANVAS.fullmatch(member.parts[0]) if member.is_top_file else None
