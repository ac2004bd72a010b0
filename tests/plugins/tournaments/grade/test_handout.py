import tomllib
from contextlib import chdir
from pathlib import Path

import pytest

from caverna import CavernaError
from tests.plugins.tournaments.grade.classroom import marks
from tests.submissions.downloads import BROKEN, GOOD, RESIGNS, SLOW, write
from tests.tournament.contest import command

TEACHERS = """\
version = 1
title = "Week 1"
seed = 8765432109876543  # zanzibar
max_turns = 12
[[task]]
name = "Short"
points = 4
maps = ["easy", "lessons/01-daylight"]
reference = "solution.py"
turns_within = 1
[[task]]
name = "Zanzibar"
points = 1
maps = "secret"
hidden = true
[[task]]
name = "Duel"
points = 2
maps = "trails/1-open"
opponents = "rival.py"
"""


@pytest.fixture(autouse=True)
def teachers(here):
    write(
        here,
        {"t.toml": TEACHERS, "solution.py": GOOD, "easy/solution.py": GOOD, "rival.py": RESIGNS},
    )


def copy():
    command("handout", "t.toml", "--out", "copy")
    files = (path for path in Path("copy").rglob("*") if path.is_file())
    return {path.relative_to("copy").as_posix(): path.read_text() for path in files}


def test_it_holds_nothing_private_and_marks_as_the_teacher_does():
    files = copy()
    assert files.keys() == {"t.toml", "easy/one.cave", "easy/two.cave"}
    assert [w for w in ("anzibar", "secret", "solution", "87654") if w in files["t.toml"]] == []
    [task] = tomllib.loads(files["t.toml"])["task"]
    assert (task["reference_turns"]["one.cave"], task["reference_turns"]["two.cave"]) == ([2], [3])
    write(".", {"two/good.py": GOOD, "two/slow.py": SLOW})
    teachers = marks("t.toml two")
    with chdir("copy"):
        students = marks("t.toml ../two")
    assert all(students[name]["tasks"] == teachers[name]["tasks"][:1] for name in ("good", "slow"))
    assert students["good"]["points"] > students["slow"]["points"]


def test_it_is_never_mixed_with_an_earlier_copy():
    write("copy", {"now-hidden.cave": "#SX#"})
    with pytest.raises(CavernaError, match="not an empty folder"):
        copy()


def test_a_reference_that_crashes_stops_it():
    write(".", {"solution.py": BROKEN})
    with pytest.raises(CavernaError, match="my own slip"):
        copy()
    assert not Path("copy").exists()
