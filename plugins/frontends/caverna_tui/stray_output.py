"""Keeps what agents and plugins print off the game's screen, and shows it afterwards."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import TextIO

from caverna import printable

_BYTES_SHOWN = 20_000


@contextmanager
def terminal_to_ourselves() -> Iterator[TextIO]:
    """Gives a stream to the terminal, while standard output and error go to a file."""
    streams = [stream for stream in (sys.stdout, sys.stderr) if stream.isatty()]
    originals = [os.dup(stream.fileno()) for stream in streams]
    terminal = os.fdopen(os.dup(originals[0]), "w", encoding=sys.stdout.encoding, errors="replace")
    with tempfile.TemporaryFile() as held:
        for stream in streams:
            stream.flush()
            os.dup2(held.fileno(), stream.fileno())
        try:
            # On Windows the usual streams can write only to a console, so they are replaced too.
            with ExitStack() as undo:
                text = _text_stream(sys.stdout.fileno())
                undo.enter_context(redirect_stdout(text))
                if sys.stderr in streams:
                    undo.enter_context(redirect_stderr(text))
                yield terminal
        finally:
            for stream, original in zip(streams, originals, strict=True):
                stream.flush()
                os.dup2(original, stream.fileno())
                os.close(original)
            start = held.seek(max(0, held.seek(0, os.SEEK_END) - _BYTES_SHOWN))
            printed = held.read().decode(errors="replace")
            with suppress(OSError), terminal:  # the terminal may have hung up
                terminal.write(f"[{start:,} earlier bytes not shown]\n" if start else "")
                terminal.write(printable(printed, keep="\n\t"))


def _text_stream(descriptor: int) -> TextIO:
    """It leaves the descriptor open, and so still works for a logger that keeps it after play."""
    return os.fdopen(descriptor, "w", 1, "utf-8", "backslashreplace", "\n", closefd=False)
