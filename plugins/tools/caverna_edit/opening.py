"""Opens the editor on a file, on a copy of a bundled map, or on a new map."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from caverna import CavernaError, Game, MapSource, Menu, MenuRow, Scene, Stage
from caverna_edit.drawing import FLOOR, Rows
from caverna_edit.editor import Editor

_WIDTH, _HEIGHT = 13, 9


def edit_file(stage: Stage, path: Path, game: str | None = None) -> None:
    """A name without an extension that is no file may be that of a bundled map."""
    for map_set in () if os.path.exists(path) or path.suffix else stage.registry.map_sets:
        for name, bundled in map_set.maps.items():
            if path.as_posix() in (name, bundled.stem) and game in (None, map_set.game):
                source = MapSource.read(bundled, game=map_set.game, registry=stage.registry)
                _edit(stage, _copy(source), is_named=False)
                return
    _edit(stage, MapSource.read(path, game=game, registry=stage.registry), is_named=True)


def which_map_menu(stage: Stage, game: type[Game[Any]], chosen: Path) -> Menu:
    """Each row closes this menu, so that leaving the editor leads to the main menu."""
    is_bundled = any(chosen in map_set.paths for map_set in stage.registry.map_sets)

    def new() -> None:
        map_format = game.formats[0]
        source = MapSource(path=Path(f"my-map{map_format.extension}"), game=game, format=map_format)
        stage.pop()
        _edit(stage, source, is_named=False)

    def edit_chosen() -> None:
        source = MapSource.read(chosen, game=game.name, registry=stage.registry)
        stage.pop()
        _edit(stage, _copy(source) if is_bundled else source, is_named=not is_bundled)

    def edit_picked(path: Path) -> None:
        source = MapSource.read(path, registry=stage.registry)
        stage.pop()  # the list of files
        stage.pop()
        _edit(stage, source, is_named=True)

    rows = [
        MenuRow("n", f"A new map for {game.name}", new),
        MenuRow("c", f"A copy of {chosen.stem}" if is_bundled else chosen.name, edit_chosen),
        MenuRow("f", "Another file", lambda: stage.pick_map(edit_picked)),
    ]
    return Menu(Scene(title="Edit a map"), rows, back=stage.pop)


def _copy(source: MapSource) -> MapSource:
    return replace(source, path=Path(f"my-{source.path.name}"))


def _edit(stage: Stage, source: MapSource, *, is_named: bool) -> None:
    source = replace(source, rows=source.rows or _first_map(stage, source))
    stage.push(Editor(stage, source, is_named=is_named))


def _first_map(stage: Stage, source: MapSource) -> Rows:
    """A room with one of each mark. If the game refuses that, its first bundled map."""
    map_format, wall = source.format, source.format.mark("wall")
    meanings = dict.fromkeys(["start", *map_format.marks.values()])
    marks = "  ".join(map_format.mark(meaning) for meaning in meanings if meaning != "wall")
    middle = marks.center(max(_WIDTH - 2, len(marks) + 1))
    empty = [FLOOR * len(middle)] * (_HEIGHT // 2 - 1)
    border = wall * (len(middle) + 2)
    room = (border, *(wall + row + wall for row in (*empty, middle, *empty)), border)
    with suppress(CavernaError):
        game = replace(source, rows=room).load()
        if not game.outcome(game.start()):
            return room
    sets = [each for each in stage.registry.map_sets if each.game == source.game.name]
    for path in (path for each in sets for path in each.paths):
        if path.suffix == map_format.extension:
            return MapSource.read(path, game=source.game.name, registry=stage.registry).rows
    return room
