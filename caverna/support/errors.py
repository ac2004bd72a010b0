"""Errors that are the user's to fix, and safe ways to quote the user in them."""

import sys
from collections.abc import Iterable

# Python calls these unprintable, but names and emoji are written with them: no-break and
# ideographic spaces, the two joiners, and the marks that give a direction and override nothing.
_ORDINARY = "\u00a0\u202f\u3000\u200c\u200d\u200e\u200f\u061c"


class CavernaError(Exception):
    """Bad input or usage. The command line prints the message and exits with status 2."""


class InputError(CavernaError):
    """A fault at a place in a file. Lines and columns count from 1."""

    def __init__(
        self, cause: str, source: str, line: int | None = None, column: int | None = None
    ) -> None:
        super().__init__(cause, source, line, column)
        self.cause = cause
        self.source = source
        """The file, or what stands for one."""
        self.line = line
        self.column = column

    def __str__(self) -> str:
        place = (str(part) for part in (self.source, self.line, self.column) if part is not None)
        return f"{':'.join(place)}: {self.cause}"


def unreadable(path: object, error: OSError) -> InputError:
    return InputError(f"cannot be read: {error.strerror}.", str(path))


def printable(text: str, *, keep: str = "") -> str:
    """Replace control characters, except those in `keep`, with escapes that are safe to print."""
    if text.isprintable():
        return text
    keep += _ORDINARY
    return "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)


def warn(text: str) -> None:
    """Print a warning on standard error, with its control characters spelt out."""
    print(f"warning: {printable(text)}", file=sys.stderr)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence, with a space before it, that suggests the nearest known word; or nothing."""
    import difflib

    spellings = {name.lower(): name for name in known}
    nearest = difflib.get_close_matches(word.lower(), spellings, n=1)
    return f" Did you mean '{spellings[nearest[0]]}'?" if nearest else ""


def listed(names: Iterable[str], most: int = 10) -> str:
    """The first few names, for a message: "ann, bo and 3 more"."""
    names = list(names)
    return ", ".join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)


def counted(count: int, noun: str) -> str:
    plural = "es" if noun.endswith("ch") else "s"
    return f"{count:,} {noun}{plural * (count != 1)}"


def describe(error: BaseException) -> str:
    """An exception on one line, without its traceback."""
    if isinstance(error, CavernaError):
        return str(error)
    return f"{type(error).__name__}: {error}".removesuffix(": ")
