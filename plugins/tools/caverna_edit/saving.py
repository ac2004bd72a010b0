"""The map's file: saving it, and the questions that keep work from being lost."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from caverna import (
    CavernaError,
    KeyEvent,
    MapSource,
    Menu,
    MenuRow,
    Scene,
    Screen,
    Stage,
    safe_file_name,
    warn,
    write_text,
)
from caverna_edit.canvas import Canvas

Then = Callable[[], object]
"""What to do once the work is safe. It is not called if the player goes back."""


class Saver:
    def __init__(self, stage: Stage, source: MapSource, canvas: Canvas, *, is_named: bool) -> None:
        self._stage, self._canvas, self._saved = stage, canvas, source
        self._is_named = is_named
        """If not, the source's path is only a name to offer."""
        self._on_disk = _contents(source.path)

    @property
    def source(self) -> MapSource:
        return replace(self._saved, rows=self._canvas.rows)

    @property
    def is_changed(self) -> bool:
        return self._canvas.rows != self._saved.rows

    def save(self, then: Then) -> None:
        self._canvas.finish()
        path = self._saved.path
        if not self._is_named:
            self.save_as(then)
        elif _contents(path) not in (None, self._on_disk):
            self._ask_to_replace(f"Another program has changed {path}.", path, then)
        else:
            self._write(path, then)

    def save_as(self, then: Then) -> None:
        def take(name: str) -> None:
            path = self._path_for(name)
            if os.path.exists(path):
                self._ask_to_replace(f"{path} exists.", path, self._pop_and(then))
            else:
                self._write(path, self._pop_and(then))

        self._stage.push(NamePrompt(self._stage, str(self._saved.path), take))

    def ask_before_leaving(self, leave: Then) -> None:
        def drop() -> None:
            self._saved = self.source
            leave()

        self._ask(
            f"The changes to {self._saved.path.name} are not saved.",
            MenuRow("s", "Save and leave", lambda: self.save(self._pop_and(leave))),
            MenuRow("d", "Drop the changes and leave", self._pop_and(drop)),
        )

    def rescue(self) -> None:
        """Keep the changes beside the file, when play ends and nobody can be asked."""
        path = self._saved.path
        with suppress(OSError, CavernaError):
            taken = [each.stem for each in path.parent.glob("*.bak")]
            path = path.with_name(safe_file_name(path.name, taken) + ".bak")
            write_text(path, self.source.text)
            warn(f"the changes that were not saved are in {path}.")

    def _path_for(self, name: str) -> Path:
        path = Path(os.path.expanduser(name.strip()))  # noqa: PTH111 - Path's raises on "~nobody"
        if (safe := safe_file_name(path.name)) != path.name:
            raise CavernaError(f"Not every system allows that name. Try {safe}.")
        extension = self._saved.format.extension
        return path if path.suffix.lower() == extension else path.with_name(path.name + extension)

    def _write(self, path: Path, then: Then) -> None:
        if os.path.exists(path) and not os.access(path, os.W_OK):
            raise CavernaError(f"{path} is read-only. The editor's menu can save it elsewhere.")
        write_text(path, self.source.text)
        self._saved = replace(self.source, path=path)
        self._is_named, self._on_disk = True, _contents(path)
        with suppress(CavernaError):  # a map with mistakes is saved too, but cannot be played
            self._stage.choose_map(path)
        then()

    def _ask_to_replace(self, reason: str, path: Path, then: Then) -> None:
        self._ask(
            reason, MenuRow("r", "Replace it", lambda: self._write(path, self._pop_and(then)))
        )

    def _ask(self, question: str, *answers: MenuRow) -> None:
        rows = [*answers, MenuRow("b", "Go back", self._stage.pop)]
        backdrop = Scene(title="Editor", text=(question,))
        # "Go back" is selected, so that Enter pressed by accident changes nothing.
        self._stage.push(Question(backdrop, rows, back=self._stage.pop, selected=len(answers)))

    def _pop_and(self, then: Then) -> Then:
        def act() -> None:
            self._stage.pop()
            then()

        return act


def _contents(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


class Question(Menu):
    def may_quit(self) -> bool:
        """It needs an answer first. Otherwise each Ctrl-C would add another question."""
        return False


class NamePrompt(Screen):
    """Typing replaces the name that is offered. After Backspace, typing adds to it."""

    takes_text = True

    def __init__(self, stage: Stage, offered: str, take: Callable[[str], None]) -> None:
        self._stage, self._name, self._take = stage, offered, take
        self._is_offered = True
        self._message = ""

    def scene(self) -> Scene:
        return Scene(
            kind="page",
            title="Save as",
            text=("Type a name for the file.", f"It goes in {Path.cwd()}", "", f"> {self._name}_"),
            message=self._message,
            hints=(("enter", "save"), ("esc", "back")),
        )

    def key(self, event: KeyEvent) -> None:
        character = " " if event.key == "space" else event.typed or event.key
        if event.kind == "release" or (event.kind == "repeat" and event.key != "backspace"):
            return
        self._message = ""
        if len(character) == 1:
            self._name, self._is_offered = self._name * (not self._is_offered) + character, False
        elif event.key == "backspace":
            self._name, self._is_offered = self._name[:-1], False
        elif event.key == "escape":
            self._stage.pop()
        elif event.key == "enter":
            try:
                self._take(self._name)
            except CavernaError as error:
                self._message = str(error)
