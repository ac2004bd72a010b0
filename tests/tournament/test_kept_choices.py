"""A results folder keeps the sandbox and the game's rules that it began with."""

import json

import pytest

from caverna import CavernaError
from caverna.isolation import sandbox
from tests.command import caverna_json
from tests.tournament.contest import (
    CORRIDOR,
    ROAD,
    SAMPLE,
    arguments,
    command,
    copy_of,
    play,
    report,
    rows,
    write,
)

IDLER = "def act(o):\n    return 'right' if o.turn < 2 or o.turn % 2 else 'left'\n"


@pytest.fixture(autouse=True)
def files(here):
    write(here, {"agents/a.py": ROAD, "maps/a.cave": CORRIDOR})
    write(here, {"idler.py": IDLER, "twin.py": IDLER, "m.pacmap": "*.C  *\n"})


def played(*more, **places):
    found = json.loads(command(*arguments("--max-turns", 5, "--json", *more, **places)).stdout)
    return found["played"], found["sandboxes"]


def with_only(monkeypatch, *names):
    """As on a machine where no other sandbox works."""
    monkeypatch.setattr(sandbox, "_IN_ORDER", names)


def test_results_that_began_with_no_sandbox_resume_so():
    assert played("--no-sandbox") == (1, ["none"])
    assert played("--seeds", 2) == (1, ["none"])


@pytest.mark.linux
def test_a_sandbox_is_the_default_and_cannot_be_dropped_or_added_by_an_option():
    _, (name,) = played()
    assert f"sandboxed by {name}," in report("out")
    with pytest.raises(CavernaError, match=f"--sandbox was {name} and is now off"):
        played("--no-sandbox")
    played("--no-sandbox", out="other")
    with pytest.raises(CavernaError, match="--sandbox was off and is now on"):
        played("--sandbox", out="other")


@pytest.mark.linux
def test_on_another_machine_it_resumes_and_the_report_names_all_that_were_used(monkeypatch):
    _, (first,) = played()
    with_only(monkeypatch)
    with pytest.raises(CavernaError, match="add --no-sandbox"):
        played("--seeds", 2)
    assert played("--no-sandbox") == (0, [first])
    assert played("--no-sandbox", "--seeds", 2) == (1, [first, "none"])
    assert f"only partly sandboxed by {first}" in report("out")
    assert json.loads(report("out", "--format", "json"))["sandbox"] is None
    with_only(monkeypatch, first)
    assert played("--seeds", 3) == (1, [first, "none"])


@pytest.mark.linux
def test_installed_agents_with_no_sandbox_do_not_decide_for_others(monkeypatch):
    with monkeypatch.context() as patch:
        with_only(patch)
        assert played(agents="random") == (1, ["none"])
        with pytest.raises(CavernaError, match="--no-sandbox"):
            played()
    assert played("--seeds", 2, agents="random") == (1, ["none"])
    assert len(played()[1]) == 2


@pytest.fixture
def cherries(here):
    """Caverna 0.1 played idler.py on m.pacmap, where it waited for cherries."""
    return copy_of(SAMPLE.with_name("results-2-cherries"), here / "old")


def resume(folder, agents, **options):
    return play(folder, agents, **{"maps": ["m.pacmap"], "max_turns": 400} | options)


def test_old_results_go_on_under_the_cherry_rule_that_they_were_played_by(cherries, capsys):
    (before,) = rows(cherries)
    assert before.score > 0
    assert resume(cherries, "idler.py") == 0
    assert resume(cherries, "idler.py twin.py") == 1
    assert "keep TimedCherries=ON" in capsys.readouterr().err
    assert rows(cherries)[0] == before and rows(cherries)[1].score == before.score
    assert "played again: 2. Different: 0." in report(cherries, "--verify")
    with pytest.raises(CavernaError, match="TimedCherries was ON and is now OFF"):
        resume(cherries, "idler.py", settings={"timedcherries": "off"})
    resume("new", "idler.py", seed=1)
    assert rows("new")[0].score == 0


def test_the_command_for_an_old_match_plays_it_by_the_old_rule(cherries):
    (row,) = rows(cherries)
    again = json.loads(report(cherries, "--match", row.id, "--format", "json"))["command"]
    assert caverna_json(*again.split()[1:])["score"] == row.score
