"""The map being edited: its history, and the file that it is saved in."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from caverna import CavernaError, MapSource, safe_file_name, warn, write_text
from caverna_edit.drawing import Rows


class Draft:
    def __init__(self, source: MapSource, *, has_file: bool) -> None:
        self.source = source
        self.has_file = has_file
        """If not, `source.path` is only a name to offer when it is saved."""
        self._saved_rows = source.rows
        self._on_disk = _contents(source.path)
        self._undo: list[Rows] = []
        self._redo: list[Rows] = []

    @property
    def rows(self) -> Rows:
        return self.source.rows

    @property
    def is_changed(self) -> bool:
        return self.rows != self._saved_rows

    @property
    def was_changed_elsewhere(self) -> bool:
        return _contents(self.source.path) not in (None, self._on_disk)

    def change(self, rows: Rows) -> None:
        if rows != self.rows:
            self._redo = [rows]
            self.redo()

    def undo(self) -> bool:
        return self._move(self._undo, self._redo)

    def redo(self) -> bool:
        return self._move(self._redo, self._undo)

    def save(self, path: Path) -> None:
        if os.path.exists(path) and not os.access(path, os.W_OK):
            raise CavernaError(f"{path} is read-only. Escape, then a, saves under another name.")
        write_text(path, self.source.text)
        self.source, self.has_file = replace(self.source, path=path), True
        self._saved_rows, self._on_disk = self.rows, _contents(path)

    def rescue(self) -> None:
        """Keep the changes beside the file, when play ends and nobody can be asked."""
        path = self.source.path
        with suppress(OSError, CavernaError):
            taken = [each.stem for each in path.parent.glob("*.bak")]
            path = path.with_name(safe_file_name(path.name, taken) + ".bak")
            write_text(path, self.source.text)
            warn(f"the changes that were not saved are in {path}.")

    def _move(self, out_of: list[Rows], into: list[Rows]) -> bool:
        if not out_of:
            return False
        into.append(self.rows)
        self.source = replace(self.source, rows=out_of.pop())
        return True


def _contents(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None
