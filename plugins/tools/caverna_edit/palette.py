"""The marks that can be drawn, each with the tile that shows it."""

from dataclasses import replace
from functools import cache, lru_cache

from caverna import KeyEvent, MapSource, Tile
from caverna_edit.drawing import FLOOR, Rows


class Palette:
    def __init__(self, source: MapSource) -> None:
        self._format, self._game_tiles = source.format, source.game.tiles
        meanings = dict.fromkeys(self._format.marks.values())
        self.brushes = {mark: self._labelled(mark) for mark in map(self._format.mark, meanings)}
        """One mark of each meaning, and floor, each with its tile."""
        self.brushes[FLOOR] = Tile(meaning="floor", glyph=FLOOR)
        self.tile = cache(self._find_tile)
        # An edit changes few rows. The others stay the same objects, which are quick to compare.
        self._row = lru_cache(2 * self._format.max_side)(lambda row: tuple(map(self.tile, row)))

    def grid(self, rows: Rows) -> tuple[tuple[Tile, ...], ...]:
        return tuple(map(self._row, rows))

    def mark_for(self, event: KeyEvent) -> str | None:
        """The mark that the key types, in either letter case."""
        spellings = event.typed, event.key, event.key.upper()
        return next((mark for mark in spellings if mark in self._format.marks), None)

    def after(self, brush: str) -> str:
        marks = list(self.brushes)
        place = list(self.brushes.values()).index(self.tile(brush))
        return marks[(place + 1) % len(marks)]

    def _find_tile(self, mark: str) -> Tile:
        if mark in self._format.marks:
            mark = self._format.mark(self._format.marks[mark])
        glyph = mark if " " < mark <= "~" else "?"
        return self.brushes.get(mark) or Tile(meaning="unknown mark", glyph=glyph, colour="red")

    def _labelled(self, mark: str) -> Tile:
        """The game's tile of the same meaning, or else with the same glyph, or else a plain one."""
        meaning = self._format.marks[mark]
        names = ("start", "you", "player") if meaning == "start" else (meaning,)
        candidates = (
            *(tile for tile in self._game_tiles if tile.meaning in names),
            *(tile for tile in self._game_tiles if tile.glyph == mark),
            Tile(meaning=meaning, glyph=mark, solid=meaning == "wall"),
        )
        return replace(candidates[0], meaning=f"{mark} {meaning}")
