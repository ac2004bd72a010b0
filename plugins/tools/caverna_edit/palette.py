"""The marks that can be drawn, each with the tile that shows it."""

from dataclasses import replace
from functools import lru_cache

from caverna import KeyEvent, MapSource, Tile
from caverna_edit.drawing import FLOOR


class Palette:
    def __init__(self, source: MapSource) -> None:
        self._format = source.format
        first_marks = map(self._format.mark, self._format.marks.values())
        self.brushes = {mark: _brush_tile(source, mark) for mark in first_marks}
        """One mark of each meaning, and floor, each with its tile."""
        self.brushes[FLOOR] = Tile(meaning="floor", glyph=FLOOR)
        marks = {*self._format.marks, *self.brushes}.union(*source.rows)
        self.tiles = {mark: self._tile(mark) for mark in marks}
        # An edit changes few rows. The others stay the same objects, which are quick to compare.
        self.row = lru_cache(2 * self._format.max_side)(self._row)

    def mark_for(self, event: KeyEvent) -> str | None:
        """The mark that the key types, in either letter case."""
        spellings = event.typed, event.key, event.key.upper()
        return next((mark for mark in spellings if mark in self._format.marks), None)

    def after(self, brush: str) -> str:
        place = list(self.brushes.values()).index(self.tiles[brush])
        return list(self.brushes)[(place + 1) % len(self.brushes)]

    def _row(self, marks: str) -> tuple[Tile, ...]:
        return tuple([self.tiles[mark] for mark in marks])

    def _tile(self, mark: str) -> Tile:
        if mark in self._format.marks:
            mark = self._format.mark(self._format.marks[mark])
        glyph = mark if " " < mark <= "~" else "?"
        return self.brushes.get(mark) or Tile(meaning="unknown mark", glyph=glyph, colour="red")


def _brush_tile(source: MapSource, mark: str) -> Tile:
    """The game's tile of the same meaning, or else with the same glyph, or else a plain one."""
    meaning = source.format.marks[mark]
    names = ("start", "you", "player") if meaning == "start" else (meaning,)
    candidates = (
        *(tile for tile in source.game.tiles if tile.meaning in names),
        *(tile for tile in source.game.tiles if tile.glyph == mark),
        Tile(meaning=meaning, glyph=mark, solid=meaning == "wall"),
    )
    return replace(candidates[0], meaning=f"{mark} {meaning}")
