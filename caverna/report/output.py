"""Sends a report to standard output as it is made."""

import sys
from collections.abc import Iterable


def print_pieces(pieces: Iterable[str], *, for_reading: bool) -> None:
    """Text for reading is in the terminal's encoding. Data is UTF-8, whatever the locale."""
    if for_reading:
        sys.stdout.writelines(pieces)
    else:
        sys.stdout.buffer.writelines(piece.encode() for piece in pieces)
    sys.stdout.flush()
