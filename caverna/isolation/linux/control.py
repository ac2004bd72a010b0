"""The control socket between the referee and a fork server, seen from the referee's end."""

import contextlib
import json
import socket
from collections.abc import Sequence
from typing import Any

from caverna.isolation.launcher import LauncherLost
from caverna.isolation.protocol import to_line


class Request:
    START = b"s"
    """Comes with three pipes, and a line of JSON follows. The answer holds "pid"."""
    SAMPLE = b"u"
    """The answer holds "activity" and "seconds"."""
    CONTINUE = b"c"
    END = b"e"
    """However an agent ends, the last news of it holds "exit_code" and "too_large"."""


class Control:
    def __init__(self, connection: socket.socket) -> None:
        self.socket = connection
        self.lost = False
        self._partial_line = b""

    def start_agent(self, order: dict[str, Any], pipes: Sequence[int]) -> None:
        data = Request.START + to_line(order)
        with contextlib.suppress(ConnectionError):  # `read` will find that out
            sent = socket.send_fds(self.socket, [data], pipes)
            if sent < len(data):
                self.socket.sendall(data[sent:])

    def send(self, data: bytes) -> None:
        with contextlib.suppress(OSError):
            self.socket.sendall(data)

    def read(self) -> dict[str, Any]:
        """Wait for news, and give all that has come as one record."""
        try:
            data = self.socket.recv(1 << 16)
        except ConnectionError:
            data = b""
        if not data:
            self.lost = True
            raise LauncherLost
        *lines, self._partial_line = (self._partial_line + data).split(b"\n")
        return {key: value for line in lines for key, value in json.loads(line.decode()).items()}
