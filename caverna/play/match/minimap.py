"""A map of the ground seen so far, for a game that shows only part of it at a time."""

from dataclasses import replace
from typing import Any

from caverna.engine.game import Game
from caverna.engine.keys import DIRECTION_KEYS, KeyEvent
from caverna.engine.maze import DIRECTIONS, Cell
from caverna.engine.scene import Scene, Tile
from caverna.frontend.screen import Screen, ScreenStack

_WIDEST, _TALLEST = 120, 80  # of the part that is offered for drawing
_CELLS_A_PAN = 5


class ExploredMap:
    """Made only from the scenes that the player was shown, so it cannot give anything away."""

    def __init__(self, game: Game[Any], unseen: Tile) -> None:
        self._game, self._unseen = game, unseen
        self._rows: dict[int, list[Tile]] = {}
        self._blank_row = [unseen] * game.layout.width
        self._changes: list[tuple[int, Cell, Tile]] = []
        """Each turn on which a known cell changed, and what it was before."""
        self.player = game.position(game.start())
        self._player_tile = unseen
        self._left, self._top = self._right, self._bottom = self.player

    @classmethod
    def of(cls, game: Game[Any]) -> "ExploredMap | None":
        unseen = next((tile for tile in game.tiles if tile.unseen), None)
        return cls(game, unseen) if unseen else None

    def see(self, state: Any, turn: int) -> None:
        scene, layout = self._game.scene(state), self._game.layout
        self.player = self._game.position(state)
        left, top = scene.origin
        for y in range(max(top, 0), min(top + len(scene.grid), layout.height)):
            known, shown = self._rows.get(y) or self._blank_row[:], scene.grid[y - top]
            self._rows[y] = known
            for x in range(max(left, 0), min(left + len(shown), layout.width)):
                tile = shown[x - left]
                if tile is known[x] or tile.unseen:
                    continue
                if (x, y) == self.player:
                    self._player_tile = tile  # kept apart, or the player would leave copies
                    continue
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


class MapScreen(Screen):
    def __init__(self, stack: ScreenStack, explored: ExploredMap, board: Scene) -> None:
        self._stack, self._explored, self._board = stack, explored, board
        self._centre = explored.player

    def scene(self) -> Scene:
        return replace(
            self._explored.scene(self._centre),
            title=f"{self._board.title}, as explored",
            legend=self._board.legend,
            hints=(("arrows", "scroll"), ("m or esc", "back")),
        )

    def key(self, event: KeyEvent) -> None:
        if event.key in DIRECTION_KEYS and event.kind != "release":
            (x, y), (dx, dy) = self._centre, DIRECTIONS[DIRECTION_KEYS[event.key]]
            self._centre = self._explored.nearest((x + dx * _CELLS_A_PAN, y + dy * _CELLS_A_PAN))
        elif event.kind in ("tap", "press"):
            self._stack.pop()


def _span(centre: int, first: int, last: int, most: int) -> range:
    start = max(first, min(centre - most // 2, last + 1 - most))
    return range(start, min(last + 1, start + most))
