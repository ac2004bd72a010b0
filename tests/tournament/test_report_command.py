"""What `caverna report` checks, selects and refuses."""

import json
import shutil

import pytest

from caverna import CavernaError
from tests.tournament.contest import (
    CORRIDOR,
    ROAD,
    SAMPLE,
    copy_of,
    edit,
    play,
    report,
    rows,
    write,
)

PAIRS = SAMPLE.with_name("results-2")
FIRST_WIN = "rowid = (SELECT min(rowid) FROM matches WHERE outcome = 'won')"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("score = score + 1", "score: stored"),
        ("turns = 99", "turns: stored 99"),
        ("outcome = 'lost'", "outcome: stored lost, simulated won"),
        ("seed = 1", "seed: stored 1,"),
        ("fault = 'busy'", "fault: stored busy"),
        ("replay = replace(replay, 'right', 'left')", "outcome: stored won, simulated unfinished"),
        ("replay = '{'", "its replay is damaged"),
    ],
)
def test_verifying_names_the_one_match_that_differs(here, change, said):
    folder = copy_of(SAMPLE, here / "edited")
    edit(folder, f"UPDATE matches SET id = 'mine', {change} WHERE {FIRST_WIN}")
    line, total = report(folder, "--verify", status=1).splitlines()
    assert line.startswith("mine  ") and said in line
    assert total == "Matches played again: 60. Different: 1."
    assert "again: 1. Different: 1." in report(folder, "--verify", "--match", "mine", status=1)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("UPDATE matches SET score = 77", "'s score: stored 77"),
        ("DELETE FROM matches", "seats: stored 1, simulated 2"),
    ],
)
def test_verifying_checks_the_second_seat(here, change, said):
    folder = copy_of(PAIRS, here / "edited")
    edit(folder, f"{change} WHERE rowid = (SELECT min(rowid) FROM matches WHERE player = 1)")
    assert said in report(folder, "--verify", status=1)


def test_verifying_covers_matches_that_the_standings_leave_out(here):
    folder = copy_of(SAMPLE, here / "edited")
    edit(folder, "UPDATE agents SET place = NULL WHERE name = 'slow'")
    assert "played again: 60." in report(folder, "--verify")
    assert "played again: 12." in report(folder, "--verify", "--agent", "quick")


def test_one_agents_matches():
    shown = json.loads(report(SAMPLE, "--agent", "slow", "--format", "json"))["matches"]
    assert [match["agent"] for match in shown] == ["slow"] * 12
    assert all(match["id"] in report(SAMPLE, "--agent", "slow") for match in shown[:2])
    with pytest.raises(CavernaError, match=r"no agent 'slwo'. Did you mean 'slow'"):
        report(SAMPLE, "--agent", "slwo")
    with pytest.raises(CavernaError, match=r"no match .* of quick"):
        report(SAMPLE, "--agent", "quick", "--match", shown[0]["id"])


def test_playing_it_again_warns_when_the_agent_or_the_map_has_changed(here, monkeypatch):
    write(here, {"ann/agent.py": ROAD, "ann/notes.txt": "", "maps/a.cave": CORRIDOR})
    play("out", "ann")
    match = (here / "out", "--match", rows("out")[0].id)
    assert "changed" not in report(*match)
    monkeypatch.chdir(here.parent)
    assert "changed" not in report(*match) and "cannot be found" not in report(*match)
    write(here, {"ann/notes.txt": "new"})
    assert "ann's files have changed" in report(*match)
    shutil.rmtree(here / "ann")
    assert "ann cannot be found" in report(*match)
    assert "The map" not in report(*match)
    write(here, {"maps/a.cave": "#S       X#"})
    assert "The map a.cave has changed" in report(*match)
    shutil.rmtree(here / "maps")
    assert "The map a.cave cannot be read" in report(*match)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--out r.xlsx", "writes no .xlsx files"),
        ("--out r.tsv", "writes no .tsv files"),
        ("--out r.XLSX --format csv", "writes no .xlsx files"),
        ("--out results.sqlite-wal --format csv", "must not replace"),
        ("--out r.txt --verify", "writes no report"),
    ],
)
def test_a_file_that_would_mislead_is_not_written(here, words, said):
    assert said in report(SAMPLE, *words.split(), status=2)
    assert not list(here.iterdir())


@pytest.mark.parametrize(
    ("words", "start"),
    [("r.txt", "cave, "), ("r", "cave, "), ("r.JSON", "{"), ("r.dat --format json", "{")],
)
def test_the_ending_chooses_the_format_unless_one_is_given(here, words, start):
    report(SAMPLE, "--out", *words.split())
    assert (here / words.split()[0]).read_text(encoding="utf-8").startswith(start)


@pytest.mark.parametrize("kind", ["table", "json", "csv", "html"])
def test_one_agents_report_keeps_the_secret_seed_back(here, kind):
    write(here, {"ann.py": ROAD, "maps/a.cave": CORRIDOR})
    play("out", "ann.py", seed=7_123_456_789_012_345)
    assert "7123456789012345" in report("out")
    assert "7123456789012345" not in report("out", "--agent", "ann", "--format", kind)
