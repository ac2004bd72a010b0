"""Works out whether a path is one student's work or a class's, and unpacks each submission."""

import os
import zipfile
from collections.abc import Callable, Collection, Container, Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from caverna.agents.class_folder import ClassFolder, sort_folder
from caverna.agents.files import digest_files
from caverna.agents.folders import PROJECT_FILES, contents, named_after
from caverna.agents.packing import brought_by
from caverna.agents.spec import AgentSpec
from caverna.plugin.registry import Registry
from caverna.submissions.archive_entries import (
    ZIP_ERRORS,
    Member,
    below,
    by_top,
    composed,
    disk_members,
    ends_with,
    listing,
    members_of_zipped,
    zip_members,
)
from caverna.submissions.downloads import (
    NO_SUBMISSION,
    Packed,
    by_student,
    is_download,
    is_unknown_download,
    latest_files,
    stem,
)
from caverna.submissions.roster import Roster
from caverna.submissions.submission import Submission
from caverna.submissions.unpacking import (
    BadSubmission,
    is_archived_work,
    name_on_disk,
    read_files,
    write_files,
)
from caverna.support.errors import InputError, listed, printable, warn

_MAX_WRAPPED_BYTES = 500_000_000
_Entries = dict[str, list[Member]]


def find_submissions(
    wanted: str,
    unpack_to: Path,
    *,
    registry: Registry,
    roster: Roster | None = None,
    student: str | None = None,
    private: Iterable[Path] = (),
    expected: Collection[str] = (),
) -> list[Submission]:
    """The submissions in a download, folder, zip or file, each copied to a folder in `unpack_to`.

    With `student`, all of it is that student's work. The `private` files are part of no
    submission. `expected` names the files that students were asked for. Nobody's code runs here.
    """
    real_paths = set(map(os.path.realpath, private))
    finder = Finder(registry=registry, roster=roster, private=real_paths, expected=expected)
    return finder.find(wanted, unpack_to, student)


@dataclass(frozen=True, kw_only=True)
class Finder:
    registry: Registry
    roster: Roster | None = None
    warn: Callable[[str], None] = warn
    private: Container[str] = ()
    expected: Collection[str] = ()
    for_tournament: bool = False
    """If so, Python on the disk plays where it lies, and a folder with no code gets no entry."""

    def find(self, wanted: str, unpack_to: Path, student: str | None = None) -> list[Submission]:
        with ExitStack() as resources:
            found = self._packed(wanted, student, resources)
            for packed in found:
                packed.submission.name = student or packed.submission.name
                if not packed.submission.main:
                    packed.members = latest_files(packed, self.expected)
                if not packed.submission.source:
                    _unpack(packed, unpack_to)
        return [packed.submission for packed in found]

    def _packed(self, wanted: str, student: str | None, resources: ExitStack) -> list[Packed]:
        if wanted.lower().endswith(".zip") and not os.path.isdir(wanted):
            if student and os.path.isfile(wanted):
                return [Packed(Submission(name=student), disk_members([Path(wanted)], ()))]
            return self._in_zip(Path(wanted), resources)
        agent = AgentSpec.parse(wanted, self.registry)
        if agent.path is None:
            return [Packed(Submission(name=agent.name, source=wanted))]
        if not os.path.isdir(agent.path):
            members = disk_members([agent.path, *brought_by(agent.path)], self.private)
            beside = [path.name for path in contents(agent.path.parent)]
            return [_lone_file(composed(agent.path.name), members, beside)]
        members = disk_members(listing(agent.path), self.private, follow_links=not student)
        if student:
            return [Packed(Submission(name=student), members)]
        if len(by_top(members)) == 1 and is_download(below(members)):
            members = below(members)
        return self._sort(members, agent.name, wanted, agent.path)

    def _in_zip(self, path: Path, resources: ExitStack) -> list[Packed]:
        try:
            everything = zip_members(resources.enter_context(zipfile.ZipFile(path)))
        except ZIP_ERRORS as error:
            cause = getattr(error, "strerror", None) or "it is damaged, or is not a zip"
            raise InputError(f"cannot be read: {cause}.", str(path)) from None
        members, name = [], path.stem
        for member in everything:
            if member.parts[0] in ("", ".."):
                self.warn(f"{path}: {'/'.join(member.parts)} points outside, and is left out.")
            else:
                members.append(member)
        # A zip of a folder has that folder at its top.
        while len(by_top(members)) == 1 and below(members) and not is_download(members):
            members, name = below(members), members[0].parts[0]
        return self._sort(members, name, str(path), None)

    def _sort(
        self, members: list[Member], name: str, source: str, on_disk: Path | None
    ) -> list[Packed]:
        members = _unwrapped(members)
        if is_download(members):
            return by_student(members)
        entries, in_place = by_top(members), self.for_tournament and on_disk is not None
        with ExitStack() as stack:
            folder = on_disk or Path(stack.enter_context(TemporaryDirectory()))
            unreadable = set() if on_disk else _outline(entries, folder)
            spelt = {composed(path.name): path for path in listing(folder)}
            paths = {top: spelt.get(top, folder / name_on_disk(top)) for top in entries}
            found = sort_folder(folder, list(paths.values()))
            # A tournament's agent may keep any archive in its folder, such as a backup.
            if not (found.agents == [folder] and in_place):
                certain = {paths[top] for top in self._certain(entries) | unreadable}
                found = sort_folder(folder, list(paths.values()), certain)
            if found.agents != [folder]:
                return self._plain_class(entries, paths, found, source, in_place=in_place)
        return [Packed(Submission(name=name, source=source if in_place else ""), members)]

    def _certain(self, entries: _Entries) -> set[str]:
        """The entries that are a student's own, whatever the Python beside them says."""
        python = [top for top in entries if ends_with((top,), ".py")]
        certain = set()
        for top, (first, *_) in entries.items():
            if first.is_top_file and is_archived_work(first):
                certain.add(top)
            elif self.roster and self.roster.owners(Submission(name=_name_of(first))):
                is_data = top not in python and any(named_after(top, stem(p)) for p in python)
                certain.update([] if is_data else [top])
        return certain

    def _plain_class(
        self,
        entries: _Entries,
        paths: dict[str, Path],
        found: ClassFolder,
        source: str,
        *,
        in_place: bool,
    ) -> list[Packed]:
        """Each agent is a submission. So is what belongs to none, if it may be somebody's work."""
        agents, beside = set(found.agents), list(paths.values())
        own = [top for top in entries if paths[top] in agents]
        if own and is_unknown_download(own):
            raise InputError(
                f"this looks like a download whose layout Caverna does not know: {listed(own, 3)}. "
                "Put each student's files in a folder named after that student, under the names "
                "that the student gave them. For one student's work, add --student NAME.",
                source,
            )
        brought = {
            top: {paths[top], *brought_by(paths[top], agents, beside)}
            for top in own
            if ends_with((top,), ".py") and entries[top][0].is_top_file
        }
        used = agents.union(*brought.values())
        spare = [top for top in entries if paths[top] not in used]
        others = [top for top in spare if self._may_be_work(entries[top], own)]
        spare = [top for top in spare if top not in others]
        for warning in found.warnings(paths[top] for top in spare):
            self.warn(f"{source}: {warning}")

        def packed(top: str) -> Packed:
            first = entries[top][0]
            whose = Submission(name=_name_of(first), entry=top)
            has_python = any(ends_with(each.parts, ".py") for each in entries[top])
            if in_place and has_python:
                whose.source = str(paths[top])
            elif top in brought:
                tops = (each for each in entries if paths[each] in brought[top])
                return _lone_file(top, [m for each in tops for m in entries[each]], spare)
            return Packed(whose, entries[top] if first.is_top_file else below(entries[top]))

        return list(map(packed, own + others))

    def _may_be_work(self, members: list[Member], own: list[str]) -> bool:
        """Whether an entry with no Python in sight may be a submission all the same."""
        top = members[0].parts[0]
        if any(map(is_archived_work, members)):
            return True
        if self.for_tournament or NO_SUBMISSION.fullmatch(top) or top in PROJECT_FILES:
            return False
        if any(stem(top).casefold() == stem(each).casefold() for each in own):
            return False
        if any(ends_with(each.parts, ".ipynb") for each in members):
            return True
        # What lies beside a single Python file is more likely its author's report.
        return not self.roster and (len(own) != 1 or not ends_with((own[0],), ".py"))


def _name_of(member: Member) -> str:
    """The student's name, from the first member of an entry of a plain folder."""
    top = member.parts[0]
    return stem(top) if member.is_top_file else top


def _lone_file(main: str, members: list[Member], beside: Iterable[str]) -> Packed:
    left = sorted(set(beside) - by_top(members).keys())
    whose = Submission(name=stem(main), entry=main, main=name_on_disk(main), left_behind=left)
    return Packed(whose, members)


def _outline(entries: _Entries, folder: Path) -> set[str]:
    """Writes a zip's Python, so that it can be sorted as a folder is. Returns what failed."""
    failed = set()
    for top, inside in entries.items():
        try:
            write_files(read_files(each for each in inside if ends_with(each.parts, ".py")), folder)
        except BadSubmission:
            failed.add(top)
    return failed


def _unpack(packed: Packed, unpack_to: Path) -> None:
    submission, files = packed.submission, {}
    unpack_to.mkdir(parents=True, exist_ok=True)
    submission.source = mkdtemp(prefix="", dir=unpack_to)
    try:
        files = read_files(packed.members)
        submission.notes += write_files(files, Path(submission.source))
    except BadSubmission as problem:
        submission.problem = printable(str(problem))
    submission.digest = digest_files({"/".join(parts): data for parts, data in files.items()})


def _unwrapped(members: list[Member]) -> list[Member]:
    """The files of a download whose zip lies alone in a folder or another zip."""
    match members:
        case [only] if only.read and only.size <= _MAX_WRAPPED_BYTES and not is_download(members):
            with suppress(*ZIP_ERRORS):
                if is_download(inside := members_of_zipped(only.read())):
                    return inside
    return members
