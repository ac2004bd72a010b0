"""Stands a pseudo-terminal or a plain file in for standard output, and keeps what is written."""

import os
import struct
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from unittest import mock

_ROWS, _COLUMNS = 24, 80


@contextmanager
def captured(*, terminal: bool) -> Iterator[bytearray]:
    """The bytes are complete once the block is left."""
    written = bytearray()
    with (
        _terminal(written) if terminal else _file(written) as descriptor,
        open(descriptor, "w", encoding="utf-8", closefd=False) as stream,
        redirect_stdout(stream),
        mock.patch.dict(os.environ, TERM="xterm-256color"),
    ):
        yield written


@contextmanager
def _file(written: bytearray) -> Iterator[int]:
    with tempfile.TemporaryFile() as file:
        yield file.fileno()
        file.seek(0)
        written += file.read()


@contextmanager
def _terminal(written: bytearray) -> Iterator[int]:
    import fcntl
    import termios

    ours, theirs = os.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", _ROWS, _COLUMNS, 0, 0))

    def drain() -> None:
        with suppress(OSError):  # how Linux says that the other end has closed
            while data := os.read(ours, 65536):
                written.extend(data)
        os.close(ours)

    reader = threading.Thread(target=drain, daemon=True)
    reader.start()
    try:
        yield theirs
    finally:
        os.close(theirs)
        reader.join(timeout=5)  # a renderer may have kept a copy of its end open
