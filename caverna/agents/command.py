"""The words of `exec:COMMAND`."""

import os
import shutil
from pathlib import Path

from caverna.support.errors import CavernaError
from caverna.support.shell import split_command

EXEC_PREFIX = "exec:"


def command_words(wanted: str) -> tuple[str, ...]:
    """The program and its arguments. Quotes keep a word with spaces together."""
    try:
        words = split_command(wanted.removeprefix(EXEC_PREFIX))
    except ValueError as error:
        raise CavernaError(f"{wanted}: {str(error).lower()}.") from None
    if not words:
        raise CavernaError(f"{EXEC_PREFIX} must be followed by a command.")
    if shutil.which(words[0]) is None:
        program, cause = words[0], "there is no such program"
        if os.path.isfile(program):
            cause = "it is not executable" if _is_path(program) else f"write it as ./{program}"
        raise CavernaError(f"{wanted}: cannot run {program}: {cause}.")
    return tuple(words)


def named_by(command: tuple[str, ...]) -> list[str]:
    """The words that name a file or folder of the agent's own."""
    program, *arguments = command
    # An interpreter is installed on each worker, and a copy of it would not find its library.
    installed = not _is_path(program) or os.path.islink(program)
    installed = installed or str(Path(program).parent) in os.get_exec_path()
    return list(filter(os.path.exists, arguments if installed else command))


def _is_path(program: str) -> bool:
    """Windows also finds a program in the current folder by its bare name."""
    return Path(program).name != program or (os.name == "nt" and os.path.isfile(program))
