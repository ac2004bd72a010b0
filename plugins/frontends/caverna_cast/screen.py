"""The full screen's picture, at a size that is fixed for the length of a recording."""

from dataclasses import replace

from caverna import Scene, Theme
from caverna_tui.escapes import changes
from caverna_tui.layout import compose
from caverna_tui.match import GAP, NARROWEST_PANEL, OTHER_LINES
from caverna_tui.pen import Line, Pen

_MOST_ACROSS, _MOST_DOWN = 60, 45
_COLOUR_BITS = 8


class Screen:
    def __init__(self, first: Scene, theme: Theme) -> None:
        """Large enough for the first scene, within reason. A grid that does not fit scrolls."""
        across, down = (len(first.grid[0]), len(first.grid)) if first.grid else (0, 0)
        self.width = max(80, 2 * min(across, _MOST_ACROSS) + GAP + NARROWEST_PANEL)
        self.height = max(24, min(down, _MOST_DOWN) + OTHER_LINES)
        self._pen = Pen(theme, _COLOUR_BITS)
        self._shown: list[Line] = []

    def change_to(self, scene: Scene) -> str:
        # A viewer has no keys to press, and reads the status as the text renderer spells it.
        status = tuple(("", f"{label}: {value}") for label, value in scene.status)
        scene = replace(scene, status=status, hints=())
        before, self._shown = self._shown, compose(self._pen, scene, self.width, self.height)
        return changes(before, self._shown)
