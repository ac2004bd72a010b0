"""What a tournament adds to a sandbox: the check before it starts, what it hides, the record."""

import json
from pathlib import Path

import pytest

from caverna import AgentSpec, CavernaError, Tournament, play_tournaments
from caverna.isolation.sandbox import SandboxSpec
from tests.plugins.tournaments.sandbox.confined import available
from tests.tournament.contest import CORRIDOR, ROAD, InThisProcess, play, report, rows, write

pytestmark = pytest.mark.linux


@pytest.fixture(autouse=True)
def files(here):
    available("landlock")
    write(here, {"agents/a.py": ROAD, "maps/a.cave": CORRIDOR, "secret/b.cave": CORRIDOR})


def tournament(maps="maps", **options):
    agents = [AgentSpec.parse("agents/a.py")]
    return Tournament(agents=agents, maps=[maps], **{"sandbox": SandboxSpec()} | options)


def test_the_sandbox_is_recorded_and_cannot_be_dropped_midway():
    assert tournament(max_turns=10).play("out", InThisProcess()) == 1
    assert rows("out")[0].outcome == "won"
    assert json.loads(report("out", "--format", "json"))["rules"]["sandbox"] == "landlock"
    with pytest.raises(CavernaError, match="--sandbox was landlock and is now off"):
        play("out", seeds=2)


def test_a_seed_that_can_be_guessed_is_warned_of():
    assert "can guess seed 1234" in tournament(seed=1234).warnings[0]
    assert not tournament().warnings


def test_each_tournament_hides_the_files_of_all(here):
    hidden = []

    class Looking(InThisProcess):
        def run_everywhere(self, job):
            hidden.append(job.args[0].hidden)
            raise CavernaError("not on this worker")

    executor = Looking()
    with pytest.raises(CavernaError, match="not on this worker"):
        play_tournaments({Path("a"): tournament(), Path("b"): tournament("secret")}, executor)
    private = ("a", "agents/a.py", "b", "maps/a.cave", "secret/b.cave")
    assert (hidden, executor.runs) == ([tuple(str(here / each) for each in private)], 0)


def test_a_sandbox_that_cannot_be_had_here_stops_it_before_a_folder_is_made(here):
    with pytest.raises(CavernaError, match="No such file"):
        play("out", sandbox=SandboxSpec(readable=(str(here / "missing"),)))
    assert not (here / "out").exists()
