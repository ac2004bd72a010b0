"""Reads one student's files within limits, unpacks their zips, and writes them to a folder."""

import errno
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from caverna.submissions.archive_entries import (
    MAX_FOLDER_DEPTH,
    ZIP_ERRORS,
    Member,
    Parts,
    ends_with,
    members_of_zipped,
)
from caverna.support.file_names import allowed_name
from caverna.support.textfile import long_path

MAX_MEGABYTES = 100
MAX_FILES = 2000
MAX_ZIP_DEPTH = 3

_OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".tar.gz", ".tgz")
_NOT_THE_STUDENTS_FAULT = (errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.EROFS)


class BadSubmission(Exception):
    """Why one student's files cannot be used, in words for that student."""


def read_files(members: Iterable[Member]) -> dict[Parts, bytes]:
    """Zips are unpacked until Python turns up, so that a `model.zip` beside it stays whole."""
    reader = _Reader()
    reader.add(members)
    opened: set[Parts] = set()
    for depth in range(MAX_ZIP_DEPTH + 1):
        zips = [parts for parts in reader.files if ends_with(parts, ".zip") and parts not in opened]
        if not zips or any(ends_with(parts, ".py") for parts in reader.files):
            break
        if depth == MAX_ZIP_DEPTH:
            raise BadSubmission(f"It has zips inside zips, more than {MAX_ZIP_DEPTH} deep.")
        opened.update(parts for parts in zips if not reader.unpack(parts))
    if not any(ends_with(parts, ".py") for parts in reader.files):
        for parts in (each for each in reader.files if ends_with(each, *_OTHER_ARCHIVES)):
            raise BadSubmission(f"{parts[-1]} cannot be unpacked. Hand in a zip.")
    return reader.files


def write_files(files: dict[Parts, bytes], folder: Path) -> list[str]:
    """Returns a note on each file that this system cannot store under its own name."""
    folder.mkdir(parents=True, exist_ok=True)
    notes = []
    # Where Agent.py and agent.py are one file, the name in lower case comes first and stays.
    for parts in sorted(files, reverse=True):
        stored, name = tuple(map(name_on_disk, parts)), "/".join(parts)[:200]
        path = folder.joinpath(*stored)
        if os.path.isfile(path):
            notes.append(f"{name} is left out, as this system takes it for another of the files.")
            continue
        if stored != parts:
            notes.append(f"{name} is renamed to {'/'.join(stored)}, as Windows forbids its name.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(files[parts])
        except OSError as error:
            if error.errno in _NOT_THE_STUDENTS_FAULT:
                raise
            if long_path(path) == path:
                raise BadSubmission(f"{name} cannot be unpacked: {error.strerror}.") from None
            notes.append(f"{name} is left out, as its path is too long for Windows.")
    return notes


def name_on_disk(name: str) -> str:
    """Other systems keep the name, since the code may need it: `import aux` works there."""
    return allowed_name(name) if os.name == "nt" else name


def is_archived_work(member: Member) -> bool:
    """Whether it is an archive that may hold code. A zip of a model's weights is not."""
    if member.read is None or not ends_with(member.parts, ".zip"):
        return ends_with(member.parts, *_OTHER_ARCHIVES)
    with suppress(*ZIP_ERRORS):
        too_large = member.size > MAX_MEGABYTES * 1_000_000
        return too_large or _holds_code(members_of_zipped(member.read()))
    return True


def _holds_code(members: Iterable[Member]) -> bool:
    return any(ends_with(each.parts, ".py", ".ipynb", ".zip") for each in members)


class _Reader:
    def __init__(self) -> None:
        self.files: dict[Parts, bytes] = {}
        self._count = self._bytes = 0

    def add(self, members: Iterable[Member], below: Parts = ()) -> None:
        members = list(members)
        self._count += sum(member.read is not None for member in members)
        self._bytes += sum(member.size for member in members)
        if self._count > MAX_FILES:
            raise BadSubmission(f"It has too many files: the limit is {MAX_FILES:,}.")
        if self._bytes > MAX_MEGABYTES * 1_000_000:
            raise BadSubmission(f"It is too large: the limit is {MAX_MEGABYTES} MB, unpacked.")
        for member in members:
            parts, name = (*below, *member.parts), "/".join(member.parts)[:200]
            if member.points_outside:
                raise BadSubmission(f"The path {name} points outside its folder.")
            if member.is_link:
                raise BadSubmission(f"{name} is a link, which could point outside its folder.")
            if len(parts) > MAX_FOLDER_DEPTH:
                raise BadSubmission(f"It has folders more than {MAX_FOLDER_DEPTH} deep.")
            if member.read is not None:
                try:
                    data = member.read()
                except ZIP_ERRORS as error:
                    cause = getattr(error, "strerror", None) or error
                    raise BadSubmission(f"{name} cannot be read: {cause}.") from None
                if self.files.setdefault(parts, data) != data:
                    raise BadSubmission(
                        f"It has two different versions of {name}. Hand in only one."
                    )

    def unpack(self, parts: Parts) -> bool:
        """Whether the zip's files took its place. One that may be data stays beside them."""
        try:
            members = members_of_zipped(self.files[parts])
        except ZIP_ERRORS:
            raise BadSubmission(f"{parts[-1]} is damaged, or is not a zip.") from None
        if replaced := _holds_code(members) or not members:
            del self.files[parts]
        self.add(members, parts[:-1])
        return replaced
