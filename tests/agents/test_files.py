"""What an agent takes into isolation, and what makes a tournament play it again."""

import io
import os
import pickle
import zipfile
from multiprocessing.reduction import ForkingPickler
from pathlib import Path

import pytest
from click.testing import CliRunner

from caverna import AgentSpec, CavernaError
from caverna.agents.digest_v1 import digest_v1
from caverna.agents.packing import pack
from caverna.cli import run
from caverna.isolation.linux.launcher import borrowed_launcher
from caverna.isolation.work_folder import work_folder
from tests.tournament.contest import CORRIDOR, ROAD, play, report, write

LARGE = "w" * 200_000


def zipped(name):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(name, "")
    return data.getvalue()


@pytest.fixture
def packed(registry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def packed(wanted, *maps, **options):
        specs = pack(AgentSpec.parse_all(wanted, registry), registry, map(Path, maps), **options)
        return specs[0] if len(specs) == 1 else {spec.name: spec for spec in specs}

    return packed


def brought(spec):
    return set(spec.files.contents)


def test_a_lone_file_brings_its_imports_and_the_data_beside_it(tmp_path, packed):
    own = {
        "ann.py": "import util\n" + ROAD,
        "util.py": "from lib import deep",
        "lib/deep.py": "",
        "lib/table.csv": "1,2",
        "w.txt": "S",
        "ann_weights.npz": "1",
        "models/v1/w": "1",
    }
    others = {
        "bob.py": ROAD,
        "bob_weights.npz": "1",
        "Bob/q.json": "{}",
        "broken.py": "def act(:",
        "broken.pt": "1",
        "cy/code/agent.py": ROAD,
        "cy/weights.npz": "1",
        "dee.ipynb": "{}",
        "eve/Main.java": "",
        "eve/notes.txt": "mine",
        "fay.tar.gz": "1",
        "essay.pdf": "1",
        "models/README.md": "1",
        "hidden.cave": "not even a map yet",
        "hidden.txt": CORRIDOR,
        "secret/1.map": CORRIDOR,
        "secret/answers.json": "{}",
        "played.dat": CORRIDOR,
        "out/results.sqlite": "",
        "out/marks.txt": "1",
        ".env": "KEY=1",
    }
    write(tmp_path, own | others)
    (tmp_path / "gus.zip").write_bytes(zipped("gus/agent.py"))
    (tmp_path / "model.zip").write_bytes(zipped("policy.pth"))
    os.mkfifo(tmp_path / "pipe")
    assert brought(packed("ann.py", "played.dat")) == {*own, "model.zip"}
    assert brought(packed(".", "played.dat")["ann"]) == {*own, "model.zip"}


def test_a_folder_brings_all_but_the_maps_in_play_and_results(tmp_path, packed):
    own = {"agent.py": ROAD, "unused.py": "", "notes.md": "1", "practice.cave": CORRIDOR}
    write(tmp_path, own | {"maps/1.cave": CORRIDOR, "out/results.sqlite": "", "report.html": "1"})
    (tmp_path / "maps/loop").symlink_to(tmp_path)
    assert brought(packed(".", "maps/1.cave")) == set(own)


def test_no_import_or_link_fetches_a_classmate(tmp_path, packed):
    thief = "import bob, cy, broken, numpy, shared\n" + ROAD
    files = {"ann.py": thief, "bob.py": ROAD, "cy/one.py": ROAD, "broken.py": "def act(:"}
    write(tmp_path, files | {"numpy.py": "", "shared.py": "", "dee/agent.py": ROAD})
    (tmp_path / "dee/copy.py").symlink_to("../cy/one.py")
    specs = packed(".")
    assert set(specs) == {"ann", "bob", "broken", "cy", "dee", "numpy"}
    assert brought(specs["ann"]) == {"ann.py", "shared.py"}
    assert brought(specs["dee"]) == {"agent.py"}


def test_under_the_sandbox_no_link_leads_out_of_the_folder(tmp_path, packed):
    write(tmp_path, {"ann/agent.py": ROAD, "ann/w": "1", "far/w": "2", "bot.py": ROAD})
    (tmp_path / "ann/inner").symlink_to("w")
    (tmp_path / "ann/outer").symlink_to("../far")
    assert brought(packed("ann")) == {"agent.py", "w", "inner", "outer/w"}
    assert brought(packed("ann", sandboxed=True)) == {"agent.py", "w", "inner"}
    (tmp_path / "ann/agent.py").unlink()
    (tmp_path / "ann/agent.py").symlink_to("../bot.py")
    assert "leads out of its folder" in packed("ann", sandboxed=True).problem


def test_in_a_crowded_folder_only_what_is_named_after_it_comes(tmp_path, packed):
    write(tmp_path, {"a.py": ROAD, "a/w": "1", "w": "1"} | {f"photos/{n}": "" for n in range(201)})
    with (tmp_path / "film.mkv").open("wb") as file:
        file.truncate(10**10)
    assert brought(packed("a.py")) == {"a.py", "a/w", "w"}
    write(tmp_path, {f"{n}.jpg": "" for n in range(201)})
    assert brought(packed("a.py")) == {"a.py", "a/w"}


def test_an_agent_past_the_limit_is_not_read(tmp_path, packed):
    write(tmp_path, {"ann/agent.py": ROAD})
    with (tmp_path / "ann/w").open("wb") as file:
        file.truncate(10**10)
    assert "500 MB" in packed("ann").problem


@pytest.mark.parametrize("main", ["bot.py", "agent.py"])
def test_only_its_own_files_change_its_digest(tmp_path, packed, registry, main):
    write(tmp_path, {main: ROAD, "w": LARGE, "m.cave": CORRIDOR})
    wanted = main if main == "bot.py" else "."
    before = packed(wanted, "m.cave").digest
    play(Path("out"), wanted, maps=["m.cave"])
    words = f"m.cave --agent {wanted} --json --record r.json"
    printed = CliRunner().invoke(run.command, words, obj=registry, catch_exceptions=False).stdout
    write(tmp_path, {"printed.json": printed, "about_to_be_written.txt": ""})
    for name in ("report.html", "report.json", "standings.csv", "standings.txt", "matches.csv"):
        report("out", *["--matches"] * ("matches" in name), "--out", name)
    if wanted == main:
        write(tmp_path, {"zed.py": ROAD, "zed.npz": "1", "yan/agent.py": ROAD, "2.cave": CORRIDOR})
    assert packed(wanted, "m.cave").digest == before
    write(tmp_path, {"w": LARGE.upper()})
    assert packed(wanted, "m.cave").digest != before


def test_a_large_file_travels_only_to_other_machines(tmp_path, packed):
    write(tmp_path, {"a.py": ROAD, "w": LARGE})
    spec = packed("a.py")
    far, near = pickle.dumps(spec), ForkingPickler.dumps(spec)
    assert len(near) < 2000
    assert pickle.loads(near).files.contents["w"].read() == LARGE.encode()
    write(tmp_path, {"w": "retrained"})
    assert pickle.loads(far).files.contents["w"].read() == LARGE.encode()
    with pytest.raises(CavernaError, match="changed during the run"):
        pickle.loads(near).files.contents["w"].read()


def test_a_large_file_is_copied_again_only_after_a_match_changed_it(tmp_path, packed):
    write(tmp_path, {"a.py": ROAD, "models/w": LARGE})
    spec = packed("a.py")
    with borrowed_launcher() as launcher:
        with work_folder(spec.files, launcher):
            (tmp_path / "models/w").rename(tmp_path / "away")
        with (
            work_folder(spec.files, launcher) as (folder, _),
            (folder / "models/w").open("r+") as file,
        ):
            assert file.read() == LARGE
            file.seek(0)
            file.write("x")
        (tmp_path / "away").rename(tmp_path / "models/w")
        with work_folder(spec.files, launcher) as (folder, _):
            assert (folder / "models/w").read_text() == LARGE


def test_a_worker_that_lacks_a_programs_files_gets_copies(tmp_path, packed):
    write(tmp_path, {"bot": "#!/bin/sh\n", "w": "1", "lib/a.class": "", "far/data": "42"})
    Path("bot").chmod(0o755)
    spec = packed(f"exec:./bot --fast lib {tmp_path}/far/data")
    with borrowed_launcher() as launcher:
        with work_folder(spec.files, launcher) as place:
            assert place == (tmp_path, spec.files.command)
        Path("far/data").unlink()
        with work_folder(spec.files, launcher) as (folder, (program, option, library, data)):
            assert program == "./bot" and os.access(folder / program, os.X_OK)
            assert (option, (folder / data).read_text()) == ("--fast", "42")
            assert (folder / "w").exists() and (folder / library / "a.class").exists()


RELEASED = {
    "lone.py": "import util\nopen('./w.txt')\n" + ROAD,
    "util.py": 'TABLE = "models/big.npy"',
    "w.txt": "1",
    "models/big.npy": LARGE,
    "unnamed.dat": "1",
    "ann/ann-main/agent.py": ROAD,
    "ann/ann-main/report.html": "1",
    "ann/ann-main/empty": "",
    "ann/notes.txt": "1",
}


def test_the_digests_of_version_1_are_those_that_it_gave(tmp_path, packed, registry):
    write(tmp_path, RELEASED)
    given = {"lone.py": "0de006bccf54", "ann": "b53ee3c56df2", "exec:sh lone.py": "bbf577cce14e"}
    specs = pack([AgentSpec.parse(wanted, registry) for wanted in given], registry)
    assert [digest_v1(spec)[:12] for spec in specs] == list(given.values())
