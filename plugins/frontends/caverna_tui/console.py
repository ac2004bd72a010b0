"""The full screen on Windows."""

# ruff: noqa: E402 - the assertion tells mypy to skip the rest on other systems
import sys

assert sys.platform == "win32"

import msvcrt
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from ctypes import byref, windll
from ctypes.wintypes import DWORD, HANDLE
from functools import cache, partial
from typing import TextIO

from prompt_toolkit.data_structures import Size
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.win32_types import CONSOLE_SCREEN_BUFFER_INFO, COORD, SMALL_RECT

from caverna_tui.escapes import Display, alternate_screen
from caverna_tui.pen import Char, Line

_kernel32 = windll.kernel32
_PROCESSED_OUTPUT, _ESCAPE_SEQUENCES = 0x1, 0x4
_READ_AND_WRITE, _SHARED, _TEXT_BUFFER = 0xC0000000, 0x3, 0x1
_BY_ANSI_COLOUR = (0, 4, 2, 6, 1, 5, 3, 7)  # Windows has the bits of red and blue the other way
_BRIGHT = 0x8


@contextmanager
def console_screen(terminal: TextIO) -> Iterator[Display]:
    handle, usual_mode = HANDLE(msvcrt.get_osfhandle(terminal.fileno())), DWORD()
    _kernel32.GetConsoleMode(handle, byref(usual_mode))
    _kernel32.SetConsoleMode(handle, usual_mode.value | _PROCESSED_OUTPUT | _ESCAPE_SEQUENCES)
    try:
        depth = ColorDepth.TRUE_COLOR
        output = Vt100_Output(terminal, partial(_size, handle), default_color_depth=depth)
        with alternate_screen(output) if _obeys_escapes(terminal, handle) else _buffer() as display:
            yield display
    finally:
        _kernel32.SetConsoleMode(handle, usual_mode)


def _obeys_escapes(terminal: TextIO, handle: HANDLE) -> bool:
    """The legacy console prints them as text. So does Wine's, although it accepts the mode."""
    print("\r\x1b[m", end="", file=terminal, flush=True)
    printed: int = _info(handle).dwCursorPosition.X
    print("\r", " " * printed, "\r", sep="", end="", file=terminal, flush=True)
    return not printed


@contextmanager
def _buffer() -> Iterator[Display]:
    """A second screen buffer, written cell by cell, in the console's 16 colours."""
    with open("CONOUT$", "wb", buffering=0) as usual:  # noqa: PTH123 - it is a device
        access = DWORD(_READ_AND_WRITE)
        own = HANDLE(_kernel32.CreateConsoleScreenBuffer(access, _SHARED, None, _TEXT_BUFFER, None))
        _kernel32.SetConsoleCursorInfo(own, struct.pack("Li", 1, False))  # its size, and visible
        _kernel32.SetConsoleActiveScreenBuffer(own)
        try:
            yield Display(partial(_size, own), ColorDepth.DEPTH_4_BIT, partial(_write, own))
        finally:
            _kernel32.SetConsoleActiveScreenBuffer(HANDLE(msvcrt.get_osfhandle(usual.fileno())))
            _kernel32.CloseHandle(own)


def _write(handle: HANDLE, before: Sequence[Line], after: Sequence[Line]) -> None:
    for y, line in enumerate(after):
        if not before or line != before[y]:
            cells, place = b"".join(map(_cell, line)), SMALL_RECT(0, y, len(line) - 1, y)
            _kernel32.WriteConsoleOutputW(handle, cells, COORD(len(line), 1), COORD(), byref(place))


@cache
def _cell(char: Char) -> bytes:
    """Windows' CHAR_INFO, which has room for one character of 16 bits."""
    text, ink, paper = char
    code = int(ink.rpartition(";")[2])
    colour = _BY_ANSI_COLOUR[min(code % 10, 7)] | _BRIGHT * (code >= 90 or ink.startswith("1;"))
    character = text if len(text) == 1 and text <= "\uffff" else "?"
    return struct.pack("HH", ord(character), colour << 4 if paper == "7" else colour)


def _size(handle: HANDLE) -> Size:
    window = _info(handle).srWindow
    return Size(rows=window.Bottom - window.Top + 1, columns=window.Right - window.Left + 1)


def _info(handle: HANDLE) -> CONSOLE_SCREEN_BUFFER_INFO:
    info = CONSOLE_SCREEN_BUFFER_INFO()
    _kernel32.GetConsoleScreenBufferInfo(handle, byref(info))
    return info
