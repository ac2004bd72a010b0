"""What an agent prints and says, by turn, kept to a size that any number of matches can afford."""

import codecs
import sys
from collections.abc import Callable

from caverna.support.errors import printable

_KEPT_AT_EACH_END = 8192


class AgentLog:
    """Keeps the beginning, which tells how it started, and the end, which tells how it died."""

    def __init__(self, echo: Callable[[bytes], None] | None = None, *, verbatim: bool = False):
        """A `verbatim` log has what was printed, and neither turns nor what was said."""
        self.turn: int | None = None
        """Goes before each line. None while the agent loads."""
        self.folder = b""
        """Left out of paths: it differs between matches, and is gone when the log is read."""
        self._echo, self._verbatim = echo, verbatim
        self._head, self._tail = bytearray(), bytearray()
        self._size = 0
        self._open_line: bytes | None = None
        """The prefix of the last line, if that has not ended."""

    def write(self, data: bytes) -> None:
        data = data.replace(b"\r\n", b"\n")
        prefix = b"" if self.turn is None or self._verbatim else b"[turn %d] " % self.turn
        if self._open_line != prefix:
            self._end_line()
            data = prefix + data
        body, ended = data.removesuffix(b"\n"), data.endswith(b"\n")
        self._keep(body.replace(self.folder, b"").replace(b"\n", b"\n" + prefix) + b"\n" * ended)
        self._open_line = None if ended else prefix

    def say(self, text: str) -> None:
        if not self._verbatim:
            self._end_line()
            self.write(f"says: {text}\n".encode(errors="backslashreplace"))

    def _end_line(self) -> None:
        if self._open_line is not None:
            self._keep(b"\n")
            self._open_line = None

    def text(self) -> str:
        tail = self._tail[-_KEPT_AT_EACH_END:]
        if self._size > len(self._head) + len(tail):
            tail = tail[tail.find(b"\n", 0, -1) + 1 :]  # from a whole line, which has its turn
            tail[:0] = f"\n[{self._size - len(self._head) - len(tail):,} bytes left out]\n".encode()
        return (self._head + tail).decode(errors="replace")

    def _keep(self, data: bytes) -> None:
        if self._echo:
            self._echo(data)
        self._size += len(data)
        room = _KEPT_AT_EACH_END - len(self._head)
        self._head += data[:room]
        self._tail += data[room:]
        del self._tail[:-_KEPT_AT_EACH_END]


def to_standard_error(label: str = "") -> Callable[[bytes], None]:
    """An `echo` for one log. The label goes before each line."""
    at_line_start = True
    decode = codecs.getincrementaldecoder("utf-8")("replace").decode

    def show(data: bytes) -> None:
        nonlocal at_line_start
        for line in printable(decode(data), keep="\n\t").splitlines(keepends=True):
            sys.stderr.write(printable(label) * at_line_start + line)
            at_line_start = line.endswith("\n")

    return show
