"""A run can be stopped in any way, and the same command goes on."""

import os
import re
import signal
from functools import partial

import pytest

from tests.command import caverna, refusal
from tests.tournament.contest import (
    CORRIDOR,
    GATED_RULES,
    LONG,
    ROAD,
    ROOM,
    alive,
    arguments,
    edit,
    gated_contest,
    pids_in,
    play,
    rows,
    running,
    stored,
    timeless,
    tournament,
    wait_until,
    write,
)

pytestmark = LONG


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return gated_contest(tmp_path_factory.mktemp("resuming"))


@pytest.fixture(scope="module")
def unbroken(folder):
    return timeless(tournament(folder, *GATED_RULES, out="unbroken"))


@pytest.fixture
def gate(folder, unbroken):
    write(folder, {"gate": "", "pids": ""})
    yield folder / "gate"
    (folder / "gate").unlink(missing_ok=True)


@pytest.mark.unix
@pytest.mark.system
@pytest.mark.parametrize("number", [9, signal.SIGINT], ids=["kill-9", "ctrl-c"])
def test_a_stopped_run_leaves_nothing_and_resumes(folder, unbroken, gate, number, monkeypatch):
    out, scratch = folder / f"out-{number}", folder / f"tmp-{number}"
    scratch.mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    with running(folder, *GATED_RULES, "--jobs", 2, out=out) as process:
        wait_until(lambda: len(pids_in(folder / "pids")) == 6 and stored(out))
        before = stored(out, "id, seconds")
        os.killpg(process.pid, number)
        _, errors = process.communicate(timeout=60)  # every worker holds this pipe
    assert process.returncode == (130 if number == signal.SIGINT else -9)
    assert "Traceback" not in errors
    wait_until(lambda: not any(map(alive, pids_in(folder / "pids"))))
    assert not list(scratch.iterdir())
    assert "UNFINISHED" in caverna("report", out).stdout
    kept = len(stored(out))
    gate.unlink()
    resumed = tournament(folder, *GATED_RULES, out=out)
    assert timeless(resumed) == unbroken
    assert resumed["played"] == 20 - kept
    assert set(before) <= set(stored(out, "id, seconds"))
    assert {path.name for path in out.iterdir()} <= {"results.sqlite", "caverna.lock"}


def test_a_second_run_is_refused_but_a_report_is_not(folder, unbroken, gate):
    with running(folder, *GATED_RULES, out="twice") as process:
        wait_until(lambda: pids_in(folder / "pids") and stored(folder / "twice"))
        second = refusal(*arguments(*GATED_RULES, out="twice"), cwd=folder)
        assert "another tournament is running" in second
        assert "UNFINISHED" in caverna("report", folder / "twice").stdout
        gate.unlink()
        assert process.wait(60) == 0
    assert len(stored(folder / "twice")) == len(unbroken)


def files_of_at_most(size):
    import resource

    return partial(resource.setrlimit, resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.unix
@pytest.mark.parametrize("room", [100, 70_000], ids=["at-once", "midway"])
def test_a_full_disk_stops_the_run_and_forfeits_nobody(folder, unbroken, room):
    out = folder / f"full-{room}"
    full = files_of_at_most(room)
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    said = refusal(*arguments(*GATED_RULES, out=out), cwd=folder, preexec_fn=full, env=environment)
    assert "If the disk is full" in said
    kept = len(stored(out))
    assert kept < 20
    resumed = tournament(folder, *GATED_RULES, out=out)
    assert (timeless(resumed), resumed["played"]) == (unbroken, 20 - kept)


@pytest.mark.unix
def test_no_room_for_an_agents_files_is_not_its_fault(tmp_path):
    write(tmp_path, {"agents/big.py": ROAD + "#" * 600_000, "maps/a.cave": CORRIDOR})
    full = files_of_at_most(500_000)
    assert "cannot start big" in refusal(*arguments(), cwd=tmp_path, preexec_fn=full)
    assert not stored(tmp_path / "out")


def test_only_matches_that_a_change_affects_are_played(here, capsys):
    helped = "from ways import WAY\ndef act(observation): return WAY"
    files = {"agents/a.py": ROAD, "agents/b.py": helped, "agents/ways.py": "WAY = 'resign'"}
    write(here, files | {"maps/1.cave": CORRIDOR})
    assert play("out") == 2
    first = rows("out")[0]
    for change, played in [
        ({"agents/c.py": ROAD, "maps/2.cave": ROOM}, 4),
        ({"agents/ways.py": "WAY = 'right'"}, 2),
        ({"maps/2.cave": CORRIDOR.replace("S ", " S")}, 3),
        ({"maps/1.cave": f"A title\n{CORRIDOR}"}, 0),
    ]:
        write(here, change)
        assert (play("out"), len(rows("out")), rows("out")[0]) == (played, 6, first)
    assert {row.outcome for row in rows("out")} == {"won"}
    play("out", "agents/a.py", seeds=2)
    said = capsys.readouterr().err
    assert "leave out: b, c." in said and "to play: 2 of 4" in said
    assert len(set(re.findall(r"Seed \d+", said))) == 1


def test_other_rules_are_refused_with_every_difference(folder, unbroken):
    other = ("--seed", 6, "--fog", "--turn-seconds", 2, "--set", "sight=full")
    said = refusal(*arguments(*GATED_RULES, *other, out="unbroken"), cwd=folder)
    assert "--seed was 5 and is now 6; --fog was off and is now on" in said
    assert "--turn-seconds was 1.0 and is now 2.0" in said
    assert "sight was near and is now full" in said
    assert len(stored(folder / "unbroken")) == len(unbroken)


def test_a_run_stopped_before_its_first_match_keeps_the_seed_that_it_printed(here, capsys):
    write(here, {"agents/a.py": ROAD, "maps/a.cave": CORRIDOR})
    play("out")
    edit(here / "out", "DELETE FROM matches")
    play("out", fog=True)
    first, second = re.findall(r"Seed \d+", capsys.readouterr().err)
    assert first == second


def test_windows_line_ends_are_no_change(here):
    files = {"agents/a.py": ROAD, "agents/b/agent.py": ROAD, "agents/b/notes.txt": "a\nb\n"}
    files["maps/a.cave"] = CORRIDOR
    write(here, files)
    for line_end, played in (("\n", 2), ("\r\n", 0)):
        for name, text in files.items():
            (here / name).write_text(text, encoding="utf-8", newline=line_end)
        assert play("out") == played
