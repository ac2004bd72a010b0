"""Scenes to try a renderer with."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from caverna.engine.game import Game
from caverna.engine.match import Match, narrate
from caverna.engine.scene import MenuItem, Scene, Tile
from caverna.frontend.board import with_status

_TURNS = 12
_WALL = Tile(meaning="wall", glyph="#", symbol="██", colour="grey", solid=True)
_FLOOR, _PLAYER = Tile(meaning="floor", glyph=" "), Tile(meaning="you", glyph="@", colour="cyan")

BOARD = Scene(title="Title", grid=((_WALL,) * 3, (_WALL, _PLAYER, _FLOOR)), focus=(1, 1))
_MENU = (MenuItem(key="p", label="Play", selected=True), MenuItem(key="", label="Quit"))
_MOVED_ON = (replace(_MENU[0], selected=False), replace(_MENU[1], selected=True))

CHANGES = {
    "`grid`": (BOARD, replace(BOARD, grid=((_WALL,) * 3, (_WALL, _FLOOR, _PLAYER)))),
    "`status`": (BOARD, replace(BOARD, status=(("Turns", "7"),))),
    "`message`": (BOARD, replace(BOARD, message="Well done.")),
    "`banner`": (BOARD, replace(BOARD, banner="Paused")),
    "`text`": (Scene(text=("Help",)), Scene(text=("Scores",))),
    "`menu` beside a grid": (BOARD, replace(BOARD, menu=_MENU)),
    "selected item of the `menu`": (Scene(menu=_MENU), Scene(menu=_MOVED_ON)),
}
"""Pairs of scenes that differ only in one part, without which a game cannot be played."""

ODD = {
    "an empty scene": Scene(),
    "a grid with no focus": replace(BOARD, focus=None),
    "a grid of one cell": Scene(grid=((_PLAYER,),), focus=(0, 0)),
    "a grid larger than the screen": Scene(grid=((_WALL, _FLOOR) * 100,) * 200, focus=(199, 199)),
    "marked cells": replace(BOARD, marks=frozenset({(0, 0), (2, 1)})),
    "an arrow on a cell": replace(BOARD, directions=(((2, 1), "right"),)),
    "an editor": replace(
        BOARD,
        kind="editor",
        cursor=(2, 1),
        faults=frozenset({(0, 0)}),
        legend=(_WALL,),
        brush=_WALL,
    ),
    "very long text": replace(BOARD, title="t" * 300, message="m" * 900, status=(("s" * 99,) * 2,)),
    "a long menu": Scene(menu=(*[_MENU[1]] * 99, _MENU[0])),
}


def scenes_of(game: Game[Any]) -> Iterator[Scene]:
    """Those of a short random match, animations included, and one that holds every tile."""
    match, chooser = Match(game), Random(0)
    yield Scene(grid=(game.tiles,), legend=game.tiles)
    yield from (frame.scene for frame in game.opening(match.state))
    while match.result is None and match.turn < _TURNS:
        before = match.state
        step = match.play(chooser.choice(match.observe().actions))
        yield from (frame.scene for frame in game.animation(before, step))
        status, hints = [("Turns", str(match.turn))], [("q", "quit")]
        yield with_status(
            game.scene(step.state), game, status=status, message=narrate(step), hints=hints
        )
