"""Turns the text of a map file into the rectangle that an editor shows."""

import os
import re
from dataclasses import replace
from itertools import pairwise

from caverna.engine.layout import Layout, MapFormat
from caverna.support.errors import InputError
from caverna.support.textfile import UNDECODED, split_lines

_SPACE_LOOKALIKES = "\u00a0\u2007\u202f"
_INVISIBLE = "\ufeff\u200b"
_BLANKS = " \t\f"


def map_lines(text: str) -> list[str]:
    """The text's lines, with plain spaces and no blanks at their ends."""
    for lookalike in _SPACE_LOOKALIKES:
        text = text.replace(lookalike, " ")
    for invisible in _INVISIBLE:
        text = text.replace(invisible, "")
    return [line.rstrip(_BLANKS) for line in split_lines(text.rstrip())]


def spellings(map_format: MapFormat) -> dict[str, str]:
    """Each way of typing a mark, and the mark that it stands for."""
    other_case = {mark.swapcase(): mark for mark in map_format.marks}
    return other_case | {mark: mark for mark in map_format.marks}


def first_map_line(lines: list[str], map_format: MapFormat) -> int:
    """The index of the first line that is not blank, a comment or a title."""
    walls, marks = map_format.marks_for("wall"), spellings(map_format).keys()
    for index, line in enumerate(lines):
        if not line:
            continue
        ink = "".join(line.split())
        if not ink or ink.startswith(";"):
            continue
        if 2 * sum(map(ink.count, walls)) >= len(ink):
            return index
        # Every letter of a title such as "Pass" is a mark, but no map row is capitalised like a
        # word.
        if set(ink) <= marks and not (line.strip().isalpha() and ink.istitle() and len(ink) > 2):
            return index
    return len(lines)


def read_layout(lines: list[str], map_format: MapFormat, *, name: str, source: str) -> Layout:
    """The map in `lines`, which come from `map_lines`."""
    first = first_map_line(lines, map_format)
    if first == len(lines):
        raise _no_map(lines, map_format, source)
    body = lines[first:]
    _check_size(len(body), "tall", map_format, source, first + map_format.max_side + 1, 1)
    margin = len(os.path.commonprefix([_indent(line) for line in body if line]))  # noqa: RUF071
    rows = [line[margin:] for line in body]
    widest = max(range(len(rows)), key=lambda y: len(rows[y]))
    width = len(rows[widest])
    past_limit = margin + map_format.max_side + 1
    _check_size(width, "wide", map_format, source, first + widest + 1, past_limit)

    respell = str.maketrans(spellings(map_format))
    layout = Layout(
        name=name,
        format=map_format,
        rows=tuple(row.translate(respell).ljust(width) for row in rows),
        source=source,
        first_line=first + 1,
        first_column=margin + 1,
        skipped=tuple(
            (number, UNDECODED.sub("\ufffd", line))
            for number, line in enumerate(lines[:first], start=1)
            if line
        ),
    )
    _check_marks(layout)
    _check_not_collapsed(layout)
    _check_start(layout)
    return replace(layout, warnings=_blank_row_warnings(layout))


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(_BLANKS))]


def _legend(map_format: MapFormat) -> str:
    return ", ".join(f"'{mark}' {meaning}" for mark, meaning in map_format.marks.items())


def _quoted(mark: str) -> str:
    """An invisible mark is spelt out, so that the reader can tell what to look for."""
    if UNDECODED.match(mark):
        return f"(byte {mark.encode(errors='surrogateescape').hex()}, which is not UTF-8)"
    return f"'{mark}'" if mark.isprintable() else ascii(mark)


def _no_map(lines: list[str], map_format: MapFormat, source: str) -> InputError:
    known = spellings(map_format).keys() | set(_BLANKS)
    for number, line in enumerate(lines, start=1):
        if not line.lstrip().startswith(";"):
            for column, mark in enumerate(line, start=1):
                if mark not in known:
                    cause = f"no map found: {_quoted(mark)} is not one of {_legend(map_format)}."
                    return InputError(cause, source, number, column)
    return InputError("no map found: there are only comments and blank lines.", source, 1, 1)


def _check_size(
    cells: int, way: str, map_format: MapFormat, source: str, line: int, column: int
) -> None:
    side = map_format.max_side
    if cells > side:
        cause = f"the map is too large: {cells:,} cells {way}. The limit is {side:,} x {side:,}."
        raise InputError(cause, source, line, column)


def _check_marks(layout: Layout) -> None:
    unknown = re.compile(f"[^ {re.escape(''.join(layout.format.marks))}]")
    for y, row in enumerate(layout.rows):
        if found := unknown.search(row):
            cause = f"unknown mark {_quoted(found[0])}. The marks are {_legend(layout.format)}."
            if found[0] == "\t":
                cause = "a tab inside the map. Editors disagree on its width, so use spaces."
            raise layout.error((found.start(), y), cause)


def _check_not_collapsed(layout: Layout) -> None:
    rows, walls = [row.strip() for row in layout.rows], layout.format.marks_for("wall")
    if any("  " in row for row in rows):
        return
    ends = [len(row.rstrip()) for row in layout.rows]
    shrunk = [
        y
        for y in range(1, len(rows) - 1)
        if _walled(rows[y], walls) and " " in rows[y] and ends[y] < min(ends[y - 1], ends[y + 1])
    ]
    if len(shrunk) >= 2:
        y = shrunk[0]
        raise layout.error(
            (layout.rows[y].index(" ", len(_indent(layout.rows[y]))), y),
            "each run of spaces has collapsed to one, as when a map is pasted from a web page. "
            "Download the original file, or copy it from the page's raw view.",
        )


def _check_start(layout: Layout) -> None:
    starts, mark = layout.cells("start"), layout.format.mark("start")
    if not starts:
        skipped = ", ".join(str(number) for number, _ in layout.skipped[:10])
        note = f" Lines skipped as titles or comments: {skipped}." if skipped else ""
        raise layout.error((0, 0), f"the map has no start: add one '{mark}'.{note}")
    if len(starts) > 1:
        first = layout.error(starts[0], "")
        where = f"line {first.line}, column {first.column}"
        raise layout.error(starts[1], f"a second start '{mark}'. The first is at {where}.")


def _blank_row_warnings(layout: Layout) -> tuple[str, ...]:
    walls = layout.format.marks_for("wall")
    inked = [(y, row.strip()) for y, row in enumerate(layout.rows) if not row.isspace()]
    cause = "a blank row inside the map. It counts as floor, open at both ends."
    return tuple(
        str(layout.error((0, y + 1), cause))
        for (y, above), (next_y, below) in pairwise(inked)
        if next_y > y + 1 and _walled(above, walls) and _walled(below, walls)
    )


def _walled(row: str, walls: str) -> bool:
    return bool(row) and row[0] in walls and row[-1] in walls
