"""Lists the files of a zip or a folder, without reading them."""

import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from caverna.agents.folders import is_litter
from caverna.support.errors import unreadable

MAX_FOLDER_DEPTH = 20
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)

Parts = tuple[str, ...]

# A folder that holds one of these files is a virtual environment, or a folder of marks.
_IN_LITTER_FOLDERS = ("pyvenv.cfg", ".caverna-grade")
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1


@dataclass(frozen=True, kw_only=True)
class Member:
    """A file or a folder."""

    parts: Parts
    size: int = 0
    read: Callable[[], bytes] | None = None
    """None for a folder."""
    is_link: bool = False

    @property
    def is_top_file(self) -> bool:
        return len(self.parts) == 1 and self.read is not None

    @property
    def points_outside(self) -> bool:
        return ".." in self.parts or bool(re.fullmatch(r"|[A-Za-z]:", self.parts[0]))


def zip_members(archive: zipfile.ZipFile) -> list[Member]:
    members = []
    for info in archive.infolist():
        name = info.filename
        if not info.flag_bits & _UTF8_NAME:  # macOS writes UTF-8 and does not say so
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        first, *rest = composed(name).replace("\\", "/").split("/")
        parts = tuple(part for part in (first, *filter(None, rest)) if part != ".")
        read = None if name.endswith(("/", "\\")) else partial(_unzip, archive, info)
        is_link = stat.S_ISLNK(info.external_attr >> 16)
        members.append(Member(parts=parts, size=info.file_size, read=read, is_link=is_link))
    return list(_without_litter([member for member in members if member.parts]))


def members_of_zipped(data: bytes) -> list[Member]:
    return zip_members(zipfile.ZipFile(io.BytesIO(data)))


def disk_members(
    paths: Iterable[Path], private: Container[str], *, follow_links: bool = True
) -> list[Member]:
    """These paths and all below them, except the real paths in `private`.

    `follow_links` is for the `paths` themselves, which a teacher made. No link below is followed.
    """

    def walk(path: Path, parts: Parts) -> Iterator[Member]:
        if _is_litter(path.name) or os.path.realpath(path) in private:
            return
        if os.path.islink(path) and (len(parts) > 1 or not follow_links):
            yield Member(parts=parts, is_link=True)
        elif os.path.isfile(path):
            yield Member(parts=parts, size=path.stat().st_size, read=path.read_bytes)
        elif not any(os.path.exists(path / name) for name in _IN_LITTER_FOLDERS):
            yield Member(parts=parts)
            with suppress(OSError):  # it then counts as empty
                for inner in sorted(path.iterdir()) if len(parts) <= MAX_FOLDER_DEPTH + 1 else ():
                    yield from walk(inner, (*parts, composed(inner.name)))

    return [member for path in sorted(paths) for member in walk(path, (composed(path.name),))]


def listing(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError as error:
        raise unreadable(folder, error) from None


def by_top(members: Iterable[Member]) -> dict[str, list[Member]]:
    """By the name of the file or folder at the top."""
    groups: dict[str, list[Member]] = {}
    for member in members:
        groups.setdefault(member.parts[0], []).append(member)
    return groups


def below(members: Iterable[Member]) -> list[Member]:
    """The members, as seen from inside the top folder that each is in."""
    return [replace(each, parts=each.parts[1:]) for each in members if len(each.parts) > 1]


def ends_with(parts: Parts, *endings: str) -> bool:
    return parts[-1].lower().endswith(endings)


def composed(name: str) -> str:
    """macOS stores an accent apart from its letter, and code that names the file does not."""
    return unicodedata.normalize("NFC", name)


def _is_litter(name: str) -> bool:
    """Moodle writes ". Lee" for someone who has no first name, and that is no hidden file."""
    return (is_litter(name) and not name.startswith(". ")) or name in ("Thumbs.db", "desktop.ini")


def _unzip(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    if info.flag_bits & _ENCRYPTED:
        raise ValueError("it needs a password")
    # zipfile puts no bound on the memory that the other methods use.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it has an unusual compression. Make a plain zip")
    with archive.open(info) as file:
        return file.read(info.file_size + 1)


def _without_litter(members: list[Member]) -> Iterator[Member]:
    """The folder that holds the litter stays, or a student with nothing else would vanish."""
    folders = {each.parts[:-1] for each in members if each.parts[-1] in _IN_LITTER_FOLDERS}
    for member in members:
        parts = member.parts[: MAX_FOLDER_DEPTH + 1]
        litter = [n for n, part in enumerate(parts) if _is_litter(part)]
        litter += [n for n in range(len(parts)) if parts[: n + 1] in folders]
        if not litter or member.points_outside:
            yield member
        elif depth := min(litter):
            yield Member(parts=parts[:depth])
