"""Play in a real Windows console: keys go into its input queue, and its screen is read back.

Each test runs in a child process with a hidden console of its own, which it shares with the game.
"""

import ctypes
import functools
import re
import subprocess
import sys
import time
from ctypes import byref
from pathlib import Path

import pytest

from tests.plugins.frontends.input.records import down, mouse, tap, up

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs the Windows console")
PATIENCE = 60


def in_a_console(test):
    @functools.wraps(test)
    def run_in_child():
        code = f"import {__name__.rpartition('.')[2]} as t; t.{test.__name__}.__wrapped__()"
        paths = [str(Path(__file__).parent), str(Path(__file__).parents[2])]
        child = subprocess.run(
            [sys.executable, "-c", f"import sys; sys.path += {paths!r}; {code}"],
            creationflags=subprocess.CREATE_NO_WINDOW,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
        assert child.returncode == 0, child.stderr.decode(errors="replace")

    return run_in_child


def opened(device):
    return Path(device).open("rb" if device == "CONIN$" else "wb", buffering=0)


def call(function, device, *arguments):
    """`CONOUT$` is opened anew each time, since it means the screen buffer that is showing."""
    import msvcrt

    with opened(device) as file:
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(file.fileno()))
        assert getattr(ctypes.windll.kernel32, function)(handle, *arguments), function


def screen():
    from prompt_toolkit.win32_types import CONSOLE_SCREEN_BUFFER_INFO, COORD

    info, read, rows = CONSOLE_SCREEN_BUFFER_INFO(), ctypes.c_ulong(), []
    call("GetConsoleScreenBufferInfo", "CONOUT$", byref(info))
    for y in range(info.srWindow.Top, info.srWindow.Bottom + 1):
        row = ctypes.create_unicode_buffer(info.dwSize.X)
        call("ReadConsoleOutputCharacterW", "CONOUT$", row, len(row), COORD(0, y), byref(read))
        rows.append(row[:].rstrip())
    return "\n".join(rows)


def modes():
    found = {"CONIN$": ctypes.c_ulong(), "CONOUT$": ctypes.c_ulong()}
    for device, mode in found.items():
        call("GetConsoleMode", device, byref(mode))
    return [mode.value for mode in found.values()]


def send(*records):
    array = (type(records[0]) * len(records))(*records)
    call("WriteConsoleInputW", "CONIN$", array, len(array), byref(ctypes.c_ulong()))


def wait_for(pattern):
    deadline = time.monotonic() + PATIENCE
    while not (found := re.search(pattern, screen())):
        assert time.monotonic() < deadline, f"never saw {pattern!r}:\n{screen()}"
        time.sleep(0.2)
    return found


def resize(columns, rows):
    from prompt_toolkit.win32_types import COORD, SMALL_RECT

    call("SetConsoleWindowInfo", "CONOUT$", True, byref(SMALL_RECT(0, 0, columns - 1, rows - 1)))
    call("SetConsoleScreenBufferSize", "CONOUT$", COORD(columns, rows))


class Caverna:
    """Leaving the block checks the exit status, and that the console is as it was found."""

    def __init__(self, *arguments, status=0):
        self.arguments, self.status = arguments, status

    def __enter__(self):
        with opened("CONIN$") as keys, opened("CONOUT$") as display:
            resize(80, 24)
            display.write(b"the shell's prompt\r\n")
            self.modes = modes()
            command = [sys.executable, "-m", "caverna", *self.arguments]
            self.process = subprocess.Popen(command, stdin=keys, stdout=display, stderr=display)

    def __exit__(self, failure, *_):
        try:
            if not failure:
                assert self.process.wait(PATIENCE) == self.status, screen()
                assert screen().startswith("the shell's prompt")
                assert "Traceback" not in screen()
                assert modes() == self.modes
        finally:
            self.process.kill()


def walk_to_the_monster():
    wait_for("Quiver")
    assert "█" in screen()
    send(*tap("right") * 6)
    wait_for(r"Quiver +1(?s:.*)Turns +6")


@in_a_console
def test_win_a_lesson_by_holding_space():
    with Caverna("play", "04-first-arrow"):
        walk_to_the_monster()
        send(down(" "))
        wait_for("Bow raised")
        send(up(" "))
        wait_for(r"\A(?!(?s:.*)Bow raised)")
        send(down(" "), down("right"), up("right"), up(" "))
        wait_for(r"Quiver +0(?s:.*)Turns +7")
        send(*tap("right") * 4)
        wait_for("You won")
        send(*tap("q"))


@in_a_console
def test_win_it_where_each_release_comes_straight_after_its_press():
    with Caverna("play", "04-first-arrow"):
        walk_to_the_monster()
        send(*tap(" "))
        wait_for("Bow raised")
        send(*tap("right"))
        wait_for(r"Quiver +0(?s:.*)Turns +7")
        send(*tap("right") * 4)
        wait_for("You won")
        send(*tap("q"))


@in_a_console
def test_the_menu_takes_the_mouse_a_new_size_and_ctrl_c():
    with Caverna(status=130):
        before = wait_for(r"(?s)\A(.*)Help")[1].split("\n")
        place = len(before[-1]), len(before) - 1
        send(mouse(place, buttons=1), mouse(place))
        wait_for("Monsters never move")
        send(*tap("\x1a"))  # Windows cannot suspend a program, so Ctrl-Z is just a key
        resize(40, 10)
        wait_for("Window too small: 40x10")
        send(*tap("\x03"))
