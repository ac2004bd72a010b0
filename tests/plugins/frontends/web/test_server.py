"""The renderer without a browser: its address, its guards, and what it sends."""

import json
import os
import socket
import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
from websockets import InvalidStatus
from websockets.sync.client import connect

from caverna import Clock
from caverna.testing import Arena
from caverna_web import Web
from tests.command import refusal
from tests.plugins.frontends.web.served import served

WAIT = 60


def tab(address, **options):
    return connect(address.replace("http", "ws", 1), proxy=None, open_timeout=WAIT, **options)


def scene_where(page, condition):
    while not condition(scene := json.loads(page.recv(WAIT))["scene"]):
        pass
    return scene


def turns(scene):
    return int(dict(scene["status"]).get("Turns", "-1").split()[0])


def tap(page, key):
    page.send(json.dumps({"key": {"key": key}}))


@pytest.fixture
def web():
    with Web(clock=Clock(live=False)) as renderer:
        yield renderer


def get(web, path=None, **headers):
    parts = urlsplit(web.address)
    with closing(HTTPConnection(parts.netloc, timeout=WAIT)) as connection:
        connection.request("GET", path or parts.path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def test_it_passes_the_conformance_kit():
    received = []

    class WithATab(Web):
        is_hidden = False

        def close(self):
            with tab(self.address, max_size=None) as page:
                received.append(page.recv(WAIT))
            super().close()

    Arena().check_renderer(WithATab, output=lambda: received[-1])


@pytest.mark.linux
@pytest.mark.parametrize(
    ("family", "host"), [(socket.AF_INET, "127.0.0.1"), (socket.AF_INET6, "::ffff:127.0.0.1")]
)
def test_another_user_is_refused_even_with_the_address(web, family, host):
    if os.geteuid() or (family == socket.AF_INET6 and not os.path.exists("/proc/net/tcp6")):
        pytest.skip("only root can make a socket as another user, and IPv6 may be off")
    os.seteuid(65534)
    try:
        theirs = socket.socket(family)
    finally:
        os.seteuid(0)
    with theirs:
        theirs.connect((host, urlsplit(web.address).port))
        with pytest.raises(InvalidStatus, match="403"), tab(web.address, sock=theirs):
            pass


def test_it_answers_only_its_own_address_and_host(web):
    parts = urlsplit(web.address)
    status, page = get(web)
    assert status == 200 and "drawBoard" in page and "http" not in page
    for path in ("/", "/favicon.ico", parts.path[:-2] + "/", parts.path + "x", "/%C3%A9"):
        status, page = get(web, path)
        assert status == 404 and parts.path not in page
    assert get(web, Host=f"example.test:{parts.port}")[0] == 403
    with pytest.raises(InvalidStatus, match="403"), tab(web.address, origin="http://example.test"):
        pass
    web.clock = Clock(live=True)
    assert web.is_hidden  # so none of those counted as a tab


@pytest.mark.unix  # under Wine, psutil lists no sockets
def test_it_listens_on_loopback_only(web):
    port = urlsplit(web.address).port
    sockets = psutil.Process().net_connections()
    assert {each.laddr.ip for each in sockets if each.laddr.port == port} == {"127.0.0.1"}


def test_its_address_is_its_own_and_lasts_while_it_is_closed(web):
    address = web.address
    web.close()
    web.open()  # as after Ctrl-Z
    with Web(clock=Clock(live=False)) as other:
        assert web.address == address and urlsplit(other.address).path not in address


def test_only_real_keys_get_through_and_none_that_ends_the_program(web):
    with tab(web.address) as page:
        for message in ("{", "[]", '{"pointer": {"cell": "x"}}'):
            page.send(message)
        for key in ("ctrl-c", "ctrl-z", "", "no-such-key", "up"):
            tap(page, key)
        assert [event.key for event in web.input_source().read(WAIT)] == ["up"]


def test_a_bad_or_busy_port_is_refused():
    for port in ("http", "70000"):
        assert "must be a number" in refusal("play", "--renderer", f"web:{port}")
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"port {port} cannot be used" in refusal("play", "--renderer", f"web:{port}")


def test_it_opens_the_browser_that_the_user_chose_and_ends_when_they_quit(tmp_path):
    noted = "open('opened', 'w').write(__import__('sys').argv[1])"
    with served("play", "lessons/01-daylight", browser=noted, cwd=tmp_path) as game:
        opened, began = tmp_path / "opened", time.monotonic()
        while not (opened.exists() and opened.read_text()) and time.monotonic() < began + WAIT:
            time.sleep(0.05)
        assert opened.read_text() == game.address
        with tab(game.address) as page:
            scene_where(page, lambda scene: scene["grid"])
            tap(page, "q")
            assert game.wait(WAIT) == 0
        assert "Traceback" not in game.stdout.read()


def test_an_agent_plays_only_while_a_tab_is_open():
    with served("play", "lessons/03-sleepers", "--agent", "astar") as game:
        time.sleep(0.5)
        with tab(game.address) as page:
            assert turns(scene_where(page, lambda scene: scene["grid"])) == 0
            scene_where(page, lambda scene: turns(scene) > 0)
