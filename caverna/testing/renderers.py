"""The conformance check for a renderer."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from caverna.engine.keys import KeyEvent
from caverna.engine.scene import Scene, Theme
from caverna.frontend.clock import Clock
from caverna.frontend.input_source import InputSource
from caverna.frontend.loop import PlayLoop
from caverna.frontend.renderer import Renderer
from caverna.frontend.screen import Screen, ScreenStack
from caverna.support.errors import CavernaError
from caverna.testing.capture import captured
from caverna.testing.scenes import BOARD, CHANGES, ODD
from caverna.testing.verdict import blaming, require

_TICKS, _READS = 3, 1000
_MUST_BE_UNDONE = {
    "leave the alternate screen": (b"\x1b[?1049h", b"\x1b[?1049l"),
    "show the cursor again": (b"\x1b[?25l", b"\x1b[?25h"),
}


def check_renderer(
    kind: type[Renderer],
    game_scenes: Sequence[Scene],
    argument: str,
    output: Callable[[], object] | None,
) -> None:
    __tracebackhide__ = True

    def draw(
        *sittings: Iterable[Scene], theme: Theme = "unicode", terminal: bool = os.name == "posix"
    ) -> bytes:
        with captured(terminal=terminal) as written:
            renderer = kind(clock=Clock(live=False), argument=argument, theme=theme)
            for scenes in sittings:
                _draw_all(renderer, scenes)
        return bytes(written)

    def result(scene: Scene) -> object:
        printed = draw([scene])
        return output() if output else printed

    def run(scene: Scene) -> object:
        clock, stack = Clock(live=False), ScreenStack()
        stack.push(_Still(stack, scene))
        source = _NoKeys(clock=clock)
        with captured(terminal=os.name == "posix") as written:
            kind(clock=clock, argument=argument).run(PlayLoop(stack, clock, {}), source)
        require(not stack, "`run` returned before the loop had finished.")
        require(not source.is_open, "`run` must close the input source that it opened.")
        _require_restored(bytes(written), "run")
        return output() if output else bytes(written)

    with blaming("drawing the installed games"):
        printed = draw(game_scenes)
        require(
            printed or output,
            "it printed nothing. If it draws elsewhere, pass `output`, a function that reads that.",
        )
        _require_restored(printed, "close")
        require(
            draw(game_scenes, theme="ascii").isascii(),
            "it printed more than ASCII in the ascii theme. Use `tile.pair(self.theme)`.",
        )
    for what, scene in ODD.items():
        with blaming(f"drawing {what}"):
            draw([scene])
    for part, (one, other) in CHANGES.items():
        with blaming(f"drawing the {part}"):
            require(result(one) != result(other), "a change to it did not show. Players need it.")
    with blaming("opened again, as after Ctrl-Z"):
        draw([BOARD], [BOARD])
    with blaming("running a play loop"):
        one, other = CHANGES["`grid`"]
        require(run(one) != run(other), "`run` did not show the loop's scene.")
    with blaming("in a pipe (raise CavernaError if it cannot work there)"), suppress(CavernaError):
        draw([BOARD], terminal=False)


def _require_restored(printed: bytes, method: str) -> None:
    for fix, (done, undone) in _MUST_BE_UNDONE.items():
        require(printed.rfind(done) <= printed.rfind(undone), f"`{method}` must {fix}.")


class _Still(Screen):
    """Shows one scene for a few ticks. It needs no keys, since a window may have its own."""

    def __init__(self, stack: ScreenStack, scene: Scene) -> None:
        self._stack, self._scene = stack, scene
        self._ticks_left = _TICKS

    def scene(self) -> Scene:
        return self._scene

    def deadline(self) -> float:
        return 0

    def tick(self) -> None:
        self._ticks_left -= 1
        if not self._ticks_left:
            self._stack.pop()

    def needs_keys(self) -> bool:
        return False


class _NoKeys(InputSource):
    name = "none"
    is_open = False
    _reads = 0

    def open(self) -> None:
        self.is_open = True

    def close(self) -> None:
        self.is_open = False

    def read(self, timeout: float) -> Sequence[KeyEvent]:
        self._reads += 1
        require(self._reads < _READS, "`run` must call `loop.tick()`, and end on `loop.finished`.")
        return ()


def _draw_all(renderer: Renderer, scenes: Iterable[Scene]) -> None:
    renderer.open()
    try:
        for scene in scenes:
            renderer.draw(scene)
    finally:
        renderer.close()
