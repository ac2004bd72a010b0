"""Saving, and the questions that keep work from being lost."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from caverna import CavernaError, KeyEvent, Menu, MenuRow, Scene, Screen, Stage, safe_file_name
from caverna_edit.draft import Draft

Then = Callable[[], object]


class Saver:
    """Each method calls `then` once the work is safe, and not at all if the player goes back."""

    def __init__(self, stage: Stage, draft: Draft) -> None:
        self._stage, self._draft = stage, draft
        self.is_asking = False

    def save(self, then: Then) -> None:
        path = self._draft.source.path
        if not self._draft.has_file:
            self.save_as(then)
        elif self._draft.was_changed_elsewhere:
            self._ask_to_replace(f"Another program has changed {path}.", path, then)
        else:
            self._write(path, then)

    def save_as(self, then: Then) -> None:
        def take(name: str) -> None:
            path = self._path_for(name)
            if os.path.exists(path):
                self._ask_to_replace(f"{path} exists.", path, lambda: self._close(then))
            else:
                self._write(path, lambda: self._close(then))

        self._stage.push(NamePrompt(self._stage, str(self._draft.source.path), take))

    def before_leaving(self, then: Then) -> None:
        self._ask(
            f"The changes to {self._draft.source.path.name} are not saved.",
            ("s", "Save and leave", lambda: self.save(then)),
            ("d", "Drop the changes and leave", then),
        )

    def _path_for(self, name: str) -> Path:
        path = Path(os.path.expanduser(name.strip()))  # noqa: PTH111 - Path's raises on "~nobody"
        if (safe := safe_file_name(path.name)) != path.name:
            raise CavernaError(f"Not every system allows that name. Try {safe}.")
        extension = self._draft.source.format.extension
        return path if path.suffix.lower() == extension else path.with_name(path.name + extension)

    def _write(self, path: Path, then: Then) -> None:
        self._draft.save(path)
        with suppress(CavernaError):  # a map with mistakes is saved too, but cannot be played
            self._stage.choose_map(path)
        then()

    def _ask_to_replace(self, reason: str, path: Path, then: Then) -> None:
        self._ask(reason, ("r", "Replace it", lambda: self._write(path, then)))

    def _ask(self, question: str, *answers: tuple[str, str, Then]) -> None:
        def show() -> None:
            self.is_asking = True
            self._stage.push(menu)

        def hide() -> None:
            self.is_asking = False
            self._stage.pop()

        def answer(act: Then) -> None:
            hide()
            try:
                act()
            except CavernaError:
                show()  # the menu shows the error, and offers the choice again
                raise

        rows = [MenuRow(key, label, partial(answer, act)) for key, label, act in answers]
        rows.append(MenuRow("b", "Go back", hide))
        backdrop = Scene(title="Editor", text=(question,))
        # Going back is selected, so that a stray Enter changes nothing.
        menu = Menu(backdrop, rows, back=hide, selected=len(answers))
        show()

    def _close(self, then: Then) -> None:
        self._stage.pop()
        then()


class NamePrompt(Screen):
    """The first key that is typed replaces the name on offer. Backspace edits it."""

    takes_text = True

    def __init__(self, stage: Stage, offered: str, take: Callable[[str], None]) -> None:
        self._stage, self._name, self._take = stage, offered, take
        self._is_offered = True
        self._message = ""

    def scene(self) -> Scene:
        return Scene(
            kind="page",
            title="Save as",
            text=(f"Type a name for the file, in {Path.cwd()}", "", f"> {self._name}_"),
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
