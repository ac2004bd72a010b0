"""Opens the editor on a file, on a copy of a bundled map, or on a new map."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from caverna import CavernaError, Game, MapSource, Menu, MenuRow, Scene, Stage
from caverna_edit.draft import Draft
from caverna_edit.drawing import FLOOR, Rows
from caverna_edit.editor import Editor

_WIDTH, _HEIGHT = 13, 9


def edit_file(stage: Stage, path: Path, game: str | None = None) -> None:
    for map_set in () if os.path.exists(path) or path.suffix else stage.registry.map_sets:
        for name, bundled in map_set.maps.items():
            if path.as_posix() in (name, bundled.stem) and game in (None, map_set.game):
                _edit_copy(stage, bundled, map_set.game)
                return
    source = MapSource.read(path, game=game, registry=stage.registry)
    source = replace(source, rows=source.rows or _first_map(stage, source))
    stage.push(Editor(stage, Draft(source, has_file=True)))


def which_map_menu(stage: Stage, game: type[Game[Any]], chosen: Path) -> Menu:
    def new() -> None:
        map_format = game.formats[0]
        source = MapSource(path=Path(f"my-map{map_format.extension}"), game=game, format=map_format)
        source = replace(source, rows=_first_map(stage, source))
        stage.push(Editor(stage, Draft(source, has_file=False)))

    def pick(path: Path) -> None:
        MapSource.read(path, registry=stage.registry)  # a fault is shown among the files
        stage.pop()
        edit_file(stage, path)

    is_bundled = any(chosen in map_set.paths for map_set in stage.registry.map_sets)
    edit = _edit_copy if is_bundled else edit_file
    label = f"A copy of {chosen.stem}" if is_bundled else chosen.name
    rows = [
        MenuRow("n", f"A new map for {game.name}", new),
        MenuRow("c", label, partial(edit, stage, chosen, game.name)),
        MenuRow("f", "Another file", partial(stage.pick_map, pick)),
    ]
    return Menu(Scene(title="Edit a map"), rows, back=stage.pop)


def _edit_copy(stage: Stage, path: Path, game: str) -> None:
    source = MapSource.read(path, game=game, registry=stage.registry)
    source = replace(source, path=Path(f"my-{source.path.name}"))
    stage.push(Editor(stage, Draft(source, has_file=False)))


def _first_map(stage: Stage, source: MapSource) -> Rows:
    """A room with one of each mark. If the game needs more than that, its first bundled map."""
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
