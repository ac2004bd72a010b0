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
    left, top = scene.origin
    width, height = len(scene.grid[0]), len(scene.grid)

    def in_grid(cells: Iterable[Cell]) -> list[Cell]:
        shifted = ((x - left, y - top) for x, y in cells)
        return [(x, y) for x, y in shifted if 0 <= x < width and 0 <= y < height]

    return replace(
        scene,
        title=scene.title or f"{game.name}: {game.layout.name}",
        status=(*scene.status, *status),
        legend=scene.legend or legend(game),
        banner=banner or scene.banner,
        message=message or scene.message,
        hints=tuple(hints),
        marks=frozenset(in_grid([*marks, *(cell for cell, _ in directions)])),
        directions=tuple((at, way) for cell, way in directions for at in in_grid([cell])),
        captions=(*scene.captions, *((at, text) for c, text in captions for at in in_grid([c]))),
        text=(*scene.text, *filter(None, note)),
    )


def legend(game: Game[Any] | type[Game[Any]]) -> tuple[Tile, ...]:
    """The first tile of each meaning, blank ones apart."""
    by_meaning: dict[str, Tile] = {}
    for tile in game.tiles:
        if tile.glyph != " ":
            by_meaning.setdefault(tile.meaning, tile)
    return tuple(by_meaning.values())
