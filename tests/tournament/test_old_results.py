"""Results of versions 1 and 2, played by earlier releases with these files, open and resume."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from caverna import AgentSpec, CavernaError
from caverna.agents import packing
from caverna.agents.packing import pack
from caverna.tournament.store.database import VERSION
from caverna.tournament.store.old_digests import OldDigests
from tests.tournament import contest
from tests.tournament.contest import CORRIDOR, ROOM, SAMPLE, play, report, rows, write

COPY = shutil.copyfile
ROAD = "def act(o):\n    return 'right'\n"
FILES = {
    "agents/plain.py": ROAD,
    "agents/helped.py": "import ways\ndef act(o):\n    return ways.WAY\n",
    "agents/ways.py": "WAY = 'right'\n",
    "agents/data.py": "way = open('way.txt').read()\ndef act(o):\n    return way\n",
    "agents/way.txt": "right",
    "agents/notes.txt": "notes\n",
    "agents/folder/agent.py": "import util\ndef act(o):\n    return util.WAY\n",
    "agents/folder/util.py": "WAY='down'\n",
    "agents/folder/readme.txt": "x\n",
    "agents/two/x.py": ROAD,
    "agents/two/y.py": ROAD,
    "agents/broken.py": "def act(\n",
    "a.sh": """read l; echo '{"ready":true}'\nwhile read l; do echo '{"action":"right"}'; done\n""",
    "maps/a.cave": CORRIDOR,
    "maps/b.cave": ROOM,
}
AGENTS = ["agents", "astar", "random", "exec:sh a.sh"]


@pytest.fixture
def old(here):
    write(here, FILES)
    return shutil.copytree(SAMPLE.with_name("results-1-cave"), here / "cave")


def ask(folder, query):
    with closing(sqlite3.connect(folder / "results.sqlite")) as connection:
        return connection.execute(query).fetchall()


@pytest.mark.unix  # one of the agents is a shell script
def test_nothing_is_played_again_and_nothing_is_lost(old):
    before, stored = rows(old), ask(old, "SELECT id, log, replay FROM matches")
    assert (len(before), ask(old, "PRAGMA user_version")) == (36, [(1,)])
    assert play(old, AGENTS, seeds=2) == 0
    assert (rows(old), ask(old, "SELECT id, log, replay FROM matches")) == (before, stored)
    assert ask(old, "PRAGMA user_version") == [(VERSION,)]
    assert play(old, AGENTS, seeds=2) == 0


def test_an_upgraded_file_has_the_tables_of_a_new_one(old, here):
    play(old, "agents/plain.py")
    play("new", "agents/plain.py")
    columns = """SELECT t.name, c.* FROM sqlite_master AS t, pragma_table_info(t.name) AS c
                 ORDER BY t.name, cid"""
    assert ask(old, columns) == ask(here / "new", columns)


@pytest.mark.unix  # one of the agents is a shell script
def test_only_an_agent_that_was_edited_meanwhile_plays_again(old, here):
    write(here, {"agents/ways.py": "WAY = 'left'"})
    match = {row.agent: row.id for row in rows(old)}
    assert "helped's files have changed" in report(old, "--match", match["helped"])
    assert "have changed" not in report(old, "--match", match["data"])
    assert play(old, AGENTS, seeds=2) == 4
    assert {row.agent for row in rows(old) if row.id == match[row.agent]} == match.keys() - {
        "helped"
    }


@pytest.mark.unix  # one of the agents is a shell script
def test_an_agent_that_is_left_out_at_first_keeps_its_matches(old):
    assert play(old, "agents/plain.py", seeds=2) == 0
    assert play(old, AGENTS, seeds=2) == 0


@pytest.mark.unix  # one of the agents is a shell script
def test_a_late_entrant_meets_the_same_chance(old, here):
    write(here, {"late.py": ROAD})
    assert play(old, [*AGENTS, "late.py"], seeds=2) == 4
    assert len({(row.map, row.repeat, row.seed) for row in rows(old)}) == 4


@pytest.mark.unix  # one of the agents is a shell script
def test_a_refused_run_leaves_the_file_as_it_was(old):
    before = (old / "results.sqlite").read_bytes()
    with pytest.raises(CavernaError, match="--max-turns was 10 and is now 11"):
        play(old, AGENTS, max_turns=11)
    assert (old / "results.sqlite").read_bytes() == before


def test_a_setting_that_the_game_has_gained_was_at_its_default(here, registry):
    old = shutil.copytree(SAMPLE.with_name("results-1-pacman"), here / "old")
    ((rules,),) = ask(old, "SELECT json FROM facts WHERE name = 'rules'")
    assert any(option.name not in rules for option in registry.games["pacman"].options)
    assert "played again: 1. Different: 0." in report(old, "--verify")
    assert play(old, "random", maps=["arcade/yard"], max_turns=40) == 0
    assert "played again: 1. Different: 0." in report(old, "--verify")


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_each_version_has_a_sample_that_verifies(version):
    sample = SAMPLE.with_name(f"results-{version}")
    assert ask(sample, "PRAGMA user_version") == [(version,)]
    assert "Different: 0." in report(sample, "--verify")


LARGE = "w" * 200_000
RELEASED = {
    "lone.py": "import util\nopen('./w.txt')\n" + contest.ROAD,
    "util.py": 'TABLE = "models/big.npy"',
    "w.txt": "1",
    "models/big.npy": LARGE,
    "unnamed.dat": "1",
    "ann/ann-main/agent.py": contest.ROAD,
    "ann/ann-main/report.html": "1",
    "ann/ann-main/empty": "",
    "ann/notes.txt": "1",
}


@pytest.mark.unix
def test_the_digests_of_version_1_are_those_that_it_gave(here, registry):
    write(here, RELEASED)
    given = {"lone.py": "0de006bccf54", "ann": "b53ee3c56df2", "exec:sh lone.py": "bbf577cce14e"}
    specs = pack([AgentSpec.parse(wanted, registry) for wanted in given], registry)
    assert [OldDigests().of(spec, version=1)[:12] for spec in specs] == list(given.values())


# Version 2 played these in pairs, when a lone file brought the data beside it.
UP = "def act(o):\n    return 'up'\n"
CLASS = {
    "class/data.py": "import util\nway = open('way.txt').read()\ndef act(o):\n    return way\n",
    "class/util.py": "",
    "class/way.txt": "down",
    "class/named.py": UP,
    "class/named.npz": LARGE,
    "class/named.md": "notes",
    "class/models/w": "1",
    "class/grades.csv": "data,3\n",
    "class/standings.csv": "rank,agent,matches,wins\n",
    "class/hidden.txt": CORRIDOR,
    "class/essay.pdf": "1",
    "class/Main.java": "class Main {}",
    "class/folder/agent.py": UP,
    "class/folder/report.html": "1",
}
PAIRS = {"agents": ["class", "random", "mcts"], "maps": ["trails/1-open"], "max_turns": 4}


@pytest.fixture
def second(here):
    for name, text in CLASS.items():  # as bytes, so that Windows adds nothing to the line ends
        (here / name).parent.mkdir(parents=True, exist_ok=True)
        (here / name).write_bytes(text.encode())
    return shutil.copytree(SAMPLE.with_name("results-2-files"), here / "old", copy_function=COPY)


def test_version_2_resumes_and_names_the_files_that_no_longer_come(second, capsys):
    before = rows(second)
    assert play(second, **PAIRS) == 0
    assert (len(before), rows(second)) == (40, before)
    said = capsys.readouterr().err
    assert "does not bring grades.csv, models/w, way.txt." in said and "play again" not in said
    assert play(second, **PAIRS) == 0
    assert "warning" not in capsys.readouterr().err


def test_in_version_2_an_edited_agent_plays_again_and_is_named(second, here, capsys):
    write(here, {"class/named.npz": "retrained"})
    assert play(second, **PAIRS) == 8
    assert "have changed: named." in capsys.readouterr().err


def test_a_bundled_agent_keeps_its_matches_when_caverna_changes(second, monkeypatch, capsys):
    monkeypatch.setattr(packing, "_plugin_digest", lambda controller: "a later release")
    assert play(second, **PAIRS) == 0
    assert "earlier Caverna: mcts, random." in capsys.readouterr().err
