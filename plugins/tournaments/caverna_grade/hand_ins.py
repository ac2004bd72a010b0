"""Works out what HAND_INS is: one agent, or a class in a folder or a zip."""

import os
import zipfile
from collections.abc import Callable, Container
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from caverna import AgentSpec, InputError, Registry
from caverna_grade.archive_entries import (
    ZIP_ERRORS,
    Member,
    below,
    by_top,
    disk_members,
    ends_with,
    members_of_zipped,
    zip_members,
)
from caverna_grade.downloads import Submission, by_student, is_download, latest_only, stem
from caverna_grade.lone_files import named_by, owner, python_in
from caverna_grade.roster import Roster
from caverna_grade.unpacking import BadHandIn, is_archived_work, write_files

_MAX_WRAPPED_BYTES = 500_000_000


@dataclass(frozen=True, kw_only=True)
class Finder:
    registry: Registry
    roster: Roster
    warn: Callable[[str], None]
    private: Container[str] = ()
    """The real paths of the teacher's files, which are part of no hand-in."""
    expects_one: bool = False
    """Whether a student seems to be running this, so that in doubt there is one agent."""

    def find(self, hand_ins: str, resources: ExitStack) -> list[Submission]:
        """Their members can be read until `resources` is closed."""
        if hand_ins.lower().endswith(".zip") and not os.path.isdir(hand_ins):
            return self._in_zip(Path(hand_ins), resources)
        agent = AgentSpec.parse(hand_ins, self.registry)
        if agent.path is None:
            return [Submission(name=agent.name, agent=agent)]
        if not os.path.isdir(agent.path):
            return [self._lone_file(agent.path, agent.name)]
        members = disk_members(_listing(agent.path), self.private)
        if len(by_top(members)) == 1 and is_download(below(members)):
            members = below(members)
        return self._sort(members, agent.name)

    def _lone_file(self, path: Path, name: str) -> Submission:
        def members_of(name: str) -> list[Member]:
            return disk_members([path.with_name(name)], self.private)

        extras = named_by(path.name, (each.name for each in _listing(path.parent)), members_of)
        members = [member for each in (path.name, *extras) for member in members_of(each)]
        return Submission(name=name, members=members, main=members[0].parts[0] if members else "")

    def _in_zip(self, path: Path, resources: ExitStack) -> list[Submission]:
        try:
            listed = zip_members(resources.enter_context(zipfile.ZipFile(path)))
        except ZIP_ERRORS as error:
            cause = getattr(error, "strerror", None) or "it is damaged, or is not a zip"
            raise InputError(f"cannot be read: {cause}.", str(path)) from None
        members, name = [], path.stem
        for member in listed:
            if member.parts[0] in ("", ".."):
                self.warn(f"{path}: {'/'.join(member.parts)} points outside, and is left out.")
            else:
                members.append(member)
        # A zip of a folder has that folder at its top.
        while len(by_top(members)) == 1 and below(members) and not is_download(members):
            members, name = below(members), members[0].parts[0]
        return self._sort(members, name)

    def _sort(self, members: list[Member], name: str) -> list[Submission]:
        members = _unwrapped(members)
        if is_download(members):
            return by_student(members, is_download=True)
        entries = by_top(members)
        agents, is_one = self._read_python(entries)
        archives = {top for top, inside in entries.items() if is_archived_work(inside[0])}
        listed = {top for top in entries if self.roster.fitting(stem(top))}
        backups = 1 if self.expects_one else 0
        if is_one and not listed and len(archives) <= backups:
            return [latest_only(Submission(name=name, members=members))]
        return self._plain_class(entries, agents | archives | listed)

    def _read_python(self, entries: dict[str, list[Member]]) -> tuple[set[str], bool]:
        """The entries that a tournament would enter, and whether all may be one agent.

        It is shown a copy of the Python alone, so that a zip is judged as a folder is.
        """
        with TemporaryDirectory() as scratch:
            folder = Path(scratch)
            for inside in entries.values():
                with suppress(BadHandIn):
                    write_files(python_in(inside), folder)
            try:
                paths = [each.path for each in AgentSpec.parse_all(folder, self.registry)]
            except InputError:
                return set(), self.expects_one and len(entries) == 1
            if paths == [folder]:
                return entries.keys() & {"agent.py", "main.py"}, True
            agents = {path.name for path in paths if path}
            # Beside the agent there may be scripts and tests, but no folder with another agent.
            folders = {name for name in agents - {"tests"} if os.path.isdir(folder / name)}
            alone = not folders or len(agents - {"tests"}) == 1
            has_main = not AgentSpec.parse(folder, self.registry).problem
            return agents, self.expects_one and alone and has_main

    def _plain_class(self, entries: dict[str, list[Member]], own: set[str]) -> list[Submission]:
        """Each entry is a student's, unless it is not in `own` and a lone file uses it."""
        mains = {stem(top): top for top in sorted(own) if ends_with((top,), ".py")}
        students = set(map(stem, own))
        owners = {top: owner(top, students) for top in entries.keys() - own}
        extras = {}
        for name, main in mains.items():
            allowed = (top for top, whose in owners.items() if whose in ("", name))
            extras[name] = named_by(main, allowed, entries.__getitem__)
        used = {top for tops in extras.values() for top in tops}
        if shared := sorted(top for top in used if not owners[top]):
            self.warn(f"no hand-ins, but given to each file that uses them: {', '.join(shared)}.")
        members = (member for top in entries if top not in used for member in entries[top])
        submissions = by_student(members, is_download=False)
        for each in submissions:
            if each.name in mains and len(each.members) == 1:
                each.main = each.members[0].parts[0]
            each.members += [m for top in extras.get(each.name, ()) for m in entries[top]]
        return submissions


def _unwrapped(members: list[Member]) -> list[Member]:
    """The files of a download whose zip lies alone in a folder or another zip."""
    match members:
        case [only] if only.read and only.size <= _MAX_WRAPPED_BYTES and not is_download(members):
            with suppress(*ZIP_ERRORS):
                if is_download(inside := members_of_zipped(only.read())):
                    return inside
    return members


def _listing(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}.", str(folder)) from None
