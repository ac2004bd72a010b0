"""Writes CSV that a spreadsheet shows as it was written, and never runs as a formula."""

import re
from collections.abc import Iterable

from caverna.support.errors import printable

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_NUMBER_OR_DATE = re.compile(r"\.?\d([\d.,:/ eE+-]*[\d%])?")
# Excel would show a longer number as 1.23457E+11, and save it that way.
_SHOWN_UNCHANGED = re.compile(r"0|[1-9][0-9]{0,10}")


def spreadsheet_text(text: str) -> str:
    """The text for a cell, with `'` in front if a spreadsheet would run it or change it.

    So `=1+1`, `007` and `1-2` get the apostrophe, and `1004` does not.
    """
    bare = text.strip()
    changed = _NUMBER_OR_DATE.fullmatch(bare) and not _SHOWN_UNCHANGED.fullmatch(bare)
    return printable(f"'{text}" if changed or bare.startswith(_FORMULA_STARTS) else text)


def csv_line(cells: Iterable[object]) -> str:
    """One line of CSV, with its line end. Text goes through `spreadsheet_text`; None is empty."""
    return ",".join(map(_cell, cells)) + "\n"


def _cell(value: object) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(round(value, 6) if isinstance(value, float) else value)
    text = spreadsheet_text(value).replace('"', '""')
    # The csv module would not quote a semicolon, where LibreOffice also starts a new cell.
    return f'"{text}"' if re.search('[,;"]', text) else text
