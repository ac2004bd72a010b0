"""What is left when an agent, its fork server or its referee ends."""

import os
import resource
import signal
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from caverna.agents.borrowing import Withheld
from caverna.isolation.launcher import LauncherLost
from caverna.isolation.launcher_pool import borrowed_launcher
from caverna.isolation.limits import Limits
from caverna.isolation.linux.launcher import ForkLauncher
from caverna.isolation.process import AgentProcess
from tests.tournament.contest import alive, wait_until

# It does not read its input, so the end of that input does not end it.
SLEEPER = """echo "{\\"action\\": [$$, $PPID]}"; exec sleep 600"""
REFEREE = """
import sys, time
from caverna.isolation.linux.launcher import ForkLauncher
from caverna.agents.borrowing import Withheld
from caverna.isolation.limits import Limits
from caverna.isolation.process import AgentProcess
launcher = ForkLauncher(None, Withheld(), ())
command = ["sh", "-c", sys.argv[1]]
process = AgentProcess(launcher, folder=launcher.scratch, command=command, limits=Limits(), log=id)
print(launcher.scratch, *process.receive()["action"], flush=True)
time.sleep(600)
"""


@contextmanager
def shell(launcher, script):
    with launcher.empty_folder() as folder:
        command = ["sh", "-c", script]
        process = AgentProcess(launcher, folder=folder, command=command, limits=Limits(), log=print)
        with closing(process):
            yield process


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the referee must end it")
def test_an_agent_does_not_outlive_its_fork_server():
    with (
        closing(ForkLauncher(None, Withheld(), ())) as launcher,
        shell(launcher, SLEEPER) as process,
    ):
        agent, server = process.receive()["action"]
        os.kill(server, signal.SIGKILL)
        wait_until(lambda: not alive(agent))  # before the referee has noticed anything
        with pytest.raises(LauncherLost):
            process.receive()


def test_nothing_outlives_a_killed_referee():
    command = [sys.executable, "-c", REFEREE, SLEEPER]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as referee:
        scratch, *pids = referee.stdout.readline().split()
        referee.kill()
    wait_until(lambda: not any(alive(int(pid)) for pid in pids))
    assert not os.path.exists(scratch)


def test_a_limit_that_the_caller_has_lowered_stays():
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (512 << 20, before[1]))
    try:
        launcher = ForkLauncher(None, Withheld(), ())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    script = 'echo "{\\"action\\": [$(ulimit -f), $(ulimit -Hf)]}"'
    with closing(launcher), shell(launcher, script) as process:
        soft, hard = process.receive()["action"]
    assert 2 * soft == hard


NEST = """import os\nfor _ in range(1500): os.mkdir("a"), os.chdir("a")"""


@pytest.mark.parametrize(
    "mess",
    [
        pytest.param("mkdir a; touch a/b; chmod 0 a .", id="locked"),
        pytest.param("ln -s {outside} link", id="linked"),
        pytest.param(f"{sys.executable} -Sc '{NEST}'", id="deep", marks=pytest.mark.system),
    ],
)
def test_the_next_agent_finds_an_empty_folder(mess, tmp_path):
    (tmp_path / "kept").touch()
    script = mess.format(outside=tmp_path) + """ && echo '{"action": 1}'"""
    with borrowed_launcher() as launcher, shell(launcher, script) as process:
        assert process.receive()
    with borrowed_launcher() as launcher, launcher.empty_folder() as folder:
        assert not list(folder.iterdir())
    assert (tmp_path / "kept").exists()
