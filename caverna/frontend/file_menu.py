"""A menu that walks through folders to pick a file."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from caverna.engine.scene import Scene
from caverna.frontend.menu import Menu, MenuRow, letters_for
from caverna.frontend.screen import ScreenStack
from caverna.support.errors import unreadable


def file_menu(
    stack: ScreenStack,
    title: str,
    folder: Path,
    files_in: Callable[[Path], Iterable[Path]],
    pick: Callable[[Path], object],
    pick_folder: Callable[[Path], object] | None = None,
) -> Menu:
    def enter(other: Path) -> None:
        menu = file_menu(stack, title, other, files_in, pick, pick_folder)
        stack.pop()
        stack.push(menu)

    try:
        folder = folder.resolve()
        names = sorted(path.name for path in folder.iterdir() if os.path.isdir(path))
    except OSError as error:
        raise unreadable(folder, error) from None
    files = list(files_in(folder))
    rows: list[tuple[str, Callable[[], object]]] = [(f.name, partial(pick, f)) for f in files]
    if pick_folder and len(files) > 1:
        rows.append(("All of these, as a set", partial(pick_folder, folder)))
    rows += [(f"{name}/", partial(enter, folder / name)) for name in names if name[0] != "."]
    letters = letters_for(label for label, _ in rows)
    entries = [MenuRow(key, label, act) for key, (label, act) in zip(letters, rows, strict=True)]
    entries.append(MenuRow(".", "../", partial(enter, folder.parent)))
    message = "" if files else "There is none in this folder."
    backdrop = Scene(title=f"{title}: {folder}", message=message)
    return Menu(backdrop, entries, back=stack.pop)
