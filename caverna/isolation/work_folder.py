"""Lays out an agent's files for one match, so that nothing it writes reaches another."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from caverna.agents.files import AgentFiles, LargeFile
from caverna.isolation.launcher import Launcher
from caverna.support.textfile import long_path

_MAX_KEPT_BYTES = 2_000_000_000
_LONG_AGO = 1_000_000_000


class WorkFolder(NamedTuple):
    folder: Path
    command: tuple[str, ...] = ()


@contextmanager
def work_folder(files: AgentFiles, launcher: Launcher) -> Iterator[WorkFolder]:
    """A folder with copies of the agent's files. An unsandboxed program stays in its own."""
    # A command may need files that it does not name, such as a class path.
    if files.home and not launcher.sandboxed and _is_at_home(files):
        yield WorkFolder(Path(files.home), files.command)
        return
    with launcher.empty_folder() as folder:
        copies = _copies.get(launcher) or _copies.setdefault(launcher, _Copies(launcher.scratch))
        large = {}
        for name, content in files.contents.items():
            path = long_path(folder / name)
            if "/" in name:
                path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, LargeFile):
                large[path] = f"{files.digest}-{content.sha256}"
                copies.place(large[path], content, path)
            else:
                path.write_bytes(content)
            if name in files.executables:
                path.chmod(0o755)
        stamps = {path: _stamp(path) for path in large}
        if large and launcher.sandboxed:
            time.sleep(0.01)  # a tick of the clock, or a cheat could write and put the times back
        command = tuple(files.places.get(word, word) for word in files.command)
        yield WorkFolder(folder, command)
        for path, key in large.items():
            with suppress(OSError):
                if _stamp(path) == stamps[path]:
                    copies.keep(key, path)


class _Copies:
    """The large files that matches have left unchanged. Each waits for its agent's next match."""

    def __init__(self, folder: Path) -> None:
        self._folder = long_path(folder)
        self._sizes: dict[str, int] = {}

    def place(self, key: str, file: LargeFile, path: Path) -> None:
        if self._sizes.pop(key, 0):
            (self._folder / key).rename(path)
        else:
            path.write_bytes(file.read())
            os.utime(path, (_LONG_AGO, _LONG_AGO))  # so that a write shows however soon it comes

    def keep(self, key: str, path: Path) -> None:
        size = path.stat().st_size
        if size + sum(self._sizes.values()) <= _MAX_KEPT_BYTES:
            path.rename(self._folder / key)
            self._sizes[key] = size


_copies: WeakKeyDictionary[Launcher, _Copies] = WeakKeyDictionary()


def _stamp(path: Path) -> tuple[int, ...]:
    about = path.lstat()
    return about.st_ino, about.st_size, about.st_mtime_ns, about.st_ctime_ns


def _is_at_home(files: AgentFiles) -> bool:
    """This machine has the program's own folder, with the files that its command names."""
    try:
        for word, place in files.places.items():
            path, copy = Path(files.home, word), files.contents.get(os.path.normpath(place))
            if not os.path.exists(path) or (isinstance(copy, bytes) and path.read_bytes() != copy):
                return False
    except OSError:
        return False
    return os.path.isdir(files.home)
