"""Runs a play loop on a screen and an input source, and leaves the terminal as it was found."""

import os
import signal
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import Any, Protocol

from caverna.engine.keys import KeyEvent, PointerEvent
from caverna.engine.scene import Scene
from caverna.frontend.input_source import InputSource
from caverna.frontend.loop import PlayLoop
from caverna.support.signals import handling, uninterrupted

_LONGEST_WAIT = 0.05  # so that a signal or a new window size is noticed soon


class _Renderer(Protocol):
    """What the driver needs of a `Renderer`, whose module imports this one."""

    uses_pointer: bool

    @property
    def is_hidden(self) -> bool: ...
    def open(self) -> None: ...
    def close(self) -> None: ...
    def draw(self, scene: Scene) -> None: ...
    def locate(self, event: PointerEvent) -> PointerEvent | KeyEvent: ...
    def was_resized(self) -> bool: ...


class LastingInput(InputSource):
    """When a source has no more keys, this raises EOFError only once play needs a key."""

    def __init__(self, source: InputSource, loop: PlayLoop) -> None:
        self._source, self._loop = source, loop
        self._has_ended = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._source, name)

    @property
    def live(self) -> bool:
        return self._source.live

    def open(self) -> None:
        self._source.uses_pointer = self.uses_pointer
        self._source.open()

    def close(self) -> None:
        self._source.close()

    def read(self, timeout: float) -> Sequence[KeyEvent | PointerEvent]:
        if not self._has_ended:
            with suppress(EOFError):
                return self._source.read(timeout)
            self._has_ended, timeout = True, 0
        if self._loop.needs_keys:
            raise EOFError
        self._loop.clock.sleep(timeout)
        return ()


class Driver:
    def __init__(self, loop: PlayLoop, renderer: _Renderer, source: InputSource) -> None:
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


def _close(device: _Renderer | InputSource) -> None:
    with uninterrupted():
        device.close()


def _suspend(whom: int) -> None:
    os.kill(whom, signal.SIGTSTP)
    # After `bg` the terminal is somebody else's, so wait for `fg`.
    with suppress(OSError):
        while os.tcgetpgrp(0) != os.getpgrp():
            time.sleep(_LONGEST_WAIT)
