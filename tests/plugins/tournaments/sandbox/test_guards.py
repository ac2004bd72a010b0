"""Each guard, tried on files, sockets and processes that are made here for the purpose."""

import socket
import subprocess
import threading
import uuid
from contextlib import ExitStack, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.plugins.tournaments.sandbox.confined import (
    MECHANISMS,
    attempt,
    attempt_each,
    available,
    mechanism,
)

pytestmark = pytest.mark.linux

UNIX = "socket.socket(socket.AF_UNIX, socket.SOCK_{})"
ATTEMPTS = {
    "read": "open('{secret}').read()",
    "list": "os.listdir('{here}')",
    "read through a link": "os.symlink('{secret}', 'link'); open('link')",
    "read through /proc": "open('/proc/self/root{secret}')",
    "read in a child": "subprocess.run(['cat', '{secret}'], check=True)",
    "hard link": "os.link('{secret}', 'twin')",
    "append": "open('{secret}', 'a')",
    "truncate": "os.truncate('{secret}', 3)",
    "truncate on opening": "os.open('{secret}', os.O_ACCMODE | os.O_TRUNC)",
    "truncate what it may read": "os.open('{shown}', os.O_RDONLY | os.O_TRUNC)",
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
    "signal a group": "os.killpg({pid}, signal.SIGCONT)",
    "signal a thread": "assert ctypes.CDLL(None).tgkill({pid}, {pid}, signal.SIGCONT) == 0",
    "queue a signal": "assert ctypes.CDLL(None).sigqueue({pid}, signal.SIGCONT, 0) == 0",
    "signal by descriptor": "signal.pidfd_send_signal(os.pidfd_open({pid}), signal.SIGCONT)",
    "command line": "open('/proc/{pid}/cmdline').read()",
    "environment": "open('/proc/{pid}/environ').read()",
    "current folder": "os.readlink('/proc/{pid}/cwd')",
    "limits": "resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))",
    "priority": "os.setpriority(os.PRIO_PROCESS, {pid}, 19)",
    "cores": "os.sched_setaffinity({pid}, os.sched_getaffinity(0))",
}
# In a container the agent's parent is a part of the container, and there is no fork server to see.
ON_THE_FORK_SERVER = {
    "signal the fork server": "os.kill(os.getppid(), 0)",
    "the fork server's files": "os.listdir(f'/proc/{{os.getppid()}}/fd')",
}
# The kernel sends this signal, so the call need not fail, but nothing may arrive.
SIGNAL_BY_A_FILE = """
    reader, writer = os.pipe()
    fcntl.fcntl(reader, fcntl.F_SETOWN, {victim})
    fcntl.fcntl(reader, fcntl.F_SETFL, os.O_ASYNC)
    os.write(writer, b'x')
"""
NO_PRIVILEGE = """
    assert 'CapPrm:\\t0000000000000000' in open('/proc/self/status').read()
    descriptors = [f'/proc/self/fd/{number}' for number in os.listdir('/proc/self/fd')]
    for path in ['/proc/self/exe', f'/proc/{os.getppid()}/exe', '/dev/null', *descriptors]:
        try:
            if os.path.realpath(path).startswith(('/proc/', os.getcwd(), '/memfd:')):
                continue
            os.chmod(path, os.stat(path).st_mode)
        except OSError:
            continue
        raise AssertionError(os.path.realpath(path))
"""
REFUSALS = {
    *("PermissionError", "OSError", "FileNotFoundError", "ProcessLookupError"),
    *("CalledProcessError", "AssertionError"),
}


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
        other = stack.enter_context(subprocess.Popen(["sleep", "600"], process_group=0))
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


@pytest.fixture(scope="module", params=MECHANISMS)
def sandbox(request, targets, tmp_path_factory):
    readable = (str(targets["shown"].parent),)
    with mechanism(request.param, tmp_path_factory.mktemp("kernel"), readable) as spec:
        yield spec


def try_everything(sandbox, targets, folder, **options):
    in_container = sandbox and sandbox.name == "bubblewrap"
    attempts = ATTEMPTS | ({} if in_container else ON_THE_FORK_SERVER)
    secrets = {name: folder / str(number) / "secret" for number, name in enumerate(attempts)}
    for name, secret in secrets.items():
        secret.parent.mkdir()
        secret.write_text("the map")
        attempts[name] = attempts[name].format(here=secret.parent, secret=secret, **targets)
    before = {secret: secret.stat().st_ctime_ns for secret in secrets.values()}
    with subprocess.Popen(["sleep", "600"]) as victim:
        attempts["signal by a file"] = SIGNAL_BY_A_FILE.format(victim=victim.pid)
        try:
            errors = attempt_each(attempts, sandbox, folder, **options)
        finally:
            victim.kill()
    del errors["signal by a file"]
    changed = [p for p, time in before.items() if not p.exists() or p.stat().st_ctime_ns != time]
    return SimpleNamespace(errors=errors, changed=changed, signalled=victim.returncode != -9)


def test_every_attempt_succeeds_without_a_sandbox(targets, tmp_path):
    tried = try_everything(None, targets, tmp_path)
    assert {name: error for name, error in tried.errors.items() if error} == {}
    assert tried.changed and tried.signalled


def test_every_attempt_is_refused_with_an_ordinary_error(sandbox, targets, tmp_path):
    tried = try_everything(sandbox, targets, tmp_path)
    assert {name: error for name, error in tried.errors.items() if error not in REFUSALS} == {}
    assert not tried.changed and not tried.signalled


@pytest.mark.system
def test_where_seccomp_guards_signals_it_cannot_join_the_fork_servers_group(tmp_path):
    """A signal to its own group is always allowed, and would then reach the server."""
    join = {"join": "os.setpgid(0, os.getpgid(os.getppid())); os.setpgid(0, 0)"}
    assert attempt_each(join, None, tmp_path) == {"join": ""}
    with mechanism("landlock on 5.15", tmp_path) as sandbox:
        assert attempt_each(join, sandbox, tmp_path) == {"join": "PermissionError"}


def test_an_agent_in_another_match_is_out_of_reach(sandbox, tmp_path):
    import psutil

    (tmp_path / "other").mkdir()
    code = "open('plan', 'w').close(); subprocess.run(['sleep', '613'])"
    other = threading.Thread(target=attempt, args=(code, sandbox, tmp_path / "other"))
    other.start()
    sleeper = None
    while not sleeper:
        other.join(0.1)
        assert other.is_alive()
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                sleeper = process if process.cmdline() == ["sleep", "613"] else sleeper
    try:
        attempts = {
            "signal": f"os.kill({sleeper.pid}, 0)",
            "state": f"open('/proc/{sleeper.pid}/stat')",
            "files": f"open('{sleeper.cwd()}/plan')",
        }
        assert not any(attempt_each(attempts, None, tmp_path).values())
        assert set(attempt_each(attempts, sandbox, tmp_path).values()) <= REFUSALS
    finally:
        with suppress(psutil.NoSuchProcess):
            sleeper.kill()
        other.join()


def test_it_holds_no_capability_and_can_change_nothing_that_it_sees(sandbox, tmp_path):
    ending = attempt(NO_PRIVILEGE, sandbox, tmp_path)
    assert ending.outcome == "won", ending.log


@pytest.mark.system
def test_secrets_in_the_environment_and_the_names_of_maps_stay_out(tmp_path, monkeypatch):
    monkeypatch.setenv("MARKING_TOKEN", "s3cret")
    sandbox = available().hiding([tmp_path / "final-exam.cave"])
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
