"""A map of the ground seen so far, for a game that shows only part of it at a time."""

from math import dist
from typing import Any

from caverna.engine.game import Game
from caverna.engine.maze import Cell
from caverna.engine.scene import Scene, Tile

_WIDEST, _TALLEST = 120, 80  # a scene holds at most this many cells of the map

UNEXPLORED = Tile(
    meaning="not explored", glyph="?", symbol="░░", pictures="x", colour="grey", unseen=True
)
"""A cell that has never been on the screen, and so may be anything, a wall too."""


def is_floor(tile: Tile) -> bool:
    """Whether the cell is seen to be empty."""
    return (tile.glyph == " " or tile.meaning == "floor") and not (tile.unseen or tile.solid)


def is_thing(tile: Tile) -> bool:
    """Whether something is seen to stand or lie in the cell, such as a monster or an arrow."""
    return not (is_floor(tile) or tile.unseen or tile.solid)


class ExploredMap:
    """Made only from the scenes that the player was shown, so it cannot give anything away."""

    def __init__(self, game: Game[Any], start: Any) -> None:
        self._game = game
        self._rows: dict[int, list[Tile]] = {}
        self._blank_row = [UNEXPLORED] * game.layout.width
        self._changes: list[tuple[int, Cell, Tile]] = []
        """Each turn on which a known cell changed, and what it was before."""
        self.player = game.position(start)
        self._player_tile = UNEXPLORED
        self.discoveries = 0
        """How often a thing has been seen in a cell where none was known."""
        self._left, self._top = self._right, self._bottom = self.player

    def __getitem__(self, cell: Cell) -> Tile:
        x, y = cell
        row = self._rows.get(y, ())
        return row[x] if 0 <= x < len(row) else UNEXPLORED

    def see(self, scene: Scene, state: Any, turn: int) -> None:
        layout, self.player = self._game.layout, self._game.position(state)
        left, top = scene.origin
        for y in range(max(top, 0), min(top + len(scene.grid), layout.height)):
            known, shown = self._rows.get(y) or self._blank_row[:], scene.grid[y - top]
            self._rows[y] = known
            for x in range(max(left, 0), min(left + len(shown), layout.width)):
                tile = shown[x - left]
                if tile is known[x] or (tile.unseen and known[x] is not UNEXPLORED):
                    continue
                if (x, y) == self.player:
                    self._player_tile = tile  # if stored in the map, it would leave a trail
                    continue
                self.discoveries += is_thing(tile) and not is_thing(known[x])
                if known[x].unseen:
                    self._include(x, y)
                else:
                    self._changes.append((turn, (x, y), known[x]))
                known[x] = tile

    def rewind(self, turn: int) -> None:
        """What was taken or killed after that turn is back. The ground stays explored."""
        while self._changes and self._changes[-1][0] > turn:
            _, (x, y), tile = self._changes.pop()
            self._rows[y][x] = tile

    def things(self) -> list[Cell]:
        """Where things were last seen, the nearest to the player first."""
        rows = self._rows.items()
        cells = [(x, y) for y, row in rows for x, tile in enumerate(row) if is_thing(tile)]
        return sorted(set(cells) - {self.player}, key=lambda cell: (dist(cell, self.player), cell))

    def nearest(self, cell: Cell) -> Cell:
        """The cell, or the nearest within the bounds of what has been seen."""
        x, y = cell
        return min(max(x, self._left), self._right), min(max(y, self._top), self._bottom)

    def scene(self, centre: Cell | None = None) -> Scene:
        x, y = self.player
        self._include(x, y)
        centre = centre or self.player
        across = _span(centre[0], self._left, self._right, _WIDEST)
        down = _span(centre[1], self._top, self._bottom, _TALLEST)
        rows = [self._rows.get(at, self._blank_row)[across.start : across.stop] for at in down]
        if x in across and y in down:
            rows[y - down.start][x - across.start] = self._player_tile
        return Scene(
            kind="map",
            title="Explored",
            grid=tuple(map(tuple, rows)),
            origin=(across.start, down.start),
            focus=(centre[0] - across.start, centre[1] - down.start),
        )

    def _include(self, x: int, y: int) -> None:
        self._left, self._right = min(self._left, x), max(self._right, x)
        self._top, self._bottom = min(self._top, y), max(self._bottom, y)


def _span(centre: int, first: int, last: int, most: int) -> range:
    start = max(first, min(centre - most // 2, last + 1 - most))
    return range(start, min(last + 1, start + most))
