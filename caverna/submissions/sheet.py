"""Reads a table from a CSV or Excel file, as a platform or a spreadsheet has saved it."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from caverna.support.errors import InputError, describe, unreadable
from caverna.support.textfile import UNDECODED, read_text, split_lines

_MAX_BYTES, _LIMIT = 5_000_000, "a table may hold 5 MB"
_MAX_ROWS, _MAX_COLUMNS = 50_000, 1_000
_MOST_TITLE_ROWS = 20


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """A table with a row of headings, which may stand below a title."""

    source: str
    """The file."""
    rows: list[list[str]]
    """All of them, cell for cell as in the file."""
    lines: list[int]
    """The line of each row."""
    top: int
    """The index of the row of headings."""
    separator: str = ","
    """What stands between the cells."""

    @classmethod
    def read(cls, path: Path, is_heading: Callable[[str], bool]) -> "Sheet":
        """The headings are the row in which `is_heading` knows most cells, or else the fullest."""

        def likeness(row: list[str]) -> tuple[int, int]:
            return sum(map(is_heading, row)), sum(bool(cell.strip()) for cell in row)

        def sheet(numbered: list[tuple[int, list[str]]], separator: str = ",") -> Sheet:
            lines, rows = [line for line, _ in numbered], [row for _, row in numbered]
            top = rows.index(max(rows[:_MOST_TITLE_ROWS], key=likeness))
            return cls(source=str(path), rows=rows, lines=lines, top=top, separator=separator)

        if path.suffix.lower() in (".xlsx", ".xlsm"):
            return sheet(list(enumerate(_excel_rows(path) or [[]], start=1)))
        text = _csv_text(path)
        sheets = [sheet(_csv_rows(text, separator, str(path)), separator) for separator in ",;\t|"]
        return max(sheets, key=lambda each: likeness(each.rows[each.top]))

    @property
    def headings(self) -> list[str]:
        """Without spare spaces."""
        return [" ".join(cell.split()) for cell in self.rows[self.top]]

    def records(self) -> Iterator[tuple[int, list[str]]]:
        """The index and the cells, without spare spaces, of each row that holds something."""
        headings = self.headings
        for index in range(self.top + 1, len(self.rows)):
            cells = [" ".join(cell.split()) for cell in self.rows[index]]
            if any(cells[len(headings) :]):
                cause = "this row has more cells than the headings."
                raise self.error(f"{cause} Put text with a '{self.separator}' in quotes.", index)
            # A line such as "-----" is decoration, and headings may be repeated on each page.
            if re.search(r"\w", "".join(cells)) and cells != headings:
                yield index, cells + [""] * (len(headings) - len(cells))

    def error(self, cause: str, index: int | None = None) -> InputError:
        """An error at the row with this index, or else at the headings."""
        return InputError(cause, self.source, self.lines[self.top if index is None else index])


def _csv_text(path: Path) -> str:
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise InputError("this format cannot be read. Save it as .xlsx or 'CSV UTF-8'.", str(path))
    text = read_text(path, max_bytes=_MAX_BYTES, limit=_LIMIT)
    if foreign := UNDECODED.search(text):
        line = len(split_lines(text[: foreign.start()]))
        raise InputError("this is not UTF-8. Save the file as 'CSV UTF-8'.", str(path), line)
    return text


def _csv_rows(text: str, separator: str, source: str) -> list[tuple[int, list[str]]]:
    # A quote counts only at the very start of a cell, and people type a space before it.
    text = re.sub(rf'(?<=[{separator}]) +(?="[^"{separator}\r\n])', "", text)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
    try:
        return [(reader.line_num, row) for row in reader]
    except csv.Error as error:
        raise InputError(f"this is not CSV: {error}.", source, reader.line_num) from None


def _excel_rows(path: Path) -> list[list[str]]:
    """Those of the sheet that was open when the file was saved."""
    import openpyxl

    try:
        if path.stat().st_size > _MAX_BYTES:
            raise InputError(f"the file is too large: {_LIMIT}.", str(path))
        data = io.BytesIO(path.read_bytes())
    except OSError as error:
        raise unreadable(path, error) from None
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            table: Any = openpyxl.load_workbook(data, read_only=True, data_only=True).active
            table.reset_dimensions()  # some programs write them wrong
            rows = [
                list(map(_shown, row[:_MAX_COLUMNS])) for row in table.iter_rows(max_row=_MAX_ROWS)
            ]
    except Exception as error:  # the library has no one type of error for a damaged file
        raise InputError(
            f"this is no Excel file, or is damaged: {describe(error)}", str(path)
        ) from None
    while rows and not any(rows[-1]):
        rows.pop()
    return rows


def _shown(cell: Any) -> str:
    """As Excel shows it: an ID may be the number 7 in the format 000."""
    if isinstance(cell.value, int | float) and cell.value == int(cell.value):
        digits = len(cell.number_format) if set(cell.number_format) == {"0"} else 0
        return str(int(cell.value)).zfill(digits)
    return "" if cell.value is None else str(cell.value)
