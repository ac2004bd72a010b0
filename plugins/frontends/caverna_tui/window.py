"""Puts scenes on the terminal, and remembers what is there."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from prompt_toolkit.output import ColorDepth, create_output

from caverna import KeyEvent, PointerEvent, Scene, Theme
from caverna_tui.escapes import Display, alternate_screen
from caverna_tui.layout import compose
from caverna_tui.pen import Line, Pen
from caverna_tui.pointing import locate, steady_focus
from caverna_tui.stray_output import terminal_to_ourselves

_BITS = dict(zip(ColorDepth, (1, 4, 8, 24), strict=True))


class Window:
    def __init__(self, display: Display, theme: Theme) -> None:
        self._display = display
        self._pen = Pen(theme, _BITS[ColorDepth.from_env() or display.colours])
        self._shown: list[Line] = []
        self._size = display.size()

    def show(self, scene: Scene) -> None:
        height, width = self._size
        if scene.cursor:
            scene = replace(scene, focus=steady_focus(self._shown, scene))
        lines = compose(self._pen, scene, width, height)
        with suppress(OSError):  # on a hang-up, the signal ends play
            self._display.update(self._shown, lines)
        self._shown = lines

    def was_resized(self) -> bool:
        before, self._size = self._size, self._display.size()
        if self._size != before:
            self._shown = []  # the terminal may have moved or lost text, so all is sent again
        return self._size != before

    def locate(self, event: PointerEvent) -> PointerEvent | KeyEvent:
        return locate(self._shown, event)


@contextmanager
def full_screen(theme: Theme) -> Iterator[Window]:
    with terminal_to_ourselves() as terminal:
        if sys.platform == "win32":
            from caverna_tui.console import console_screen

            screen = console_screen(terminal)
        else:
            screen = alternate_screen(create_output(terminal))
        with screen as display:
            yield Window(display, theme)
