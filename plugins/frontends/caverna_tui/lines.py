"""Fitting text and lines of character cells into columns."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from wcwidth import clip, width, wrap

from caverna_tui.pen import Line, Pen


def shortened(text: str, columns: int) -> str:
    if width(text) <= columns:
        return text
    return clip(text, 0, max(0, columns - 3)) + "..."[: max(0, columns)]


@lru_cache(256)
def wrapped(text: str, columns: int, most: int | None = None) -> tuple[str, ...]:
    if width(text) <= columns:
        return (text,)
    lines = wrap(text, max(columns, 2))
    if most and len(lines) > most:
        lines[most - 1 :] = [shortened(" ".join(lines[most - 1 :]), columns)]
    return tuple(lines)


def padded(pen: Pen, line: Line, columns: int) -> Line:
    return line + pen.space(columns - len(line))


def flowed(pen: Pen, items: Sequence[Line], columns: int, gap: int = 2) -> list[Line]:
    """The items side by side, on as many lines as they need."""
    lines: list[Line] = []
    for item in items:
        if lines and len(lines[-1]) + gap + len(item) <= columns:
            lines[-1] = lines[-1] + pen.space(gap) + item
        else:
            lines.append(item)
    return lines


def stacked(*blocks: Sequence[Line]) -> list[Line]:
    """One under another, with a blank line between those that are not empty."""
    return [line for block in blocks if block for line in ([], *block)][1:]


def in_columns(pen: Pen, blocks: Sequence[list[Line]], each: int, whole: int) -> list[Line]:
    """Side by side, in columns that are `each` wide, and cut off at `whole`."""
    return [
        [char for piece in pieces for char in padded(pen, piece, each)][:whole]
        for pieces in zip_longest(*blocks, fillvalue=[])
    ]


def widest(block: Sequence[Line]) -> int:
    return max(map(len, block), default=0)


def centred_across(pen: Pen, block: Sequence[Line], columns: int) -> list[Line]:
    indent = pen.space((columns - widest(block)) // 2)
    return [indent + line for line in block]


def centred_down(block: list[Line], height: int) -> list[Line]:
    spare = height - len(block)
    return [[]] * (spare // 2) + block + [[]] * (spare - spare // 2)


def scrolled(focus: int, size: int, room: int) -> range:
    """Which of `size` things to show in `room`, with `focus` as near the middle as can be."""
    first = max(0, min(focus - room // 2, size - room))
    return range(first, min(size, first + room))


def paste(lines: list[Line], x: int, y: int, block: Sequence[Line]) -> None:
    """Put the block over the lines, cut to fit. Lines may be shared, so it replaces them."""
    for row, piece in enumerate(block, start=y):
        if piece and 0 <= row < len(lines) and 0 <= x < len(old := lines[row]):
            end = min(x + len(piece), len(old))
            line = lines[row] = old[:x] + piece[: end - x] + old[end:]
            # Half of a wide character cannot be shown.
            if not old[x][0]:
                line[x - 1] = (" ", *line[x - 1][1:])
            if end < len(old) and not old[end][0]:
                line[end] = (" ", *line[end][1:])
            if end - x < len(piece) and not piece[end - x][0]:
                line[end - 1] = (" ", *line[end - 1][1:])


def framed(pen: Pen, block: Sequence[Line], columns: int, title: str = "") -> list[Line]:
    """The block in a box that is four columns wider than `columns`."""
    top_left, top_right, left, right, across, down = (
        pen.text(character, "rule") for character in pen.either("╭╮╰╯─│", "++++-|")
    )
    name = pen.text(f" {shortened(title, columns - 2)} ", "heading") if title else []
    gap = pen.space(1)
    return [
        top_left + across + name + across * (columns + 1 - len(name)) + top_right,
        *(down + gap + padded(pen, line, columns) + gap + down for line in block),
        left + across * (columns + 2) + right,
    ]
