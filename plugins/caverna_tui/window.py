"""Puts lines on the alternate screen, through prompt_toolkit, which sends only what changed."""

from contextlib import suppress
from typing import TextIO

from prompt_toolkit.application import Application
from prompt_toolkit.application.current import set_app
from prompt_toolkit.input import DummyInput
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.output import create_output
from prompt_toolkit.styles import Style

from caverna import Scene, Theme
from caverna_tui.layout import compose
from caverna_tui.style import STYLES


class FullScreen(UIControl):
    """The application never runs: the core's driver has the loop, and an input source the keys."""

    def __init__(self, terminal: TextIO, theme: Theme) -> None:
        self._theme = theme
        self._scene = Scene()
        self._app: Application[None] = Application(
            layout=Layout(Window(self, always_hide_cursor=True)),
            style=Style.from_dict(STYLES),
            include_default_pygments_style=False,
            full_screen=True,
            input=DummyInput(),
            output=create_output(terminal),
        )

    def show(self, scene: Scene) -> None:
        self._scene = scene
        with set_app(self._app), suppress(OSError):  # on a hang-up, the signal ends play
            self._app.renderer.render(self._app, self._app.layout)

    def leave(self) -> None:
        with suppress(OSError):
            self._app.output.show_cursor()  # prompt_toolkit 3.0.48 does not on its own
            self._app.renderer.erase()

    def create_content(self, width: int, height: int) -> UIContent:
        lines = compose(self._scene, width, height, self._theme)
        return UIContent(lambda row: [*lines[row]], line_count=len(lines), show_cursor=False)
