"""A real pseudo-terminal with a screen model, for driving the installed command."""

import os
import re
import time

import pexpect
import pyte
import pytest

from tests.command import CAVERNA

KEYS = {
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "space": " ",
    "enter": "\r",
    "tab": "\t",
    "escape": "\x1b",
    "ctrl-c": "\x03",
    "ctrl-s": "\x13",
    "ctrl-y": "\x19",
    "ctrl-z": "\x1a",
    "backspace": "\x7f",
    "delete": "\x1b[3~",
    "shift-up": "\x1b[1;2A",
    "shift-down": "\x1b[1;2B",
    "shift-right": "\x1b[1;2C",
    "shift-left": "\x1b[1;2D",
}
PATIENCE = 30

# What pyte does not model: the alternate screen, the keyboard protocol and the questions.
_SPECIAL = re.compile(r"(\x1b\[(?:\?1049[hl]|[?<>]\d*u|c))")
_UNFINISHED = re.compile(r"\x1b(\[[ -?]*)?\Z")


class Terminal:
    """`with Terminal("play", path) as terminal:`. `kitty` is True, or the flags it supports."""

    def __init__(self, *arguments, program=CAVERNA, size=(80, 24), kitty=False, env=None, cwd=None):
        if os.name != "posix":
            pytest.skip("needs a Unix pseudo-terminal")
        columns, rows = size
        self.kitty = kitty
        self.keyboard_flags = []
        self.output = ""
        self._screens = {False: pyte.Screen(columns, rows), True: pyte.Screen(columns, rows)}
        self._streams = {which: pyte.Stream(screen) for which, screen in self._screens.items()}
        self.on_alternate_screen = False
        self._held_back = ""
        inherited = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS")}
        self.process = pexpect.spawn(
            program,
            [str(argument) for argument in arguments],
            env=inherited | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | (env or {}),
            cwd=cwd,
            dimensions=(rows, columns),
            encoding="utf-8",
        )
        self.process.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.close(force=True)

    @property
    def screen(self):
        return self._screens[self.on_alternate_screen]

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def press(self, *keys):
        """Type keys by name, or raw text."""
        for key in keys:
            self.process.send(KEYS.get(key, key))

    def click(self, *places, button=0):
        """Press at the first (column, row), drag through the others, and let go."""
        codes = [(button, "M"), *[(button + 32, "M")] * (len(places) - 1), (button, "m")]
        for (code, final), (x, y) in zip(codes, [*places, places[-1]], strict=True):
            self.press(f"\x1b[<{code};{x + 1};{y + 1}{final}")

    def find(self, text):
        """The column and row at which the text begins, once it is on the screen."""
        self.wait_for(re.escape(text))
        return next(
            (row.index(text), y) for y, row in enumerate(self.screen.display) if text in row
        )

    def resize(self, columns, rows):
        for screen in self._screens.values():
            screen.resize(rows, columns)
        self.process.setwinsize(rows, columns)

    def wait_for(self, pattern):
        """Wait until the screen matches the regular expression."""
        return self.wait_until(lambda: re.search(pattern, self.text), pattern)

    def wait_until(self, condition, what="the condition"):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            running = self.read(0.05)
            if not running and (found := condition()):
                break
            assert running, f"it ended without {what!r}:\n{self.text}"
            assert time.monotonic() < deadline, f"never saw {what!r}:\n{self.text}"
        return found

    def wait_for_exit(self):
        """The exit status, as a shell would give it."""
        deadline = time.monotonic() + PATIENCE
        while self.read(0.05):
            assert time.monotonic() < deadline, f"it never ended:\n{self.text}"
        self.process.wait()
        status = self.process.exitstatus
        return 128 + self.process.signalstatus if status is None else status

    def is_as_found(self):
        import termios

        cooked = termios.ECHO | termios.ICANON | termios.ISIG
        return (
            termios.tcgetattr(self.process.child_fd)[3] & cooked == cooked
            and not self.on_alternate_screen
            and not self.keyboard_flags
            and self.output.rfind("\x1b[?2004h") <= self.output.rfind("\x1b[?2004l")
            and self.output.rfind("\x1b[?1002h") <= self.output.rfind("\x1b[?1002l")
            and self.output.rfind("\x1b[?25l") <= self.output.rfind("\x1b[?25h")
        )

    def read(self, timeout):
        """Take in all that comes within `timeout`. False once the program has ended."""
        try:
            while True:
                self.take(self.process.read_nonblocking(65536, timeout))
                timeout = 0
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False

    def take(self, data):
        self.output += data
        data = self._held_back + data
        cut = found.start() if (found := _UNFINISHED.search(data)) else len(data)
        data, self._held_back = data[:cut], data[cut:]
        for index, piece in enumerate(_SPECIAL.split(data)):
            if index % 2:
                self._obey(piece[2:])
            else:
                self._streams[self.on_alternate_screen].feed(piece)

    def _obey(self, order):
        if order.startswith("?1049"):
            self.on_alternate_screen = order.endswith("h")
            self._screens[True].reset()
        elif order == "c":
            self.process.send("\x1b[?62c")
        elif self.kitty and order == "?u":
            supported = 31 if self.kitty is True else self.kitty
            self.process.send(f"\x1b[?{[0, *self.keyboard_flags][-1] & supported}u")
        elif self.kitty:
            assert self.on_alternate_screen or "\x1b[?1049h" not in self.output, (
                "each screen has its own flags, so these would stay set"
            )
            if order.startswith(">"):
                self.keyboard_flags.append(int(order[1:-1]))
            else:
                self.keyboard_flags.pop()
