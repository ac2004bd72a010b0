"""Turns the signals that end a process into an exception, so that clean-up code runs."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

_ENDING = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


class Stopped(KeyboardInterrupt):
    """Not an `Exception` or a `SystemExit`, so that nothing takes it for an agent's fault."""

    def __init__(self, number: int) -> None:
        self.status = 128 + number


@contextmanager
def handling(names: tuple[str, ...], handler: Callable[[int], None]) -> Iterator[None]:
    """Handle those of the signals that this platform has and that `nohup` has not turned off."""
    process = os.getpid()

    def handle(number: int, _: FrameType | None) -> None:
        if os.getpid() == process:
            handler(number)
        else:  # an agent forked, and its process pool must be able to end its workers
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)

    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    wanted = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]
    previous = {number: signal.signal(number, handle) for number in wanted}
    try:
        yield
    finally:
        for number, before in previous.items():
            signal.signal(number, before)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Put off the ending signals until the block is done."""
    received: list[int] = []
    try:
        with handling(_ENDING, received.append):
            yield
    finally:
        if received:
            signal.raise_signal(received[0])


@contextmanager
def exit_on_signals() -> Iterator[None]:
    """Unwind on the first signal, ignoring later ones, then exit with the shell's status for it."""
    stopping = False

    def stop(number: int) -> None:
        nonlocal stopping
        if not stopping:
            stopping = True
            raise Stopped(number)

    try:
        with handling(_ENDING, stop):
            yield
    except Stopped as stopped:
        raise SystemExit(stopped.status) from None
