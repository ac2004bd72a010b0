"""Keys and the mouse from a Unix terminal. It switches the terminal's modes on and off again."""

import codecs
import os
import select
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from caverna import CavernaError, Clock, InputSource, KeyEvent, PointerEvent
from caverna_input.parser import KeyParser

_ASK_FOR_KITTY, _IDENTIFY = "\x1b[?u", "\x1b[c"
# Unambiguous escapes (1), repeats and releases (2), shifted keys (4), and for every key (8).
_PUSH_FLAGS, _POP_FLAGS = "\x1b[>15u", "\x1b[<u"
_MARK_PASTES, _UNMARK_PASTES = "\x1b[?2004h", "\x1b[?2004l"
# Buttons and drags (1002), as numbers that can be of any size (1006).
_MOUSE_ON, _MOUSE_OFF = "\x1b[?1002h\x1b[?1006h", "\x1b[?1002l\x1b[?1006l"
_ESCAPE_SECONDS = 0.03
_PASTE_SECONDS = 2.0  # after this much silence a paste is over, even if its end never came
_ANSWER_SECONDS = 0.5


class Terminal(InputSource):
    name = "terminal"
    summary = "The keyboard and the mouse, with real key releases where the terminal reports them"

    def __init__(self, *, clock: Clock, argument: str = "") -> None:
        super().__init__(clock=clock, argument=argument)
        if not sys.stdin.isatty():
            raise CavernaError("standard input is not a terminal. Try --input script.")
        self._terminal = sys.stdin.fileno()
        self._decoder = codecs.getincrementaldecoder(sys.stdin.encoding)(errors="ignore")
        self._undo = ExitStack()

    @property
    def live(self) -> bool:
        return True

    def open(self) -> None:
        from prompt_toolkit.input.vt100 import raw_mode

        # After Ctrl-Z it may be another terminal, so nothing that was learnt before is kept.
        self._parser = KeyParser()
        self._flags_pushed = False
        self._questions, self._answer_due = 0, 0.0
        self._last_heard = 0.0
        self._undo.enter_context(raw_mode(self._terminal))
        if os.environ.get("TERM", "dumb") != "dumb":
            self._undo.callback(self._send, _UNMARK_PASTES)
            self._ask(_MARK_PASTES + _MOUSE_ON * self.uses_pointer + _ASK_FOR_KITTY)

    def close(self) -> None:
        with self._undo, suppress(EOFError):
            if undone := _POP_FLAGS * self._flags_pushed + _MOUSE_OFF * self.uses_pointer:
                self._ask(undone)
            # Keys that come before the last answer were for the game. The shell must not get them.
            while self._parser.identifications < self._questions:
                if (left := self._answer_due - time.monotonic()) <= 0:
                    break
                self._receive(left)
            self._receive(0)

    def read(self, timeout: float) -> Sequence[KeyEvent | PointerEvent]:
        events = self._receive(timeout) or []
        while self._parser.holds_escape:
            more = self._receive(_ESCAPE_SECONDS)
            events += self._parser.flush() if more is None else more
        if self._parser.speaks_kitty and not self._flags_pushed:
            self._flags_pushed = True
            self._ask(_PUSH_FLAGS + _ASK_FOR_KITTY)  # it may support only some of them
        return events

    def _receive(self, timeout: float) -> list[KeyEvent | PointerEvent] | None:
        """None if nothing came."""
        if not select.select([self._terminal], [], [], timeout)[0]:
            return None
        try:
            data = os.read(self._terminal, 4096)
        except OSError:
            data = b""
        if not data:
            raise EOFError
        now = time.monotonic()
        if now - self._last_heard > _PASTE_SECONDS:
            self._parser.in_paste = False
        self._last_heard = now
        return self._parser.feed(self._decoder.decode(data))

    def _ask(self, sequence: str) -> None:
        """Send it with a question that every terminal answers, to know when it has been seen."""
        self._questions += 1
        self._answer_due = time.monotonic() + _ANSWER_SECONDS
        self._send(sequence + _IDENTIFY)

    def _send(self, sequence: str) -> None:
        # Not to standard output, which may be a pipe. A terminal that hung up needs nothing.
        with suppress(OSError):
            os.write(self._terminal, sequence.encode())
