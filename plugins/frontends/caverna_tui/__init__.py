"""The full-screen renderer."""

import os
import sys
from contextlib import ExitStack
from typing import TYPE_CHECKING

from caverna import CavernaError, Clock, KeyEvent, PointerEvent, Renderer, Scene, Theme, hookimpl

if TYPE_CHECKING:
    from caverna_tui.window import Window


class Tui(Renderer):
    name = "tui"
    summary = "Full screen, in colour"
    uses_pointer = True

    _window: "Window"

    def __init__(self, *, clock: Clock, argument: str = "", theme: Theme = "unicode") -> None:
        super().__init__(clock=clock, argument=argument, theme=theme)
        if not sys.stdout.isatty():
            raise CavernaError("the full screen needs a terminal. Here, use --renderer text.")
        if os.environ.get("TERM") in ("dumb", "unknown"):
            raise CavernaError("TERM=dumb cannot show the full screen. Use --renderer text.")
        self._undo = ExitStack()

    @property
    def live(self) -> bool:
        return True

    def open(self) -> None:
        # prompt_toolkit takes a tenth of a second to import, which other commands should not pay.
        from caverna_tui.window import full_screen

        self._window = self._undo.enter_context(full_screen(self.theme))

    def draw(self, scene: Scene) -> None:
        self._window.show(scene)

    def was_resized(self) -> bool:
        return self._window.was_resized()

    def locate(self, event: PointerEvent) -> PointerEvent | KeyEvent:
        return self._window.locate(event)

    def close(self) -> None:
        self._undo.close()


@hookimpl
def caverna_renderers() -> list[type[Renderer]]:
    return [Tui]
