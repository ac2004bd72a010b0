"""Keys and the mouse from the Windows console, which Windows Terminal also gives to programs."""

# ruff: noqa: E402 - the assertion tells mypy to skip the rest on other systems
import sys

assert sys.platform == "win32"

from collections.abc import Sequence
from ctypes import byref, windll
from ctypes.wintypes import DWORD, HANDLE

from prompt_toolkit.eventloop.win32 import wait_for_handles
from prompt_toolkit.win32_types import INPUT_RECORD, STD_INPUT_HANDLE

from caverna import CavernaError, Clock, InputSource, KeyEvent, PointerEvent
from caverna_input.console_events import RecordParser

_kernel32 = windll.kernel32
# Every other mode is off: echo, line editing, Ctrl-C as a signal, and keys as escape sequences.
_MOUSE_INPUT, _QUICK_EDIT, _EXTENDED_FLAGS = 0x10, 0x40, 0x80
_TAP_SECONDS = 0.005
_MOST_RECORDS = 512


class Console(InputSource):
    """prompt_toolkit's reader drops key releases, so this uses only its types and its waiting."""

    name = "terminal"
    summary = "The keyboard and the mouse, with real key releases where the console reports them"

    def __init__(self, *, clock: Clock, argument: str = "") -> None:
        super().__init__(clock=clock, argument=argument)
        self._handle = HANDLE(_kernel32.GetStdHandle(STD_INPUT_HANDLE))
        self._usual_mode = DWORD()
        if not _kernel32.GetConsoleMode(self._handle, byref(self._usual_mode)):
            raise CavernaError("standard input is not a terminal. Try --input script.")
        self._parser = RecordParser()

    @property
    def live(self) -> bool:
        return True

    def open(self) -> None:
        # With "quick edit" on, the mouse selects text and the program hears nothing of it.
        mouse = _MOUSE_INPUT if self.uses_pointer else self._usual_mode.value & _QUICK_EDIT
        _kernel32.SetConsoleMode(self._handle, _EXTENDED_FLAGS | mouse)

    def close(self) -> None:
        # Keys that were meant for the game must not reach the shell.
        _kernel32.FlushConsoleInputBuffer(self._handle)
        _kernel32.SetConsoleMode(self._handle, self._usual_mode)

    def read(self, timeout: float) -> Sequence[KeyEvent | PointerEvent]:
        records = self._receive(timeout)
        if self._parser.may_end_in_a_tap(records):
            records += self._receive(_TAP_SECONDS)
        return self._parser.feed(records)

    def _receive(self, timeout: float) -> list[INPUT_RECORD]:
        if not wait_for_handles([self._handle], round(1000 * timeout)):
            return []
        records, count = (INPUT_RECORD * _MOST_RECORDS)(), DWORD()
        if not _kernel32.ReadConsoleInputW(self._handle, records, _MOST_RECORDS, byref(count)):
            raise EOFError
        return records[: count.value]
