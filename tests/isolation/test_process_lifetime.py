"""What is left when an agent, its fork server or its referee ends."""

import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from caverna.isolation.launcher import LauncherLost
from caverna.isolation.launcher_pool import borrowed_launcher
from caverna.isolation.limits import Limits
from caverna.isolation.process import AgentProcess
from caverna.isolation.python_protocol import Imports
from tests.isolation.programs import agent, alive, ask
from tests.tournament.contest import wait_until

pytestmark = pytest.mark.usefixtures("launcher_kind")

# Neither of its processes reads its input any more, so the end of that input does not end them.
SLEEPERS = """
    child = python("import time; time.sleep(600)", start_new_session={escapes})
    os.write(1, b'{{"action": [%d, %d]}}\\n' % (os.getpid(), child.pid))
    time.sleep(600)
"""
REFEREE = """
import sys, time
from tests.isolation.programs import agent, ask
with agent(sys.argv[1]) as process:
    print(*ask(process), process.scratch, sep="\\n", flush=True)
    time.sleep(600)
"""


@pytest.fixture
def fork_server_only(launcher_kind):
    if launcher_kind != "fork":
        pytest.skip("needs Linux's fork server")


@pytest.mark.parametrize("escapes", [False, True])
def test_closing_ends_every_process(escapes):
    with agent(SLEEPERS.format(escapes=escapes)) as process:
        pids = ask(process)
        assert all(map(alive, pids))
    assert not any(map(alive, pids))


def test_nothing_outlives_a_killed_referee(launcher_kind, tmp_path):
    command = [sys.executable, "-c", REFEREE, SLEEPERS.format(escapes=False)]
    options = {"cwd": Path(__file__).parents[2], "env": os.environ | {"TMPDIR": str(tmp_path)}}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as referee:
        *pids, scratch = (referee.stdout.readline().strip() for _ in range(3))
        referee.kill()
    wait_until(lambda: not any(alive(int(pid)) for pid in pids))
    if launcher_kind == "fork":
        wait_until(lambda: not os.path.exists(scratch))


@pytest.mark.usefixtures("fork_server_only")
def test_an_agent_does_not_outlive_its_fork_server():
    with agent() as process:
        psutil.Process(process.pid).parent().kill()
        wait_until(lambda: not alive(process.pid))  # before the referee has noticed anything
        with pytest.raises(LauncherLost):
            process.receive()


@pytest.mark.usefixtures("fork_server_only")
def test_a_limit_that_the_caller_has_lowered_stays():
    import resource

    from caverna.isolation.linux.launcher import ForkLauncher

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (512 << 20, before[1]))
    try:
        launcher = ForkLauncher(None, Imports())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    command = ["sh", "-c", 'echo "{\\"action\\": [$(ulimit -f), $(ulimit -Hf)]}"']
    with closing(launcher), launcher.empty_folder() as folder:
        process = AgentProcess(launcher, folder=folder, command=command, limits=Limits(), log=print)
        with closing(process):
            soft, hard = process.receive()["action"]
    assert 2 * soft == hard


@pytest.mark.parametrize(
    "mess",
    [
        pytest.param("os.mkdir('a'); open('a/b', 'w').close(); lock('a/b', 'a', '.')", id="locked"),
        pytest.param("os.symlink(OUTSIDE, 'link')", id="linked", marks=pytest.mark.unix),
        pytest.param(
            "for _ in range(1500): os.mkdir('a'), os.chdir('a')",
            id="deep",
            marks=[pytest.mark.system, pytest.mark.unix],
        ),
    ],
)
def test_the_next_agent_finds_an_empty_folder(mess, tmp_path):
    (tmp_path / "kept").touch()
    start = f"OUTSIDE = {str(tmp_path)!r}; lock = lambda *names: [os.chmod(n, 0) for n in names]"
    with agent(mess, start=start) as process:
        assert ask(process)
    with borrowed_launcher() as launcher, launcher.empty_folder() as folder:
        assert not list(folder.iterdir())
    assert (tmp_path / "kept").exists()
