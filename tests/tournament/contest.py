"""What the tournament tests share: small maps, ways to run, and a watch on processes."""

import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from textwrap import dedent
from types import SimpleNamespace

import psutil
import pytest
from click.testing import CliRunner

from caverna import Executor, Registry, hookimpl
from caverna.cli.main import caverna as commands
from caverna.submissions.entrants import find_agents
from caverna.tournament.store.results import open_results
from caverna.tournament.tournament import Tournament
from tests.command import CAVERNA, caverna_json

LONG = [pytest.mark.system] * (sys.platform == "linux")
"""Marks for long tests that other systems must still run, since they have no `make test-system`."""

CORRIDOR = "######\n#S  X#\n######\n"
ROOM = "#######\n#S  A #\n# #P# #\n#    X#\n#######\n"
ROAD = "def act(observation):\n    return 'right'\n"
WANDERER = "def act(observation):\n    return observation.rng.choice(observation.actions)\n"
WHEREVER = [] if sys.platform == "linux" else ["--no-sandbox"]
"""The default where there is a sandbox, and what other systems need in its place."""


def write(folder, files):
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text), encoding="utf-8")
    return folder


def arguments(*more, agents="agents", maps="maps", out="out"):
    return ["tournament", "--agent", agents, "--maps", maps, "--out", out, *map(str, more)]


def tournament(folder, *more, **places):
    return caverna_json(*arguments(*more, *WHEREVER, **places), cwd=folder)


def timeless(report):
    """Its matches, without the only fields that may differ between two runs."""
    return [
        {name: value for name, value in match.items() if name not in ("seconds", "slowest")}
        for match in report["matches"]
    ]


def by_agent(report):
    """The last match of each."""
    return {match["agent"]: match for match in report["matches"]}


def stored(out, columns="id"):
    if not (out / "results.sqlite").exists():
        return []
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(out / "results.sqlite")) as db:
        return db.execute(f"SELECT {columns} FROM matches ORDER BY id").fetchall()
    return []


@contextmanager
def running(folder, *more, **places):
    with subprocess.Popen(
        [CAVERNA, *arguments(*more, **places)],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.02)
    return value


def alive(pid):
    with suppress(psutil.NoSuchProcess):
        # In a container, nothing may collect an orphan.
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def pids_in(path):
    return [int(word) for word in path.read_text().split()] if path.exists() else []


def gated_agent(folder):
    """On the map called 3.cave it notes its processes in `pids`, and waits while `gate` exists."""
    folder = folder.as_posix()
    return f"""
        import os, subprocess, sys, time

        import psutil  # since os.getppid crashes Wine

        print("A log that takes some room. " * 200)

        def act(observation):
            if observation.game.layout.name == "3.cave" and os.path.exists("{folder}/gate"):
                child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
                with open("{folder}/pids", "a") as file:
                    file.write(f"{{os.getpid()}} {{child.pid}} {{psutil.Process().ppid()}} ")
                while os.path.exists("{folder}/gate"):
                    time.sleep(0.02)
            return observation.rng.choice(observation.actions)
    """


def gated_contest(folder):
    maps = {f"maps/{n}.cave": ROOM.replace("#\n", " " * n + "#\n") for n in range(1, 6)}
    return write(folder, {"agents/gated.py": gated_agent(folder), "agents/b.py": WANDERER, **maps})


GATED_RULES = ("--seed", 5, "--seeds", 2, "--max-turns", 20, "--bank-seconds", 600, "--no-sandbox")

# Five agents on six corridors, twice each, as the first version of the results format holds them.
SAMPLE = Path(__file__).with_name("samples") / "results-1"
MARKUP = """<img src=x onerror="document.title='hit'">"""


class InThisProcess(Executor):
    """Saves starting workers. The agents still get processes of their own."""

    name = "in-this-process"

    def __init__(self, *, workers=1, address=None):
        super().__init__(workers=workers, address=address)
        self.runs = 0

    def run(self, jobs):
        self.runs += 1
        return (job() for job in jobs)


def play(folder, agents="agents", *, opponents=(), **options):
    """A tournament in the current folder, through the library. Gives how many it played."""
    registry = Registry()
    specs = {
        role: find_agents(wanted.split() if isinstance(wanted, str) else wanted, registry, print)
        for role, wanted in (("agents", agents), ("opponents", opponents))
    }
    options = {"maps": ["maps"], "max_turns": 10, "registry": registry} | specs | options
    return Tournament(**options).play(folder, InThisProcess())


def rows(folder):
    """Without the only fields that may differ between two runs."""
    with open_results(folder) as results:
        return [replace(row, seconds=0, slowest=0) for row in results.matches()]


def command(*words):
    """A command that plays matches, without the cost of its process and its workers."""
    words = [*map(str, words), "--executor", InThisProcess.name]
    plugin = SimpleNamespace(caverna_executors=hookimpl(lambda: [InThisProcess]))
    registry = Registry({"in-this-process": plugin})
    done = CliRunner().invoke(commands, words, obj=registry, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done


def report(*words, status=0):
    """What `caverna report` prints, without the cost of a process."""
    words = ["report", *map(str, words)]
    done = CliRunner().invoke(commands, words, obj=Registry(), catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.stdout + done.stderr


def copy_of(sample, folder):
    """Wine cannot copy a file's attributes."""
    Path(folder).mkdir()
    for file in Path(sample).glob("results.sqlite*"):
        shutil.copyfile(file, Path(folder, file.name))
    return Path(folder)


def edit(folder, script):
    with closing(sqlite3.connect(folder / "results.sqlite")) as connection:
        connection.executescript(script)
    return folder
