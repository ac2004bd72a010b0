"""Sends a report to standard output as it is made."""

import os
import sys
from collections.abc import Iterable

from caverna.errors import CavernaError


def print_pieces(pieces: Iterable[str], *, for_reading: bool) -> None:
    """Text for reading is in the terminal's encoding. Data is UTF-8, whatever the locale."""
    try:
        if for_reading:
            sys.stdout.writelines(pieces)
        else:
            sys.stdout.buffer.writelines(piece.encode() for piece in pieces)
        sys.stdout.flush()
    except BrokenPipeError:
        raise  # as from `| head`, which `main` ends quietly
    except OSError as error:
        # Python would try to write the rest again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise CavernaError(f"the report cannot be written: {error.strerror}.") from None
