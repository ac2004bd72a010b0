"""Adds to a game's own scene what every match shows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from caverna.engine.game import Game
from caverna.engine.maze import Cell
from caverna.engine.scene import Scene, Tile


def with_status(
    scene: Scene,
    game: Game[Any],
    *,
    status: Sequence[tuple[str, str]],
    message: str,
    hints: Sequence[tuple[str, str]],
    banner: str = "",
    marks: Iterable[Cell] = (),
    directions: Sequence[tuple[Cell, str]] = (),
    captions: Iterable[tuple[Cell, str]] = (),
    note: Sequence[str] = (),
) -> Scene:
    """`marks`, `directions` and `captions` are at cells of the map."""
    marked = [*marks, *(cell for cell, _ in directions)]
    return replace(
        scene,
        title=scene.title or f"{game.name}: {game.layout.name}",
        status=(*scene.status, *status),
        legend=scene.legend or legend(game),
        banner=banner or scene.banner,
        message=message or scene.message,
        hints=tuple(hints),
        marks=frozenset(filter(None, (in_grid(scene, cell) for cell in marked))),
        directions=_placed(scene, directions),
        captions=(*scene.captions, *_placed(scene, captions)),
        text=(*scene.text, *filter(None, note)),
    )


def in_grid(scene: Scene, cell: Cell) -> Cell | None:
    """Where a cell of the map is in the scene's grid, if it is there."""
    x, y = cell[0] - scene.origin[0], cell[1] - scene.origin[1]
    return (x, y) if 0 <= y < len(scene.grid) and 0 <= x < len(scene.grid[0]) else None


def _placed(scene: Scene, texts: Iterable[tuple[Cell, str]]) -> tuple[tuple[Cell, str], ...]:
    return tuple((at, text) for cell, text in texts if (at := in_grid(scene, cell)))


def legend(game: Game[Any] | type[Game[Any]]) -> tuple[Tile, ...]:
    """The first tile of each meaning, except blank ones."""
    by_meaning: dict[str, Tile] = {}
    for tile in game.tiles:
        if tile.glyph != " ":
            by_meaning.setdefault(tile.meaning, tile)
    return tuple(by_meaning.values())
