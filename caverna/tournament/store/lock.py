"""Keeps two commands from writing to one folder at once, even from two machines."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from errno import ENOLCK, ENOSYS, EOPNOTSUPP
from pathlib import Path

from caverna.support.errors import InputError
from caverna.support.textfile import long_path

LOCK_FILE = "caverna.lock"
_NO_LOCKS = (
    "this file system cannot lock files, so two runs could damage the results. "
    "Give --out a folder on a local disk, and copy it here afterwards."
)


@contextmanager
def lock_folder(folder: Path, job: str = "tournament") -> Iterator[None]:
    """Make the folder, and have it to yourself for this `job`, or raise `InputError`.

    The system releases the lock when the process ends, so a killed run leaves no stale one.
    """
    from filelock import FileLock, Timeout

    with ExitStack() as stack:
        try:
            file = long_path(folder / LOCK_FILE)
            file.parent.mkdir(parents=True, exist_ok=True)
            # A network file system tells other machines of a file's lock, but not of a folder's.
            stack.enter_context(FileLock(file, blocking=False))
        except Timeout:
            cause = f"another {job} is running in this folder. Wait, or use another --out."
            raise InputError(cause, str(folder)) from None
        except OSError as error:
            cause = f"cannot be used as a folder for results: {error.strerror}."
            no_locks = error.errno in (ENOLCK, ENOSYS, EOPNOTSUPP)
            raise InputError(_NO_LOCKS if no_locks else cause, str(folder)) from None
        yield
