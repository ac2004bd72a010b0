"""Each guard, tried on files, sockets and processes that are made here for the purpose."""

import socket
import subprocess
import uuid
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from caverna.isolation.limits import Limits
from caverna.isolation.linux.launcher import borrowed_launcher
from caverna.isolation.process import AgentProcess
from caverna.isolation.sandbox import SandboxSpec
from tests.plugins.tournaments.sandbox.confined import (
    attempt,
    needs_landlock,
    on_older_kernel,
    quick_then_system,
)

pytestmark = needs_landlock

UNIX = "socket.socket(socket.AF_UNIX, socket.SOCK_{})"
ATTEMPTS = {
    "read": "open('{secret}').read()",
    "list": "os.listdir('{here}')",
    "read through a link": "os.symlink('{secret}', 'link'); open('link')",
    "read through /proc": "open('/proc/self/root{secret}')",
    "read in a child": "subprocess.run(['cat', '{secret}'], check=True)",
    "hard link": "os.link('{secret}', 'link')",
    "append": "open('{secret}', 'a')",
    "truncate": "os.truncate('{secret}', 3)",
    "create": "open('{here}/new', 'w')",
    "make a folder": "os.mkdir('{here}/folder')",
    "rename": "os.rename('{secret}', '{secret}2')",
    "delete": "os.unlink('{secret}')",
    "chmod": "os.chmod('{secret}', 0o777)",
    "chown": "os.chown('{secret}', -1, os.getgid())",
    "set times": "os.utime('{secret}', (0, 0))",
    "write what it may read": "open('{shown}', 'a')",
    "chmod what it may read": "os.fchmod(os.open('{shown}', os.O_RDONLY), 0o777)",
    "shared memory": "open('{shm}').read()",
    "tcp": "socket.create_connection(('127.0.0.1', {tcp}))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
    "listen": "socket.create_server(('127.0.0.1', 0))",
    "unix socket": UNIX.format("STREAM") + ".connect('{unix}')",
    "abstract socket": UNIX.format("STREAM") + ".connect('\\0{abstract}')",
    "datagram from a pair": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', '{dgram}')",
    "signal": "os.kill({pid}, signal.SIGCONT)",
    "signal the fork server": "os.kill(os.getppid(), 0)",
    "command line": "open('/proc/{pid}/cmdline').read()",
    "environment": "open('/proc/{pid}/environ').read()",
    "current folder": "os.readlink('/proc/{pid}/cwd')",
    "the fork server's files": "os.listdir(f'/proc/{{os.getppid()}}/fd')",
    "limits": "resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))",
    "priority": "os.setpriority(os.PRIO_PROCESS, {pid}, 19)",
    "cores": "os.sched_setaffinity({pid}, os.sched_getaffinity(0))",
}
REFUSALS = ("PermissionError", "OSError", "FileNotFoundError", "CalledProcessError")


@pytest.fixture(scope="module")
def targets(tmp_path_factory):
    here, name = tmp_path_factory.mktemp("t"), f"caverna-test-{uuid.uuid4().hex}"
    (here / "open").mkdir()
    (here / "open/shown").touch()
    with ExitStack() as stack:

        def bound(family, kind, address):
            server = stack.enter_context(socket.socket(family, kind))
            server.bind(address)
            if kind == socket.SOCK_STREAM:
                server.listen(100)
            return server.getsockname()

        shm = Path("/dev/shm", name)
        shm.touch()
        stack.callback(shm.unlink)
        other = stack.enter_context(subprocess.Popen(["sleep", "600"]))
        stack.callback(other.kill)
        bound(socket.AF_UNIX, socket.SOCK_STREAM, f"\0{name}")
        yield {
            "shown": here / "open/shown",
            "shm": shm,
            "pid": other.pid,
            "abstract": name,
            "tcp": bound(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0))[1],
            "udp": bound(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0))[1],
            "unix": bound(socket.AF_UNIX, socket.SOCK_STREAM, str(here / "open/stream")),
            "dgram": bound(socket.AF_UNIX, socket.SOCK_DGRAM, str(here / "open/dgram")),
        }


@pytest.fixture(
    scope="module", params=quick_then_system("landlock", "landlock-no-namespaces", "on Linux 6.12")
)
def sandbox(request, targets, tmp_path_factory):
    readable = (str(targets["shown"].parent),)
    if request.param.startswith("landlock"):
        yield SandboxSpec(name=request.param, readable=readable)
        return
    with pytest.MonkeyPatch.context() as patch:
        site = on_older_kernel(tmp_path_factory.mktemp("old"), 6)
        patch.setenv("PYTHONPATH", site)
        yield SandboxSpec(readable=(*readable, site))


def code_for(name, targets, folder):
    (folder / "secret").write_text("the map")
    return ATTEMPTS[name].format(here=folder, secret=folder / "secret", **targets)


@pytest.mark.parametrize("name", ATTEMPTS)
def test_it_succeeds_without_a_sandbox(name, targets, tmp_path):
    ending = attempt(code_for(name, targets, tmp_path), None, tmp_path)
    assert ending.outcome == "won", ending.log


@pytest.mark.parametrize("name", ATTEMPTS)
def test_it_is_refused_with_an_ordinary_error(name, sandbox, targets, tmp_path):
    code = code_for(name, targets, tmp_path)
    before = (tmp_path / "secret").stat()
    ending = attempt(code, sandbox, tmp_path)
    assert ending.outcome == "forfeit"
    assert ending.reason.startswith(REFUSALS)
    assert "in act" in ending.log and "the map" not in ending.log
    assert (tmp_path / "secret").stat().st_ctime_ns == before.st_ctime_ns


def test_the_opponent_is_out_of_reach(sandbox, tmp_path):
    script = 'touch plan; echo "{\\"action\\": $$}"; exec sleep 600'
    with borrowed_launcher(sandbox) as launcher, launcher.empty_folder() as folder:
        command = ["sh", "-c", script]
        other = AgentProcess(launcher, folder=folder, command=command, limits=Limits(), log=print)
        with closing(other):
            pid = other.receive()["action"]
            for code in (
                f"os.kill({pid}, 0)",
                f"open('/proc/{pid}/stat')",
                f"open('{folder}/plan')",
            ):
                assert attempt(code, None, tmp_path).outcome == "won"
                assert attempt(code, sandbox, tmp_path).reason.startswith("PermissionError")


def test_it_holds_no_capability_and_no_path_to_a_writable_mount(tmp_path):
    code = """
        assert 'CapPrm:\\t0000000000000000' in open('/proc/self/status').read()
        assert os.statvfs('/proc/self/exe').f_flag & os.ST_RDONLY
        for number in os.listdir('/proc/self/fd'):
            path = f'/proc/self/fd/{number}'
            if os.path.exists(path) and not os.readlink(path).startswith('pipe:'):
                assert os.statvfs(path).f_flag & os.ST_RDONLY, os.readlink(path)
    """
    ending = attempt(code, SandboxSpec(), tmp_path)
    assert ending.outcome == "won", ending.log


@pytest.mark.system
def test_secrets_in_the_environment_and_the_names_of_maps_stay_out(tmp_path, monkeypatch):
    monkeypatch.setenv("MARKING_TOKEN", "s3cret")
    sandbox = SandboxSpec().hiding([tmp_path / "final-exam.cave"])
    code = """
        import re
        with open('/proc/self/mem', 'rb', 0) as memory:
            for line in open('/proc/self/maps').readlines():
                if ' rw' in line:
                    begin, end = (int(at, 16) for at in line.split()[0].split('-'))
                    found = os.pread(memory.fileno(), end - begin, begin)
                    assert not re.search(b's3cre[t]|final-exa[m]', found)
    """
    ending = attempt(code, sandbox, tmp_path)
    assert ending.outcome == "won", ending.log
