"""The screens that ask where to go: the explored map with its cursor, and "Run which way?"."""

from collections.abc import Callable
from dataclasses import replace

from caverna.engine.keys import DIRECTION_KEYS, KeyEvent, PointerEvent
from caverna.engine.maze import DIRECTIONS, Cell
from caverna.engine.scene import Scene
from caverna.frontend.screen import Screen, ScreenStack
from caverna.play.match.attempt import Attempt
from caverna.play.match.minimap import UNEXPLORED

_CELLS_A_LEAP = 5
_HINTS_TO_LOOK = (("arrows", "scroll"), ("t", "travel"), ("esc", "back"))
_HINTS_TO_CHOOSE = (("arrows", "choose"), ("tab", "next thing"), ("enter", "go"), ("esc", "back"))


class MapScreen(Screen):
    """Shows the explored map. While `choosing`, the arrows move a cursor to a cell to travel to."""

    def __init__(
        self,
        stack: ScreenStack,
        attempt: Attempt,
        board: Scene,
        travel: Callable[[Cell], None] | None,
        *,
        choosing: bool,
    ) -> None:
        self._stack, self._board, self._travel = stack, board, travel
        self._ground, self._choosing = attempt.known_ground(), choosing
        self._cursor = self._ground.player

    def scene(self) -> Scene:
        scene = replace(
            self._ground.scene(self._cursor),
            title=f"{self._board.title}, as explored",
            legend=(*self._board.legend, UNEXPLORED),
            hints=_HINTS_TO_LOOK if self._travel else _HINTS_TO_LOOK[::2],
        )
        if not self._choosing:
            return scene
        assert scene.focus is not None
        x, y = scene.focus
        return replace(
            scene,
            cursor=scene.focus,
            marks=frozenset([scene.focus]),
            message=f"Travel where? The cursor is on: {scene.grid[y][x].meaning}.",
            hints=_HINTS_TO_CHOOSE,
        )

    def key(self, event: KeyEvent) -> None:
        key = event.key.removeprefix("shift-")
        if key in DIRECTION_KEYS and event.kind != "release":
            cells = 1 if self._choosing and key == event.key else _CELLS_A_LEAP
            (x, y), (dx, dy) = self._cursor, DIRECTIONS[DIRECTION_KEYS[key]]
            self._cursor = self._ground.nearest((x + dx * cells, y + dy * cells))
        elif event.kind in ("release", "repeat"):
            return
        elif key == "t" and self._travel and not self._choosing:
            self._choosing = True
        elif key == "tab" and self._choosing:
            cells_to_visit = [self._ground.player, *self._ground.things()]
            place = cells_to_visit.index(self._cursor) if self._cursor in cells_to_visit else 0
            self._cursor = cells_to_visit[(place + 1) % len(cells_to_visit)]
        else:
            self._stack.pop()
            if self._travel and self._choosing and key in ("enter", "t"):
                self._travel(self._cursor)

    def pointer(self, event: PointerEvent) -> None:
        if event.kind == "press" and event.cell and self._travel:
            self._stack.pop()
            self._travel(event.cell)


class AskDirection(Screen):
    """Passes the next key to `then` if it is a direction. Any other key only closes it."""

    def __init__(self, stack: ScreenStack, board: Scene, then: Callable[[str], None]) -> None:
        self._stack, self._then = stack, then
        hints = ("arrows", "run"), ("esc", "never mind")
        self._scene = replace(board, kind="map", message="Run which way?", hints=hints)

    def scene(self) -> Scene:
        return self._scene

    def key(self, event: KeyEvent) -> None:
        if event.kind in ("tap", "press"):
            self._stack.pop()
            if event.key in DIRECTION_KEYS:
                self._then(DIRECTION_KEYS[event.key])
