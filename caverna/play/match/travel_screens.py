"""The screens that ask where to go: the explored map with its cursor, and "Run which way?"."""

from collections.abc import Callable
from dataclasses import replace

from caverna.engine.keys import DIRECTION_KEYS, KeyEvent, PointerEvent
from caverna.engine.maze import DIRECTIONS, Cell
from caverna.engine.scene import Scene
from caverna.frontend.board import in_grid
from caverna.frontend.screen import Screen, ScreenStack
from caverna.play.match.attempt import Attempt
from caverna.play.match.minimap import UNEXPLORED
from caverna.play.match.travel import route
from caverna.support.errors import CavernaError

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
        self._attempt = attempt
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
        try:
            steps = route(self._attempt, self._cursor)
            words = f"Steps to go: {len(steps)}." if steps else "Travel where?"
        except CavernaError as error:
            steps, words = [], str(error)
        is_home = self._cursor == self._ground.player
        way = {in_grid(scene, cell) for cell in (*(cell for cell, _ in steps[1:]), self._cursor)}
        return replace(
            scene,
            cursor=scene.focus,
            status=(("Cursor on", "you" if is_home else self._ground[self._cursor].meaning),),
            marks=frozenset(filter(None, way)),
            message=words,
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
            stops = [self._ground.player, *self._ground.things()]
            place = stops.index(self._cursor) if self._cursor in stops else 0
            self._cursor = stops[(place + 1) % len(stops)]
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
