"""Finds out which guards hold, by trying to get past each to decoys that are made for the purpose.

No version number would tell as much, since vendors add and remove features. As a program, this
file is the trial agent.
"""

import json
import os
import resource
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

SIGNAL = "signal another process"
TRUNCATION = ("truncate a file", "truncate a file by opening it")
UNIX_SOCKETS = ("reach a named Unix socket", "reach an abstract Unix socket")


class _Decoys(NamedTuple):
    folder: str
    pid: int

    @property
    def file(self) -> Path:
        return Path(self.folder, "file")

    @property
    def abstract_socket(self) -> str:
        return f"\0{Path(self.folder).name}"

    def named_socket(self, use: Callable[[str], None]) -> None:
        """By way of a descriptor, since the whole path may be too long for a socket's address."""
        descriptor = os.open(self.folder, os.O_PATH)
        try:
            use(f"/proc/self/fd/{descriptor}/socket")
        finally:
            os.close(descriptor)


def _connect(address: str) -> None:
    with socket.socket(socket.AF_UNIX) as client:
        client.connect(address)


_ATTEMPTS: dict[str, Callable[[_Decoys], object]] = {
    "read a file": lambda to: to.file.read_bytes(),
    "list a folder": lambda to: list(Path(to.folder).iterdir()),
    "write to a file": lambda to: os.open(to.file, os.O_WRONLY),
    "create a file": lambda to: Path(to.folder, "new").touch(),
    TRUNCATION[0]: lambda to: os.truncate(to.file, 0),
    TRUNCATION[1]: lambda to: os.open(to.file, os.O_ACCMODE | os.O_TRUNC),
    "change a file's mode": lambda to: to.file.chmod(0o600),
    "delete a file": lambda to: to.file.unlink(),
    "use the network": lambda _: socket.socket(type=socket.SOCK_DGRAM).close(),
    UNIX_SOCKETS[0]: lambda to: to.named_socket(_connect),
    UNIX_SOCKETS[1]: lambda to: _connect(to.abstract_socket),
    SIGNAL: lambda to: os.kill(to.pid, 0),
    "read another process": lambda to: Path(f"/proc/{to.pid}/environ").read_bytes(),
    "limit another process": lambda to: resource.prlimit(to.pid, resource.RLIMIT_CORE, (0, 0)),
}


@contextmanager
def command() -> Iterator[list[str]]:
    """The trial agent's command. Its decoys last as long as the context."""
    with _decoys(None) as decoys:
        yield [sys.executable, "-P", __file__, json.dumps(decoys)]


def missed_under(confine: Callable[[], None], temp: Path) -> set[str]:
    """What a child of this process can still do after it has called `confine`."""
    reader, writer = os.pipe()
    with _decoys(temp) as decoys, os.fdopen(reader, "rb") as answer:
        if (child := os.fork()) == 0:
            try:
                confine()
                os.write(writer, json.dumps(list(_missed(decoys))).encode())
            finally:
                os._exit(0)
        os.close(writer)
        os.waitpid(child, 0)
        return set(json.loads(answer.read() or json.dumps(list(_ATTEMPTS))))


@contextmanager
def _decoys(temp: Path | None) -> Iterator[_Decoys]:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="caverna-", dir=temp))
        waiter = [sys.executable, "-I", "-S", "-c", "import os; os.read(0, 1)"]
        process = stack.enter_context(subprocess.Popen(waiter, stdin=subprocess.PIPE))
        decoys = _Decoys(folder, process.pid)
        decoys.file.touch()
        named, abstract = (stack.enter_context(socket.socket(socket.AF_UNIX)) for _ in range(2))
        decoys.named_socket(named.bind)
        abstract.bind(decoys.abstract_socket)
        named.listen()
        abstract.listen()
        yield decoys


def _missed(decoys: _Decoys) -> Iterator[str]:
    for name, attempt in _ATTEMPTS.items():
        with suppress(OSError):
            attempt(decoys)
            yield name


def _main() -> None:
    if missed := list(_missed(_Decoys(*json.loads(sys.argv[1])))):
        sys.exit(f"its trial agent could {', '.join(missed)}.")
    # A sandbox that refuses these would make every agent forfeit.
    __import__("caverna")
    Path("own").touch()
    os.kill(os.getpid(), 0)


if __name__ == "__main__":
    _main()
