"""The full-screen renderer."""

import os
import sys
from contextlib import ExitStack
from typing import TYPE_CHECKING

from caverna import CavernaError, Clock, Renderer, Scene, Theme, hookimpl

if TYPE_CHECKING:
    from caverna_tui.window import FullScreen


class Tui(Renderer):
    name = "tui"
    summary = "Full screen, in colour"

    def __init__(self, *, clock: Clock, argument: str = "", theme: Theme = "unicode") -> None:
        super().__init__(clock=clock, argument=argument, theme=theme)
        if not sys.stdout.isatty():
            raise CavernaError("the full screen needs a terminal. Here, use --renderer text.")
        if os.environ.get("TERM") in ("dumb", "unknown"):
            raise CavernaError("TERM=dumb cannot show the full screen. Use --renderer text.")
        self._undo = ExitStack()
        self._screen: FullScreen | None = None

    @property
    def live(self) -> bool:
        return True

    def open(self) -> None:
        # prompt_toolkit takes a tenth of a second to import, which other commands should not pay.
        from caverna_tui.stray_output import terminal_to_ourselves
        from caverna_tui.window import FullScreen

        with ExitStack() as undo:
            self._screen = FullScreen(undo.enter_context(terminal_to_ourselves()), self.theme)
            undo.callback(self._screen.leave)
            self._undo = undo.pop_all()

    def draw(self, scene: Scene) -> None:
        assert self._screen is not None
        self._screen.show(scene)

    def close(self) -> None:
        self._undo.close()


@hookimpl
def caverna_renderers() -> list[type[Renderer]]:
    return [Tui]
