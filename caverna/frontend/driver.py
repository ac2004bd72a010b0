"""Runs a play loop on a screen and an input source, and leaves the terminal as it was found."""

import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from caverna.engine.keys import KeyEvent
from caverna.engine.scene import Scene
from caverna.frontend.input_source import Device, InputSource
from caverna.frontend.loop import PlayLoop
from caverna.support.signals import handling, uninterrupted

_LONGEST_WAIT = 0.05  # so that a signal is noticed soon under any input source


class LastingInput(InputSource):
    """Holds back the end of a source's keys for as long as play gets on without them."""

    def __init__(self, source: InputSource, loop: PlayLoop) -> None:
        self._source, self._loop = source, loop
        self._has_ended = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._source, name)

    @property
    def live(self) -> bool:
        return self._source.live

    def open(self) -> None:
        self._source.open()

    def close(self) -> None:
        self._source.close()

    def read(self, timeout: float) -> Sequence[KeyEvent]:
        if not self._has_ended:
            with suppress(EOFError):
                return self._source.read(timeout)
            self._has_ended, timeout = True, 0
        if self._loop.needs_keys:
            raise EOFError
        self._loop.clock.sleep(timeout)
        return ()


class Driver:
    def __init__(
        self, loop: PlayLoop, screen: Device, draw: Callable[[Scene], None], source: InputSource
    ) -> None:
        self._loop, self._screen, self._draw = loop, screen, draw
        self._source = LastingInput(source, loop)
        self._shown: Scene | None = None
        self._resized = False
        self._stop: int | None = None
        """Whom Ctrl-Z should stop, as `os.kill` takes it."""

    def run(self) -> None:
        while True:
            with (
                handling(("SIGWINCH",), self._on_resize),
                handling(("SIGTSTP",), self._on_stop),
                _opened(self._screen, self._source),
            ):
                self._play()
            if self._stop is None:
                return
            _suspend(self._stop)
            self._stop = self._shown = None
            self._loop.interrupt()

    def _play(self) -> None:
        loop = self._loop
        while not loop.finished and self._stop is None:
            if self._resized:
                self._resized, self._shown = False, None
                loop.interrupt()
            if loop.scene != self._shown:
                self._shown = loop.scene
                self._draw(self._shown)
            timeout = _LONGEST_WAIT
            if (deadline := loop.deadline) is not None:
                timeout = max(0, min(timeout, deadline - loop.clock.now()))
            try:
                events = self._source.read(timeout)
            except EOFError:
                return
            self._deliver(events)
            loop.tick()

    def _deliver(self, events: Sequence[KeyEvent]) -> None:
        for event in events:
            # In raw mode the terminal sends these two as keys, not as signals.
            if event.key == "ctrl-c" and event.kind != "release":
                raise KeyboardInterrupt
            if event.key == "ctrl-z" and event.kind != "release":
                self._stop = 0  # the whole job, as the terminal itself would
                return
            self._loop.key(event)

    def _on_resize(self, _: int) -> None:
        self._resized = self._screen.live

    def _on_stop(self, _: int) -> None:
        self._stop = os.getpid()


@contextmanager
def _opened(*devices: Device) -> Iterator[None]:
    """Open the devices in order, and close in reverse those that opened."""
    if not devices:
        yield
        return
    is_open = False
    try:
        with uninterrupted():
            devices[0].open()
            is_open = True
        with _opened(*devices[1:]):
            yield
    finally:
        if is_open:
            with uninterrupted():
                devices[0].close()


def _suspend(whom: int) -> None:
    os.kill(whom, signal.SIGTSTP)
    # After `bg` the terminal is somebody else's, so wait for `fg`.
    with suppress(OSError):
        while os.tcgetpgrp(0) != os.getpgrp():
            time.sleep(_LONGEST_WAIT)
