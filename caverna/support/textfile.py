"""Reads text as people's editors save it, and writes it so that a crash loses nothing."""

import errno
import json
import os
import re
import stat
import time
from pathlib import Path

from caverna.support.errors import CavernaError, InputError, unreadable

UNDECODED = re.compile("[\udc80-\udcff]")
"""How `read_text` gives the bytes of a legacy code page."""

_NOT_TEXT = "this is a binary file, not text."
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_WINDOWS_MAX_PATH = 248  # for a folder; a file's path may be 12 longer
_TRIES_WHILE_OPEN = 20

# A pipe, as in `play <(caverna generate cave)`, gives its text once, and a restart reads again.
_piped: dict[tuple[int, int], bytes] = {}


class EmptyFile(InputError):
    pass


def read_text(path: Path, *, max_bytes: int, limit: str) -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32. Other bytes become surrogate escapes.

    An empty or binary file is refused. So is one over `max_bytes`, with `limit` as the reason.
    """
    try:
        with long_path(path).open("rb") as file:
            about = os.fstat(file.fileno())
            too_large = about.st_size > max_bytes
            data = b"" if too_large else file.read(max_bytes + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    if stat.S_ISFIFO(about.st_mode):
        pipe = about.st_dev, about.st_ino
        data = _piped[pipe] = data or _piped.get(pipe, b"")
    if too_large or len(data) > max_bytes:
        raise InputError(f"the file is too large: {limit}.", str(path))
    try:
        text = data.decode(json.detect_encoding(data), "surrogateescape")
    except UnicodeDecodeError:
        raise InputError(_NOT_TEXT, str(path), 1, 1) from None
    # 0xA0 is the no-break space of legacy code pages, and DOS ends a file with Ctrl-Z.
    text = text.replace("\udca0", "\xa0").removesuffix("\x1a")
    if control := _BINARY.search(text):
        before = split_lines(text[: control.start()])
        raise InputError(_NOT_TEXT, str(path), len(before), len(before[-1]) + 1)
    if not text or text.isspace():
        raise EmptyFile("the file is empty.", str(path), 1, 1)
    return text


def split_lines(text: str) -> list[str]:
    """Split as an editor does: `str.splitlines` also breaks at bytes of legacy code pages."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def write_text(path: Path, text: str) -> None:
    """Replace the file in one step: a reader finds the old text or the new, never a part."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device must stay one
            path.write_text(text, encoding="utf-8")
            return
        target = long_path(real_path(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{os.urandom(6).hex()}.part")
        try:
            with draft.open("w", encoding="utf-8", errors="surrogateescape", newline="") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            _replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CavernaError(f"{path}: cannot be written: {error.strerror}.") from None


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while the target is open. A virus scanner soon lets go; Excel does not."""
    for _ in range(_TRIES_WHILE_OPEN):
        try:
            draft.replace(target)
            return
        except PermissionError:
            if os.name != "nt":
                raise
            time.sleep(0.05)
    raise PermissionError(errno.EACCES, "it is read-only, or open in another program")


def long_path(path: Path) -> Path:
    """The same place, spelled so that Windows does not hold it to its limit of 260 characters."""
    if os.name != "nt" or len(full := os.path.abspath(path)) < _WINDOWS_MAX_PATH:  # noqa: PTH100
        return path
    if full.startswith("\\\\?\\"):
        return Path(full)
    return Path(rf"\\?\UNC{full[1:]}" if full.startswith("\\\\") else rf"\\?\{full}")


def real_path(path: str | Path) -> Path:
    """`Path.resolve`, without its RuntimeError on a loop of links before Python 3.13."""
    return Path(os.path.realpath(path))


def refuse_forbidden(path: Path) -> None:
    """Call this before saying that nothing is at `path`: it may only be out of reach."""
    try:
        os.scandir(path).close()
    except PermissionError as error:
        raise unreadable(path, error) from None
    except OSError:
        pass
