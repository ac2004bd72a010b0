"""`--record`: a replay for each match, however it ends."""

import os
import stat
from pathlib import Path
from typing import Any

from caverna.engine.match import Match
from caverna.replays.replay import Replay
from caverna.support.errors import InputError
from caverna.support.signals import uninterrupted
from caverna.support.textfile import real_path

_LONGEST_NAME = 255


class Recorder:
    """The first match goes to `path`, later ones to `NAME-2`, `NAME-3`. No path records nothing."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self.written: list[Path] = []
        if path is not None:
            _check_writable(path)

    def save(self, match: Match[Any]) -> None:
        if self._path is None or not (match.result or match.actions):
            return
        path, number = self._path, 1
        while self.written and os.path.lexists(path):
            number += 1
            path = self._path.with_stem(f"{self._path.stem}-{number}")
        with uninterrupted():
            (Replay.of(match) if match.result else Replay.of_interrupted(match)).write(path)
        self.written.append(path)


def _check_writable(path: Path) -> None:
    """Fail now, so that nobody plays a whole match and then loses its replay."""
    try:
        writable = _may_replace(path)
    except FileNotFoundError:
        nearest = next(filter(os.path.lexists, real_path(path).parents))
        # Windows also says "not found" for a path below a file, and for a name that is too long.
        is_possible = os.path.isdir(nearest) and max(map(len, path.parts)) <= _LONGEST_NAME
        writable = is_possible and os.access(nearest, os.W_OK | os.X_OK)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}.", str(path)) from None
    if not writable:
        raise InputError("cannot be written, so the replay would be lost.", str(path))


def _may_replace(path: Path) -> bool:
    mode = path.stat().st_mode
    if stat.S_ISDIR(mode) or not os.access(path, os.W_OK):
        return False
    if not stat.S_ISREG(mode):  # a pipe or a device, which is written to in place
        return True
    with path.open("rb") as file:
        beginning = file.read(100)
    if beginning and b"caverna-replay" not in beginning:
        raise InputError("this file is not a replay, and --record would replace it.", str(path))
    # The new file is written beside the old one, and then takes its place.
    return os.access(real_path(path).parent, os.W_OK)
