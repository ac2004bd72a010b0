"""The renderer that plays in a browser tab, and takes its keys from there."""

import threading
from collections.abc import Sequence
from queue import Empty, SimpleQueue

from caverna import (
    CavernaError,
    Clock,
    InputSource,
    KeyEvent,
    PointerEvent,
    Renderer,
    Scene,
    Theme,
    hookimpl,
)

_LAST_PORT = 65535


class TabInput(InputSource):
    """The keys, clicks and touches that the server has received."""

    name = "web"

    def __init__(self, *, clock: Clock, argument: str = "") -> None:
        super().__init__(clock=clock, argument=argument)
        self.events: SimpleQueue[KeyEvent | PointerEvent] = SimpleQueue()

    @property
    def live(self) -> bool:
        return True

    def read(self, timeout: float) -> Sequence[KeyEvent | PointerEvent]:
        try:
            first = self.events.get(timeout=timeout)
        except Empty:
            return ()
        return [first, *(self.events.get() for _ in range(self.events.qsize()))]


class Web(Renderer):
    name = "web"
    summary = "In a browser on this computer, with keys, mouse and touch"
    uses_pointer = True

    def __init__(self, *, clock: Clock, argument: str = "", theme: Theme = "unicode") -> None:
        super().__init__(clock=clock, argument=argument, theme=theme)
        if argument and not (argument.isdecimal() and int(argument) <= _LAST_PORT):
            raise CavernaError(f"web:{argument}: the port must be a number up to {_LAST_PORT}.")
        # Not at the top, because every command imports every plugin.
        from caverna_web.server import Server

        self._input = TabInput(clock=clock)
        self._server = Server(int(argument or 0), self._input.events.put)
        self._has_opened = False

    @property
    def address(self) -> str:
        """Of the page, once the renderer is open."""
        return self._server.address

    @property
    def live(self) -> bool:
        return True

    @property
    def is_hidden(self) -> bool:
        return self.clock.live and not self._server.has_tabs  # else nobody would ever open one

    def input_source(self) -> InputSource:
        return self._input

    def was_resized(self) -> bool:
        # The page draws itself again at a new size. But a yes also pauses a real-time game, which
        # is right when the player has gone to another window, or reloaded between two checks.
        return self._server.player_left()

    def open(self) -> None:
        import webbrowser

        self._server.start()
        print(f"Play at {self.address}\nCtrl-C here ends the game.", flush=True)
        # After Ctrl-Z the old tab comes back by itself. With no live clock, nobody is watching.
        if self.clock.live and not self._has_opened:
            # With some browsers, `open` returns only when the browser ends.
            threading.Thread(target=webbrowser.open, args=[self.address], daemon=True).start()
        self._has_opened = True

    def draw(self, scene: Scene) -> None:
        self._server.show(scene)

    def close(self) -> None:
        self._server.stop()


@hookimpl
def caverna_renderers() -> list[type[Renderer]]:
    return [Web]
