"""`caverna edit`: a map editor for any game. It knows a game only by its map format and tiles."""

from pathlib import Path
from typing import Any

import click

from caverna import Game, Stage, Tool, hookimpl, takes_stage


@click.command("edit")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--game", metavar="NAME", help="If the file's extension or content does not say.")
@takes_stage
def command(stage: Stage, file: Path, game: str | None) -> None:
    """Draw a map in FILE, which may be new. The name of a bundled map opens a copy of it."""
    from caverna_edit.opening import edit_file

    edit_file(stage, file, game)


class EditMaps(Tool):
    name = "Edit a map"
    summary = "Draw a map of your own"

    def open(self, stage: Stage, game: type[Game[Any]], path: Path) -> None:
        from caverna_edit.opening import which_map_menu

        stage.push(which_map_menu(stage, game, path))


@hookimpl
def caverna_commands() -> list[click.Command]:
    return [command]


@hookimpl
def caverna_tools() -> list[type[Tool]]:
    return [EditMaps]
