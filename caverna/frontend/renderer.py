"""The contract of what draws scenes, and the usual way to drive it."""

import os
import signal
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from caverna.engine.keys import KeyEvent, PointerEvent
from caverna.engine.scene import Scene, Theme
from caverna.frontend.clock import Clock
from caverna.frontend.input_source import Device, InputSource
from caverna.frontend.loop import PlayLoop
from caverna.support.signals import handling, uninterrupted

_LONGEST_WAIT = 0.05  # so that a signal or a new window size is noticed soon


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
        _Driver(loop, self, source).run()


class _Driver:
    """Runs a play loop on a renderer and an input source, and then restores the terminal."""

    def __init__(self, loop: PlayLoop, renderer: Renderer, source: InputSource) -> None:
        self._loop, self._renderer, self._source = loop, renderer, source
        source.uses_pointer = renderer.uses_pointer
        self._shown: Scene | None = None
        self._stop: int | None = None
        """The process that Ctrl-Z should stop, as an argument for `os.kill`."""

    def run(self) -> None:
        while True:
            with handling(("SIGTSTP",), self._on_stop), ExitStack() as opened:
                for device in (self._renderer, self._source):
                    with uninterrupted():
                        device.open()
                        opened.callback(_close, device)
                self._play()
            if self._stop is None:
                return
            _suspend(self._stop)
            self._stop = self._shown = None
            self._loop.interrupt()

    def _play(self) -> None:
        loop, renderer = self._loop, self._renderer
        was_hidden = False
        while not loop.finished and self._stop is None:
            is_hidden = renderer.is_hidden
            if renderer.was_resized() or (is_hidden and not was_hidden):
                self._shown = None
                loop.interrupt()
            was_hidden = is_hidden
            if loop.scene != self._shown:
                self._shown = loop.scene
                renderer.draw(self._shown)
            timeout = _LONGEST_WAIT
            if not is_hidden and (deadline := loop.deadline) is not None:
                timeout = max(0, min(timeout, deadline - loop.clock.now()))
            try:
                events = self._source.read(timeout)
            except EOFError:
                return
            self._deliver(events)
            if not is_hidden:
                loop.tick()

    def _deliver(self, events: Sequence[KeyEvent | PointerEvent]) -> None:
        for event in events:
            meant = self._renderer.locate(event) if isinstance(event, PointerEvent) else event
            if isinstance(meant, PointerEvent):
                self._loop.pointer(meant)
            # In raw mode the terminal sends these two as keys, not as signals.
            elif meant.key == "ctrl-c" and meant.kind != "release":
                if self._loop.may_quit():
                    raise KeyboardInterrupt
            elif meant.key == "ctrl-z" and meant.kind != "release" and self._may_suspend:
                self._stop = 0  # the whole job, as the terminal itself would
                return
            else:
                self._loop.key(meant)

    @property
    def _may_suspend(self) -> bool:
        """Windows cannot suspend, and in an editor people expect Ctrl-Z to undo."""
        return hasattr(signal, "SIGTSTP") and self._loop.scene.kind != "editor"

    def _on_stop(self, _: int) -> None:
        self._stop = os.getpid()


def _close(device: Device) -> None:
    with uninterrupted():
        device.close()


def _suspend(whom: int) -> None:
    os.kill(whom, signal.SIGTSTP)
    # After `bg` the terminal is somebody else's, so wait for `fg`.
    with suppress(OSError):
        while os.tcgetpgrp(0) != os.getpgrp():
            time.sleep(_LONGEST_WAIT)


def _terminal_size() -> tuple[int, int]:
    # Standard input too, since a full screen may lead standard output away from the terminal.
    for descriptor in (1, 0):
        with suppress(OSError):
            return os.get_terminal_size(descriptor)
    return 0, 0
