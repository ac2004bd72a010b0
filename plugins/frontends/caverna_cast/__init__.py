"""A renderer that writes an asciinema v2 recording."""

import json
import os
import sys
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from typing import IO, TYPE_CHECKING

from caverna import Clock, InputError, Renderer, Scene, Theme, hookimpl

if TYPE_CHECKING:
    from caverna_cast.screen import Screen


class Cast(Renderer):
    name = "cast"
    summary = "An asciinema recording, to standard output or cast:FILE"

    def __init__(self, *, clock: Clock, argument: str = "", theme: Theme = "unicode") -> None:
        super().__init__(clock=clock, argument=argument, theme=theme)
        self._out: IO[str] = sys.stdout
        self._undo = ExitStack()
        self._screen: Screen | None = None

    def open(self) -> None:
        if not self.argument:
            # The recording is one JSON value a line, which an agent's `print` would spoil.
            self._undo.enter_context(redirect_stdout(sys.stderr))
            return
        path = Path(self.argument)
        mode = "a" if self._screen else "w"  # it is opened again after Ctrl-Z
        try:
            _check_replaceable(path)
            self._out = self._undo.enter_context(path.open(mode, encoding="utf-8"))
        except OSError as error:
            raise InputError(f"cannot be written: {error.strerror}.", self.argument) from None

    def draw(self, scene: Scene) -> None:
        if self._screen is None:
            from caverna_cast.screen import Screen

            screen = self._screen = Screen(scene, self.theme)
            size = {"width": screen.width, "height": screen.height}
            self._write({"version": 2, **size, "title": scene.title})
            self._output("\x1b[2J\x1b[?25l")
        if text := self._screen.change_to(scene):
            self._output(text)

    def close(self) -> None:
        with self._undo:
            if self._screen:
                self._output(f"\x1b[{self._screen.height};1H\x1b[?25h")

    def _output(self, text: str) -> None:
        self._write([round(self.clock.now(), 3), "o", text])

    def _write(self, record: object) -> None:
        print(json.dumps(record), file=self._out, flush=True)


def _check_replaceable(path: Path) -> None:
    if os.path.isfile(path):
        with path.open("rb") as file:
            beginning = file.read(100)
        if beginning and not beginning.replace(b" ", b"").startswith(b'{"version":'):
            raise InputError("this file is not a recording, and would be replaced.", str(path))


@hookimpl
def caverna_renderers() -> list[type[Renderer]]:
    return [Cast]
