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
    return text if len(text) <= width else text[: max(0, width - 3)] + "..."


def wrapped(text: str, width: int, most: int | None = None) -> list[Line]:
    lines = textwrap.wrap(text, width, max_lines=most, placeholder="...") or [""]
    return [[("", line)] for line in lines]


def flowed(items: list[Line], width: int, gap: int = 2) -> list[Line]:
    """The items side by side, on as many lines as they need."""
    lines: list[Line] = []
    for item in items:
        if lines and columns(lines[-1]) + gap + columns(item) <= width:
            lines[-1] = [*lines[-1], ("", " " * gap), *item]
        else:
            lines.append(item)
    return lines
