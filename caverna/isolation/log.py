"""What an agent prints, kept to a size that any number of matches can afford."""

_KEPT_AT_EACH_END = 8192


class CappedLog:
    """Keeps the beginning, which tells how it started, and the end, which tells how it died."""

    def __init__(self) -> None:
        self._head = self._tail = b""
        self._size = 0

    def write(self, data: bytes) -> None:
        self._size += len(data)
        room = _KEPT_AT_EACH_END - len(self._head)
        self._head += data[:room]
        self._tail = (self._tail + data[room:])[-_KEPT_AT_EACH_END:]

    def text(self) -> str:
        dropped = self._size - len(self._head) - len(self._tail)
        gap = f"\n[{dropped:,} bytes left out]\n".encode() if dropped else b""
        return (self._head + gap + self._tail).decode(errors="replace")
