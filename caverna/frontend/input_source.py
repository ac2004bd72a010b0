"""The contract of an input source, and what it has in common with a renderer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, ClassVar, Self

from caverna.engine.keys import KeyEvent, PointerEvent
from caverna.frontend.clock import Clock
from caverna.frontend.loop import PlayLoop


class Device:
    """Opened before play and closed after it, whatever happens. Ctrl-Z closes it until `fg`."""

    name: ClassVar[str]
    """What `--renderer` or `--input` calls it."""
    summary: ClassVar[str] = ""
    """One line for `caverna list`."""
    uses_pointer: bool = False
    """A renderer sets it if it can `locate` a pointer. Its source then has it set, before `open`.

    A source reports a `PointerEvent` only while it is set.
    """

    def __init__(self, *, clock: Clock, argument: str = "") -> None:
        """Raise `CavernaError` here if the device cannot work."""
        self.clock = clock
        """The time that play runs on."""
        self.argument = argument
        """What the user wrote after a colon, as in `script:keys.txt`."""

    @property
    def live(self) -> bool:
        """Whether a person uses it. If neither renderer nor source is live, play never waits."""
        return False

    def open(self) -> None:
        """Take over the terminal, or whatever else is needed."""

    def close(self) -> None:
        """Leave things as `open` found them."""

    def __enter__(self) -> Self:
        self.open()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class InputSource(Device, ABC):
    """Opened after the renderer and closed before it."""

    @abstractmethod
    def read(self, timeout: float) -> Sequence[KeyEvent | PointerEvent]:
        """The keys that come within `timeout` seconds of `clock`. EOFError once none ever will."""


class LastingInput(InputSource):
    """Lets play go on after a source has run out of keys, until a key is really needed."""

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
