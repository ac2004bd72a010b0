"""Serves the page at one secret address, and talks to each open tab over a WebSocket."""

import base64
import hashlib
import logging
import os
import secrets
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from http import HTTPStatus
from importlib.resources import files
from pathlib import Path
from threading import Condition, Thread

import msgspec
from websockets import ConnectionClosed, Request, Response
from websockets.sync.server import ServerConnection, serve

from caverna import CavernaError, KeyEvent, PointerEvent, Scene, board_script
from caverna_web.messages import Translator

_LOOPBACK = "127.0.0.1"
_CONNECTED = "01"  # a state in /proc/net/tcp
_WAIT_SECONDS = 2  # for a silent connection, which would hold up the end of the program

# Browsers open connections that they never use, and the library would report each as an error.
_LOG = logging.getLogger(__name__)
_LOG.addHandler(logging.NullHandler())


class Server:
    """It runs on threads of its own. When it starts again, it has the same address."""

    def __init__(self, port: int, deliver: Callable[[KeyEvent | PointerEvent], None]) -> None:
        """With port 0, the system chooses a free one."""
        self._port, self._deliver = port, deliver
        self._path = f"/{secrets.token_urlsafe(24)}/"
        self._running = ExitStack()
        self._changed = Condition()
        """Guards the three values below, and wakes the threads that send scenes."""
        self._scene = Scene()
        self._tabs: set[ServerConnection] = set()
        self._player_left = False

    @property
    def address(self) -> str:
        return f"http://{self._host}{self._path}"

    @property
    def has_tabs(self) -> bool:
        return bool(self._tabs)

    def player_left(self) -> bool:
        """Whether a tab has closed or lost the keyboard since this was last asked."""
        with self._changed:
            left, self._player_left = self._player_left, False
        return left

    def start(self) -> None:
        try:
            listener = socket.create_server((_LOOPBACK, self._port))
        except OSError as error:
            raise CavernaError(
                f"port {self._port} cannot be used: {error.strerror}. "
                "With `--renderer web` alone, a free port is chosen."
            ) from None
        self._port = listener.getsockname()[1]
        server = serve(
            self._talk,
            sock=listener,
            process_request=self._answer,
            compression=None,
            open_timeout=_WAIT_SECONDS,
            close_timeout=_WAIT_SECONDS,
            logger=_LOG,
        )
        Thread(target=server.serve_forever, daemon=True).start()
        self._running.callback(server.shutdown)

    def stop(self) -> None:
        self._running.close()

    def show(self, scene: Scene) -> None:
        with self._changed:
            self._scene = scene
            self._changed.notify_all()

    @property
    def _host(self) -> str:
        return f"{_LOOPBACK}:{self._port}"

    def _answer(self, tab: ServerConnection, request: Request) -> Response | None:
        """The page, a refusal, or None to go on as a WebSocket."""
        # Any web site can send requests to this port, but under its own Host or Origin.
        hosts, origins = request.headers.get_all("Host"), request.headers.get_all("Origin")
        if hosts != [self._host] or origins not in ([], [f"http://{self._host}"]):
            return tab.respond(HTTPStatus.FORBIDDEN, "Use the address that Caverna printed.\n")
        if not secrets.compare_digest(request.path.encode(errors="replace"), self._path.encode()):
            return tab.respond(HTTPStatus.NOT_FOUND, "Use the address that Caverna printed.\n")
        if _is_another_users(tab.remote_address[1], self._port):
            return tab.respond(HTTPStatus.FORBIDDEN, "This game belongs to another user.\n")
        return None if "Upgrade" in request.headers else self._page(tab)

    def _page(self, tab: ServerConnection) -> Response:
        script = "\n".join([board_script(), _asset("screen.js"), _asset("input.js")])
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        page = _asset("page.html").format(style=_asset("page.css"), script=script)
        response = tab.respond(HTTPStatus.OK, page)
        del response.headers["Content-Type"]
        response.headers["Content-Type"] = "text/html; charset=utf-8"
        response.headers["Cache-Control"] = "no-store"
        response.headers["Content-Security-Policy"] = (
            f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; "
            f"img-src data:; connect-src ws://{self._host}; frame-ancestors 'none'"
        )
        return response

    def _talk(self, tab: ServerConnection) -> None:
        translator = Translator()
        with self._changed:
            self._tabs.add(tab)
        Thread(target=self._send_scenes, args=[tab, translator], daemon=True).start()
        try:
            for message in tab:
                with suppress(msgspec.DecodeError):
                    if event := translator.decode(message):
                        self._deliver(event)
                    else:
                        with self._changed:
                            self._player_left = True
        finally:
            with self._changed:
                self._tabs.remove(tab)
                self._player_left = True
                self._changed.notify_all()

    def _send_scenes(self, tab: ServerConnection, translator: Translator) -> None:
        """Only the newest each time, so that a slow tab skips scenes and never holds up play."""
        sent = None
        with suppress(ConnectionClosed):
            while tab in self._tabs:
                with self._changed:
                    while self._scene is sent and tab in self._tabs:
                        self._changed.wait()
                    sent = self._scene
                tab.send(translator.encode(sent), text=True)


def _is_another_users(their_port: int, our_port: int) -> bool:
    """On Linux every user can read the address in the browser's command line, so it is no secret.

    Root may connect, since that is how WSL passes on a connection from Windows.
    """
    if sys.platform != "linux":
        return False
    ports = f":{their_port:04X}", f":{our_port:04X}"
    for table in Path("/proc/net").glob("tcp*"):
        for row in map(str.split, table.read_text(encoding="ascii").splitlines()):
            if (row[1][-5:], row[2][-5:]) == ports:
                # A socket that has been closed no longer tells whose it was.
                return row[3] != _CONNECTED or int(row[7]) not in (0, os.geteuid())
    return False


def _asset(name: str) -> str:
    return files("caverna_web").joinpath("assets", name).read_text(encoding="utf-8")
