"""Agents and maps as a teacher is handed them."""

import json
import os
import zipfile

import pytest

from caverna import CavernaError
from caverna.submissions.entrants import find_agents
from caverna.tournament.tournament import Tournament
from tests.command import caverna, caverna_json, refusal
from tests.tournament.contest import (
    CORRIDOR,
    LONG,
    ROAD,
    ROOM,
    arguments,
    by_agent,
    command,
    tournament,
    write,
)

pytestmark = LONG

HELPED = "import util\ndef act(observation): return util.WAY"
CLASS = {
    "random.py": "import random\nrandom.choice\n" + ROAD,
    "json.py": "import json\njson.loads\n" + ROAD,
    "socket.py": ROAD,
    "Žofie Nováková (2).PY": ROAD,
    "-rf.py": ROAD,
    "[bold]x.py": ROAD,
    "ann/agent.py": HELPED,
    "ann/util.py": "WAY = 'right'",
    "ann/draft.py": "def act(observation): return 'up'",
    "bob/bob-main/solution.py": HELPED,
    "bob/bob-main/util.py": "WAY = 'resign'",
    "bob.py": "from shared.ways import WAY\ndef act(observation): return WAY",
    "shared/ways.py": "WAY = 'right'",
    "cy.py": "way = open('cy/way.txt').read()\ndef act(observation): return way",
    "cy/way.txt": "right",
    "dee/one.py": ROAD,
    "dee/two.py": ROAD,
    "eve.py": """
        from caverna import Controller
        class Eve(Controller):
            def act(self, observation): return "right"
    """,
    "notes.txt": "to do",
    "late.zip": "PK",
    ".DS_Store": "",
    "._eve.py": "\0",
    "__MACOSX/._eve.py": "\0",
}


def names(registry, *wanted):
    agents = find_agents(list(map(str, wanted)), registry, print)
    return list(Tournament(agents=agents, maps=["01-daylight"], registry=registry).agent_names)


@pytest.mark.unix
def test_a_class_folder_is_ranked_from_inside_it(tmp_path):
    write(tmp_path / "class", CLASS)
    write(tmp_path, {"m": CORRIDOR})
    (tmp_path / "class/gone.py").symlink_to("nowhere.py")
    os.mkfifo(tmp_path / "class/pipe.py")
    places = {"agents": ".", "maps": "../m", "out": "../out"}
    report = tournament(tmp_path / "class", **places)
    winners = ["random", "json", "socket", "Žofie Nováková (2)", "-rf", "[bold]x", "ann", "bob.py"]
    assert {name: match["outcome"] for name, match in by_agent(report).items()} == {
        **dict.fromkeys([*winners, "cy", "eve"], "won"),
        **dict.fromkeys(["dee", "gone", "pipe", "late"], "forfeit"),
        "bob/": "resigned",
    }
    assert "Call it agent.py" in by_agent(report)["dee"]["reason"]
    done = caverna(*arguments(**places), cwd=tmp_path / "class")
    assert "agents only import them: shared." in done.stderr
    assert "no Python agents: notes.txt." in done.stderr
    assert "[bold]x" in done.stdout


def test_a_download_is_named_by_its_roster_and_a_late_student_adds_only_their_matches(here):
    roster = "Student,ID,SIS User ID,SIS Login ID,Section\n"
    roster += '"Lee, Katherine",71,7,kl,A\n"Ray, Bo",72,8,br,A\n'
    write(here, {"maps/a.cave": CORRIDOR, "roster.csv": roster})
    for entry, names in [
        ("leekate_71_9004_agent.py", ["Lee, Katherine"]),
        ("raybo_72_9005_agent.py", ["Lee, Katherine", "Ray, Bo"]),
    ]:
        with zipfile.ZipFile("class.zip", "a") as download:
            download.writestr(entry, ROAD)
        words = arguments("--roster", "roster.csv", "--no-sandbox", "--json", agents="class.zip")
        found = json.loads(command(*words).stdout)
        assert (found["played"], list(by_agent(found))) == (1, names)
        assert {match["outcome"] for match in found["matches"]} == {"won"}


def test_agents_with_one_name_are_told_apart(tmp_path, registry):
    write(tmp_path, dict.fromkeys(["a/bot.py", "b/bot.py", "b/random.py"], ROAD))
    wanted = (tmp_path / "a/bot.py", tmp_path / "b", "random", tmp_path / "b/../a/bot.py")
    assert names(registry, *wanted) == ["a/bot.py", "b/bot.py", "random.py", "random"]


def test_a_folder_is_one_agent_unless_others_lie_beside_its_main_file(tmp_path, registry):
    folder = write(tmp_path / "ann", {"agent.py": HELPED, "util.py": "", "test_util.py": ""})
    assert names(registry, folder) == ["ann"]
    assert names(registry, write(folder, {"bob.py": ROAD})) == ["agent", "bob", "test_util"]


def test_a_base_class_is_no_hand_in(tmp_path, registry):
    base = "import caverna\nclass Base(caverna.Controller):\n    def act(self, o): {}"
    derived = "from base import Base\nclass Mine(Base):\n    def act(self, o): return 'right'"
    one = write(tmp_path / "ann", {"base.py": base.format("return 'up'"), "bot.py": derived})
    assert names(registry, one) == ["ann"]
    files = {"base.py": base.format("raise NotImplementedError"), "a.py": derived, "b.py": derived}
    assert names(registry, write(tmp_path / "class", files)) == ["a", "b"]


@pytest.mark.unix
def test_a_name_with_control_characters_is_spelt_out(tmp_path, registry):
    assert names(registry, write(tmp_path, {"a\x1b[2J\n.py": ROAD})) == ["a\\x1b[2J\\n"]


def test_a_folder_without_agents_is_refused(tmp_path, registry):
    with pytest.raises(CavernaError, match="no Python agents"):
        names(registry, write(tmp_path, {"notes.txt": ""}))


def test_run_takes_a_folder_too(tmp_path):
    write(tmp_path, {"m": CORRIDOR, "ann/agent.py": HELPED, "ann/util.py": "WAY = 'right'"})
    result = caverna_json("run", "m", "--agent", "ann", cwd=tmp_path)
    assert (result["agent"], result["outcome"]) == ("ann", "won")


def test_maps_with_one_name_are_told_apart(tmp_path):
    write(tmp_path, {"a/1.cave": CORRIDOR, "b/1.cave": ROOM})
    report = tournament(
        tmp_path, "--maps", "b", "--maps", "a/1.cave", "--max-turns", 1, agents="random", maps="a"
    )
    assert [match["map"] for match in report["matches"]] == ["a/1.cave", "b/1.cave"]


def test_every_bad_map_is_named_before_any_match(tmp_path):
    maps = {"1.cave": ROOM, "2.cave": ROOM.replace("A", "?"), "3.cave": ROOM.replace("S", " ")}
    write(tmp_path / "maps", maps)
    said = refusal(*arguments(agents="random"), cwd=tmp_path)
    assert "2.cave:2:5" in said and "3.cave" in said
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--agent", "astar", "--fog"], "astar needs the whole state"),
        (["--agent", "keyboard"], "needs a person"),
        (["--agent", "missing.py"], "missing.py: no such file"),
        (["--agent", "exec:no-such-program"], "there is no such program"),
        (["--maps", "arcade/yard"], "plays one game"),
        (["--turn-seconds", "nan"], "not a number of seconds"),
        (["--scheduler", "tcp://127.0.0.1:1"], "add --executor dask"),
        (["--out", "m"], "cannot be used as a folder"),
    ],
)
def test_bad_usage_is_refused_up_front(tmp_path, more, cause):
    write(tmp_path, {"m": CORRIDOR})
    assert cause in refusal(*arguments(*more, agents="random", maps="m"), cwd=tmp_path)
    assert not (tmp_path / "out").exists()
