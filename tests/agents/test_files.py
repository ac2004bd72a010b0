"""What an agent takes into isolation, and what makes a tournament play it again."""

import os
import pickle
from multiprocessing.reduction import ForkingPickler
from pathlib import Path

import pytest

from caverna import AgentSpec, CavernaError
from caverna.agents.packing import pack
from caverna.isolation.launcher_pool import borrowed_launcher
from caverna.isolation.work_folder import work_folder
from tests.tournament.contest import CORRIDOR, ROAD, play, rows, write

LARGE = "w" * 200_000


@pytest.fixture
def packed(registry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def packed(wanted, *maps, **options):
        specs = pack(AgentSpec.parse_all(wanted, registry), registry, map(Path, maps), **options)
        return specs[0] if len(specs) == 1 else {spec.name: spec for spec in specs}

    return packed


def brought(spec):
    return set(spec.files.contents)


def test_a_lone_file_brings_its_imports_and_what_is_named_after_it(tmp_path, packed):
    own = {
        "ann.py": "import util\n" + ROAD,
        "util.py": "from lib import deep",
        "lib/deep.py": "",
        "lib/table.csv": "1,2",
        "ann.npz": "1",
        "Ann_table.csv": "1",
        "ann-notes.md": "1",
        "ann/v1/w": "1",
    }
    others = {
        "w.txt": "S",
        "grades.csv": "bob,3",
        "models/w": "1",
        "anna.npz": "1",
        "bob.py": ROAD,
        "ann_lee.py": ROAD,
        "ann_lee.npz": "1",
        "ann-ray/agent.py": ROAD,
        "ann-ray.csv": "1",
        "ann_kim.py": "def act(:",
        "ann_kim_weights.pt": "1",
        "ann.cave": CORRIDOR,
        "ann_out/results.sqlite": "",
        "ann_out/marks.txt": "1",
    }
    write(tmp_path, own | others)
    alone = packed("ann.py", "ann.cave")
    assert brought(alone) == set(own)
    assert packed(".", "ann.cave")["ann"].digest == alone.digest


def test_nothing_comes_that_it_is_to_be_without(tmp_path, registry):
    files = {"roster.py": "import key\n" + ROAD, "roster.csv": "1", "key.py": "", "roster/a": "1"}
    write(tmp_path, files | {"roster/task.toml": "1"})
    private = [tmp_path / name for name in ("roster.csv", "key.py", "roster/task.toml")]
    [spec] = pack([AgentSpec.parse(tmp_path / "roster.py", without=private)], registry)
    assert brought(spec) == {"roster.py", "roster/a"}


MISSED = {
    "w.txt": "open('w.txt')",
    "q table.npy": "import numpy; numpy.load(__file__.replace('a.py', 'q table.npy'))",
    "t.csv": "import numpy; numpy.loadtxt('t' + '.csv')",
    "models/w": "open('mod' + 'els/w')",
    "weights": "open('weights')",
    "late.py": "__import__('la' + 'te')",
}


@pytest.mark.parametrize("name", MISSED)
def test_the_forfeit_names_a_file_that_was_left_behind(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"a.py": f"{MISSED[name]}\n{ROAD}", name: "1", "maps/a.cave": CORRIDOR})
    play("out", "a.py")
    [row] = rows("out")
    assert f"{name.partition('/')[0]} lay beside the agent" in row.reason
    assert "make a folder" in row.reason


def test_no_advice_for_a_file_that_was_never_there(tmp_path, packed):
    write(tmp_path, {"a.py": ROAD, "w.txt": "1", "data/x": "1"})
    for reason in ("No such file or directory: 'raw.txt'", "KeyError: 'data'", "w.txt.bak"):
        assert packed("a.py").advice(reason, 'File "/data/numpy.py", line 3') == ""


def test_a_folder_brings_all_but_the_maps_in_play_and_results(tmp_path, packed):
    own = {"agent.py": ROAD, "unused.py": "", "notes.md": "1", "practice.cave": CORRIDOR}
    own |= {"page.html": "1", "table.csv": "rank,agent,matches,"}
    write(tmp_path, own | {"maps/1.cave": CORRIDOR, "out/results.sqlite": "", ".env": "KEY=1"})
    assert brought(packed(".", "maps/1.cave")) == set(own)


@pytest.mark.unix
def test_no_import_or_link_fetches_a_classmate(tmp_path, packed):
    thief = "import bob, cy, broken, numpy, shared\n" + ROAD
    files = {"ann.py": thief, "bob.py": ROAD, "cy/one.py": ROAD, "broken.py": "def act(:"}
    write(tmp_path, files | {"numpy.py": "", "shared.py": "", "dee/agent.py": ROAD})
    (tmp_path / "dee/copy.py").symlink_to("../cy/one.py")
    (tmp_path / "dee/loop").symlink_to(tmp_path)
    specs = packed(".")
    assert set(specs) == {"ann", "bob", "broken", "cy", "dee", "numpy"}
    assert brought(specs["ann"]) == {"ann.py", "shared.py"}
    assert brought(specs["dee"]) == {"agent.py"}


@pytest.mark.unix
def test_under_the_sandbox_no_link_leads_out_of_the_folder(tmp_path, packed):
    write(tmp_path, {"ann/agent.py": ROAD, "ann/w": "1", "far/w": "2", "bot.py": ROAD})
    (tmp_path / "ann/inner").symlink_to("w")
    (tmp_path / "ann/outer").symlink_to("../far")
    assert brought(packed("ann")) == {"agent.py", "w", "inner", "outer/w"}
    assert brought(packed("ann", sandboxed=True)) == {"agent.py", "w", "inner"}
    (tmp_path / "ann/agent.py").unlink()
    (tmp_path / "ann/agent.py").symlink_to("../bot.py")
    assert "leads out of its folder" in packed("ann", sandboxed=True).problem


@pytest.mark.unix
def test_under_the_sandbox_a_link_named_after_a_file_fetches_nothing(tmp_path, packed):
    write(tmp_path, {"ann.py": ROAD, "grades.csv": "1"})
    (tmp_path / "ann.csv").symlink_to("grades.csv")
    os.mkfifo(tmp_path / "ann.pipe")
    assert brought(packed("ann.py", sandboxed=True)) == {"ann.py"}


def test_an_agent_past_the_limit_is_not_read(tmp_path, packed):
    write(tmp_path, {"ann/agent.py": ROAD})
    with (tmp_path / "ann/w").open("wb") as file:
        file.truncate(501 << 20)  # no larger, since Windows writes every byte
    agent = packed("ann")
    assert "500 MB" in agent.problem
    assert not agent.files.contents


@pytest.mark.parametrize("main", ["bot.py", "agent.py"])
def test_only_its_own_files_change_its_digest(tmp_path, packed, main):
    write(tmp_path, {main: ROAD, "bot.npz": LARGE, "m.cave": CORRIDOR})
    wanted = main if main == "bot.py" else "."
    before = packed(wanted, "m.cave").digest
    play(Path("out"), wanted, maps=["m.cave"])
    write(tmp_path, {"about_to_be_written.txt": ""})
    if wanted == main:
        write(tmp_path, {"zed.py": ROAD, "w.npz": "1", "yan/agent.py": ROAD, "report.html": "1"})
    assert packed(wanted, "m.cave").digest == before
    write(tmp_path, {"bot.npz": LARGE.upper()})
    assert packed(wanted, "m.cave").digest != before


def test_a_large_file_travels_only_to_other_machines(tmp_path, packed):
    write(tmp_path, {"a.py": ROAD, "a.w": LARGE})
    spec = packed("a.py")
    far, near = pickle.dumps(spec), ForkingPickler.dumps(spec)
    assert len(near) < 2000
    assert pickle.loads(near).files.contents["a.w"].read() == LARGE.encode()
    write(tmp_path, {"a.w": "retrained"})
    assert pickle.loads(far).files.contents["a.w"].read() == LARGE.encode()
    with pytest.raises(CavernaError, match="changed during the run"):
        pickle.loads(near).files.contents["a.w"].read()


def test_a_large_file_is_copied_again_only_after_a_match_changed_it(tmp_path, packed):
    write(tmp_path, {"a.py": ROAD, "a/w": LARGE})
    spec = packed("a.py")
    with borrowed_launcher() as launcher:
        with work_folder(spec.files, launcher):
            (tmp_path / "a/w").rename(tmp_path / "away")
        with (
            work_folder(spec.files, launcher) as (folder, _),
            (folder / "a/w").open("r+") as file,
        ):
            assert file.read() == LARGE
            file.seek(0)
            file.write("x")
        (tmp_path / "away").rename(tmp_path / "a/w")
        with work_folder(spec.files, launcher) as (folder, _):
            assert (folder / "a/w").read_text() == LARGE


@pytest.mark.unix
def test_a_worker_that_lacks_a_programs_files_gets_copies(tmp_path, packed):
    write(tmp_path, {"bot": "#!/bin/sh\n", "bot.w": "1", "lib/a.class": "", "far/data": "42"})
    Path("bot").chmod(0o755)
    spec = packed(f"exec:./bot --fast lib {tmp_path}/far/data")
    with borrowed_launcher() as launcher:
        with work_folder(spec.files, launcher) as place:
            assert place == (tmp_path, spec.files.command)
        Path("far/data").unlink()
        with work_folder(spec.files, launcher) as (folder, (program, option, library, data)):
            assert program == "./bot" and os.access(folder / program, os.X_OK)
            assert (option, (folder / data).read_text()) == ("--fast", "42")
            assert (folder / "bot.w").exists() and (folder / library / "a.class").exists()
