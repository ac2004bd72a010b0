"""A renderer that writes an asciinema v2 recording."""

import json
import sys
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from typing import IO

from caverna import Clock, InputError, Renderer, Scene, Theme, hookimpl
from caverna_cast.picture import picture, screen_size


class Cast(Renderer):
    name = "cast"
    summary = "An asciinema recording, to standard output or cast:FILE"

    def __init__(self, *, clock: Clock, argument: str = "", theme: Theme = "unicode") -> None:
        super().__init__(clock=clock, argument=argument, theme=theme)
        self._out: IO[str] = sys.stdout
        self._undo = ExitStack()
        self._size: tuple[int, int] | None = None
        self._shown: list[str] = []

    def open(self) -> None:
        if not self.argument:
            # The recording is one JSON value a line, which an agent's `print` would spoil.
            self._undo.enter_context(redirect_stdout(sys.stderr))
            return
        path = Path(self.argument)
        mode = "a" if self._shown else "w"  # it is opened again after Ctrl-Z
        try:
            _check_replaceable(path)
            self._out = self._undo.enter_context(path.open(mode, encoding="utf-8"))
        except OSError as error:
            raise InputError(f"cannot be written: {error.strerror}.", self.argument) from None

    def draw(self, scene: Scene) -> None:
        if self._size is None:
            width, height = self._size = screen_size(scene)
            self._write({"version": 2, "width": width, "height": height, "title": scene.title})
            self._output("\x1b[2J\x1b[?25l")
        lines = picture(scene, *self._size, self.theme)
        changed = [y for y, line in enumerate(lines) if self._shown[y : y + 1] != [line]]
        if changed:
            self._output("".join(f"\x1b[{y + 1};1H\x1b[2K{lines[y]}" for y in changed))
        self._shown = lines

    def close(self) -> None:
        with self._undo:
            if self._size is not None:
                self._output(f"\x1b[{self._size[1]};1H\x1b[?25h")

    def _output(self, text: str) -> None:
        self._write([round(self.clock.now(), 3), "o", text])

    def _write(self, record: object) -> None:
        print(json.dumps(record), file=self._out, flush=True)


def _check_replaceable(path: Path) -> None:
    if path.is_file():
        with path.open("rb") as file:
            beginning = file.read(100)
        if beginning and not beginning.replace(b" ", b"").startswith(b'{"version":'):
            raise InputError("this file is not a recording, and would be replaced.", str(path))


@hookimpl
def caverna_renderers() -> list[type[Renderer]]:
    return [Cast]
