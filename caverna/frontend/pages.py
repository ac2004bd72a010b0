"""A screen of text, a page at a time."""

from collections.abc import Sequence

from caverna.engine.keys import KeyEvent, PointerEvent
from caverna.engine.scene import Scene, Tile
from caverna.frontend.screen import Screen, ScreenStack

_LINES_A_PAGE = 19  # with title, message and hints, this fits a terminal of 24 rows


class Pages(Screen):
    def __init__(
        self,
        stack: ScreenStack,
        title: str,
        lines: Sequence[str],
        *,
        legend: tuple[Tile, ...] = (),
        message: str = "",
    ) -> None:
        self._stack, self._lines = stack, lines
        self._title, self._legend, self._message = title, legend, message
        self._first = 0

    def scene(self) -> Scene:
        return Scene(
            kind="page",
            title=self._title,
            text=tuple(self._lines[self._first : self._first + _LINES_A_PAGE]),
            legend=self._legend,
            message=self._message,
            hints=(("space", "more"), ("esc", "back")) if self._has_more else (("esc", "back"),),
        )

    def key(self, event: KeyEvent) -> None:
        if event.kind in ("release", "repeat"):
            return
        if self._has_more and event.key in ("space", "enter", "down", "right", "pagedown"):
            self._first += _LINES_A_PAGE
        elif self._first and event.key in ("up", "left", "pageup"):
            self._first -= _LINES_A_PAGE
        else:
            self._stack.pop()

    def pointer(self, event: PointerEvent) -> None:
        if event.kind == "press":
            self.key(KeyEvent(key="space"))

    @property
    def _has_more(self) -> bool:
        return self._first + _LINES_A_PAGE < len(self._lines)
