"""A kind of map file, and a map once it has been read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from caverna.engine.maze import Cell
from caverna.support.errors import InputError


@dataclass(frozen=True, kw_only=True)
class MapFormat:
    """A kind of map file."""

    extension: str
    """With its dot."""
    marks: Mapping[str, str]
    """Mark to meaning. "wall" and "start" each need a mark or more. A space is always floor."""
    max_side: int = 200
    """The most cells across, and down."""
    required: str = ""
    """Marks that every map has. A file without them is never guessed to be of this format."""
    level_separator: str | None = None
    """For files of many levels: a regular expression for a whole line between two of them."""

    def mark(self, meaning: str) -> str:
        """The first mark with that meaning, or nothing."""
        return self.marks_for(meaning)[:1]

    def marks_for(self, meaning: str) -> str:
        """Every mark with that meaning."""
        return "".join(mark for mark, means in self.marks.items() if means == meaning)


@dataclass(frozen=True, kw_only=True)
class Layout:
    """A map as it was read, before a game gives its marks any rules."""

    name: str
    format: MapFormat
    rows: tuple[str, ...]
    """The rows, all of one length, with each mark in the format's own letter case."""
    source: str
    """The file, for messages."""
    first_line: int = 1
    first_column: int = 1
    skipped: tuple[tuple[int, str], ...] = ()
    """Titles and comments above the map, with their line numbers."""
    warnings: tuple[str, ...] = ()

    @property
    def width(self) -> int:
        """In cells."""
        return len(self.rows[0])

    @property
    def height(self) -> int:
        """In cells."""
        return len(self.rows)

    @property
    def start(self) -> Cell:
        """Where the start mark stands."""
        return self.cells("start")[0]

    def cells(self, meaning: str) -> list[Cell]:
        """Where the marks with that meaning stand, in reading order."""
        if not (marks := self.format.marks_for(meaning)):
            return []
        find = re.compile(f"[{re.escape(marks)}]").finditer
        return [(found.start(), y) for y, row in enumerate(self.rows) for found in find(row)]

    def error(self, cell: Cell, cause: str) -> InputError:
        """An error that points at the cell's place in the file."""
        x, y = cell
        return InputError(cause, self.source, self.first_line + y, self.first_column + x)
