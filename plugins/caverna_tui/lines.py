"""Lines of styled text, measured in terminal columns."""

import textwrap

from prompt_toolkit.utils import get_cwidth

Line = list[tuple[str, str]]
"""(style, text) pieces."""


def columns(line: Line) -> int:
    return sum(len(text) if text.isascii() else get_cwidth(text) for _, text in line)


def padded(line: Line, width: int) -> Line:
    return [*line, ("", " " * (width - columns(line)))]


def indented(line: Line, by: int) -> Line:
    return [("", " " * by), *line] if line else []


def centred(line: Line, width: int) -> Line:
    return indented(line, max(0, width - columns(line)) // 2)


def shortened(text: str, width: int) -> str:
    if get_cwidth(text) <= width:
        return text
    return text[: _characters(text, max(0, width - 3))] + "..."[:width]


def wrapped(text: str, width: int, most: int | None = None) -> list[Line]:
    lines = textwrap.wrap(text, _characters(text, width), max_lines=most, placeholder="...")
    return [[("", line)] for line in lines or [""]]


def _characters(text: str, width: int) -> int:
    """How many are sure to fit, given that East Asian ones take two columns."""
    return width // 2 if get_cwidth(text) > len(text) else width


def flowed(items: list[Line], width: int, gap: int = 2) -> list[Line]:
    """The items side by side, on as many lines as they need."""
    lines: list[Line] = []
    for item in items:
        if lines and columns(lines[-1]) + gap + columns(item) <= width:
            lines[-1] = [*lines[-1], ("", " " * gap), *item]
        else:
            lines.append(item)
    return lines


def scrolled(focus: int, size: int, room: int) -> range:
    """Which of `size` things to show in `room`, with `focus` as near the middle as can be."""
    first = max(0, min(focus - room // 2, size - room))
    return range(first, min(size, first + room))
