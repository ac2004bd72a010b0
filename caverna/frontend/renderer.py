"""The contract of what draws scenes."""

import os
from abc import ABC, abstractmethod
from contextlib import suppress

from caverna.engine.keys import KeyEvent, PointerEvent
from caverna.engine.scene import Scene, Theme
from caverna.frontend.clock import Clock
from caverna.frontend.driver import Driver
from caverna.frontend.input_source import Device, InputSource
from caverna.frontend.loop import PlayLoop


class Renderer(Device, ABC):
    """Scenes arrive with control characters already spelt out."""

    _terminal_size: tuple[int, int] | None = None

    def __init__(self, *, clock: Clock, argument: str = "", theme: Theme = "unicode") -> None:
        super().__init__(clock=clock, argument=argument)
        self.theme = theme
        """Which characters it may use."""

    @abstractmethod
    def draw(self, scene: Scene) -> None:
        """Show the scene. Called when it has changed, and when the terminal has."""

    def input_source(self) -> InputSource | None:
        """The keys of the renderer's own window, if it has one. `--input` wins over it."""
        return None

    def locate(self, event: PointerEvent) -> PointerEvent | KeyEvent:
        """The event, with the `cell`, `row` or `tile` that is drawn at its `position`.

        A click on a hint may come back as that hint's key.
        """
        return event

    @property
    def is_hidden(self) -> bool:
        """Whether the player cannot see it now, as in a closed tab. Play stands still meanwhile."""
        return False

    def was_resized(self) -> bool:
        """Whether its window has a new size since this was last asked; by default, the terminal.

        If so, a real-time game pauses, and the scene is drawn again.
        """
        before, self._terminal_size = self._terminal_size, _terminal_size()
        return self.live and before not in (None, self._terminal_size)

    def run(self, loop: PlayLoop, source: InputSource) -> None:
        """Drive play to its end. Override it only if you have an event loop of your own."""
        Driver(loop, self, source).run()


def _terminal_size() -> tuple[int, int]:
    # Standard input too, since a full screen may lead standard output away from the terminal.
    for descriptor in (1, 0):
        with suppress(OSError):
            return os.get_terminal_size(descriptor)
    return 0, 0
