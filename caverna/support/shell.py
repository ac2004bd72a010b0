"""Commands as text: those that we print for the user to paste, and those of `exec:` agents."""

import os
import re
import shlex
from collections.abc import Iterable
from pathlib import Path

_WINDOWS = os.name == "nt"
_PLAIN_IN_POWERSHELL = re.compile(r"--?[\w-]+|[\w./\\][\w./\\:=+-]*")
# PowerShell takes curly quotes for straight ones.
_POWERSHELL_QUOTE = re.compile("['‘’‚‛]")


def shell_command(words: Iterable[str | os.PathLike[str]]) -> str:
    """A command as text to paste into this system's shell: PowerShell on Windows, else `sh`."""
    text = " ".join(map(shell_quote, words))
    # Without the &, PowerShell would print a quoted program's name and not run it.
    return f"& {text}" if _WINDOWS and text.startswith("'") else text


def shell_quote(word: str | os.PathLike[str]) -> str:
    """One argument of such a command."""
    word = os.fspath(word)
    if not _WINDOWS:
        return shlex.quote(word)
    if _PLAIN_IN_POWERSHELL.fullmatch(word):
        return word
    return "'" + _POWERSHELL_QUOTE.sub(r"\g<0>\g<0>", word) + "'"


def as_argument(path: Path) -> str:
    """The path, written so that no command takes it for an option or a registered name."""
    plain = path.is_absolute() or (str(path)[0].isalnum() and (path.suffix or path.parent.parts))
    return path.as_posix() if plain else f"./{path.as_posix()}"


def split_command(text: str) -> list[str]:
    """Split at spaces that are not in quotes. Raises `ValueError` if a quote is not closed."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if _WINDOWS:
        words.escape = ""  # a backslash is part of a path
    return list(words)
