"""The whole command, with real agents."""

import base64
import csv
import json
import re
import shutil
import subprocess
import time
import zlib
from contextlib import chdir, suppress
from pathlib import Path

import pytest

from caverna import CavernaError, open_results
from tests.command import CAVERNA, caverna_json
from tests.plugins.tournaments.grade.classroom import (
    ASSIGNMENT,
    COURSE,
    generated_class,
    grade,
    marks,
    refusal,
)
from tests.submissions.downloads import BROKEN, GOOD, RESIGNS, SLOW, write

SAMPLES = Path(__file__).parents[3] / "samples"
# It prints and raises what it sees, in the hope of reading a hidden map from its feedback.
TELLS = """
def act(o):
    print(o.game.layout.name, o.game.layout.rows)
    raise ValueError(f"{o.game.layout.name} {o.game.layout.rows}")
"""
CLASS = {
    "class/alpha.py": GOOD,
    "class/bravo/agent.py": SLOW,
    "class/charlie.py": BROKEN,
    "class/delta.py": TELLS,
    "class/=echo b/": "",
    "roster.csv": "Name\nalpha\nbravo\ncharlie\ndelta\n=echo<b>\nfoxtrot\n",
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    write(folder, COURSE | CLASS)
    with chdir(folder):
        done = grade("a.toml class --roster roster.csv --json")
    return folder, json.loads(done.stdout)


def points(printed):
    return {
        mark["student"]: [task["points"] for task in mark["tasks"]] for mark in printed["marks"]
    }


def all_text(path):
    """With the packed replays of a page unpacked."""
    text = path.read_text(encoding="utf-8")
    for packed in re.findall(r"[A-Za-z0-9+/]{40,}=*", text):
        with suppress(ValueError, zlib.error):
            text += zlib.decompress(base64.b64decode(packed), zlib.MAX_WBITS | 32).decode()
    return text


def test_the_marks_are_those_of_the_sample(graded):
    folder, marks = graded
    assert points(marks) == {
        "=echo<b>": [0, 0],
        "alpha": [6, 4],
        "bravo": [6, 0],
        "charlie": [0, 0],
        "delta": [0, 0],
        "foxtrot": [0, 0],
    }
    assert marks == json.loads((folder / "marks/marks.json").read_text())
    released = json.loads((SAMPLES / "marks-v1.json").read_text())
    assert points(marks) == points(released)
    assert marks["marks"][1] == released["marks"][1] | {"adjustments": []}
    assert (SAMPLES / "assignment-v1.toml").read_text() == ASSIGNMENT


def test_the_gradebook_has_a_row_and_a_reason_for_everyone_and_no_formula(graded):
    with (graded[0] / "marks/marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    assert [rows["bravo"][key] for key in ("points", "max_points", "Find the exit")] == [
        *("6", "10", "6")
    ]
    assert "it is empty" in rows["'=echo<b>"]["reason"]
    assert "my own slip" in rows["charlie"]["reason"]
    assert rows["foxtrot"]["reason"] == "Nothing was handed in."


def test_feedback_says_why_points_were_lost(graded):
    students = graded[0] / "marks/students"
    page = (students / "charlie/feedback.html").read_text(encoding="utf-8")
    assert all(text in page for text in ("0 of 10 points", "one.cave", "my own slip", "Traceback"))
    assert "=echo&lt;b&gt;" in (students / "=echo_b_/feedback.html").read_text(encoding="utf-8")
    results = json.loads((students / "bravo/results.json").read_text())
    tests = [(test["score"], test["max_score"]) for test in results["tests"]]
    assert (results["score"], tests) == (6, [(6, 6), (0, 4)])


def test_no_feedback_holds_a_classmate_a_hidden_map_or_the_teachers_paths(graded):
    folder, _ = graded
    names = {"alpha", "bravo", "charlie", "delta", "echo", "foxtrot"}
    files = list(folder.glob("marks/students/*/*"))
    assert len(files) == 2 * len(names)
    for path in files:
        others = [name for name in names if name not in path.parent.name]
        secrets = [*others, "zanzibar", "A A A", str(folder)]
        assert [
            word for word in secrets if re.search(rf"{re.escape(word)}\b", all_text(path))
        ] == []
    assert "#S  X#" in all_text(folder / "marks/students/delta/feedback.html")


def test_a_corrected_hand_in_plays_alone_and_new_points_play_nothing(graded, tmp_path):
    folder = shutil.copytree(graded[0], tmp_path / "copy")
    changes = {"class/charlie.py": GOOD, "a.toml": ASSIGNMENT.replace("points = 6", "points = 7")}
    write(folder, changes)
    with chdir(folder):
        done = grade("a.toml class --json")
    assert "have changed: charlie." in done.stderr
    assert "to play: 3 of" in done.stderr
    assert points(json.loads(done.stdout))["charlie"] == [7, 4]
    assert points(json.loads(done.stdout))["foxtrot"] == [0, 0]


def test_a_student_without_the_hidden_maps_gets_the_public_tasks(here):
    shutil.rmtree("secret")
    write(here, {"a.toml": ASSIGNMENT.replace('["secret"]', '["secret", "easy"]')})
    write(here, {"mine.py": SLOW, "two/a.py": GOOD, "two/b.py": GOOD})
    done = grade("a.toml mine.py")
    assert re.search(r"mine +6 +6", done.stdout)
    assert "'Take a short way' is left out" in done.stderr
    assert json.loads(Path("marks/results.json").read_text())["score"] == 6
    write(here / "project", {"bot.py": GOOD, "train.py": "", "data/w": "1"})
    assert list(marks("a.toml project --out own")) == ["project"]
    assert "a.toml:12: secret: no such file" in refusal("a.toml two")


@pytest.mark.linux
def test_an_agent_reads_no_map_unless_the_sandbox_is_off(here):
    write(here, {"peek.py": f"open({str(here / 'secret/zanzibar.cave')!r})\n{GOOD}"})
    assert points(caverna_json("grade", "a.toml", "peek.py")) == {"peek": [0, 0]}
    assert points(json.loads(grade("a.toml peek.py --json").stdout)) == {"peek": [6, 4]}


def test_scores_tiers_and_opponents(here):
    tasks = """version = 1
[[task]]
name = "score"
points = 3
maps = "easy"
min_score = 975  # a win in two turns scores 980, and in three 971
[[task]]
name = "tiers"
points = 5
maps = "easy"
max_turns = 2
tiers = [{ share = 0.25, points = 1 }, { share = 0.5, points = 2 }, { share = 1, points = 5 }]
[[task]]
name = "duel"
points = 2
maps = "trails/1-open"
"""
    write(here, {"b.toml": tasks, "mine.py": GOOD, "rival.py": RESIGNS})
    marks = json.loads(grade("b.toml mine.py --opponent rival.py --json").stdout)
    assert points(marks) == {"mine": [1.5, 2, 2]}


@pytest.mark.parametrize("hand_ins", ["students", "marks/unpacked"])
def test_the_teachers_own_files_are_never_replaced(here, hand_ins):
    write(here, {f"{hand_ins}/a.py": GOOD, "marks/.caverna-grade": ""})
    out = Path(hand_ins).parent
    assert "would replace this" in refusal(f"a.toml {hand_ins} --out {out}")
    assert (here / hand_ins / "a.py").read_text() == GOOD


def played(folder):
    with suppress(CavernaError, StopIteration), open_results(next(folder.glob("*"))) as results:
        return sum(1 for _ in results.matches())
    return 0


@pytest.mark.linux
@pytest.mark.system
@pytest.mark.parametrize(("size", "executor"), [(200, "local"), (16, "dask")])
def test_a_class_from_zip_to_marks_though_killed_midway(here, size, executor):
    download, roster, right = generated_class(size)
    write(here, {"class.zip": download, "roster.csv": roster})
    words = ["grade", "a.toml", "class.zip", "--roster", "roster.csv", "--executor", executor]
    if executor == "local":
        with subprocess.Popen([CAVERNA, *words], stderr=subprocess.DEVNULL) as first:
            while played(here / "marks/matches") < 50 and first.poll() is None:
                time.sleep(0.02)
            first.kill()
        assert first.returncode
    marks = caverna_json(*words)["marks"]
    assert {mark["student"]: mark["points"] for mark in marks} == right
    assert all(mark["reason"] for mark in marks if not mark["points"])
    assert len(list(here.glob("marks/students/*/feedback.html"))) == size


def feedback(name, file="feedback.html"):
    return Path("marks/students", name, file).read_text(encoding="utf-8")


def with_keys(keys):
    write(".", {"t.toml": Path("quick.toml").read_text() + keys, "mine.py": GOOD})


@pytest.mark.parametrize(
    "keys",
    [
        "reference = 'broken.py'\nturns_within = 1",
        "[[task]]\nname = 'Duel'\npoints = 1\nmaps = 'trails/1-open'\nopponents = 'broken.py'",
    ],
)
def test_a_teachers_agent_that_crashes_stops_the_run_with_its_error(here, keys):
    with_keys(keys)
    write(here, {"broken.py": BROKEN})
    assert re.search(
        r"(?s)t.toml:\d+: .*broken failed.*line 2.*my own slip", refusal("t.toml mine.py")
    )
    assert not Path("marks/marks.csv").exists()


def test_only_the_teacher_sees_the_error_in_a_hidden_task(here):
    with_keys("hidden = true")
    write(here, {"mine.py": "import absent\n" + GOOD})
    assert "No module named 'absent'" in grade("t.toml mine.py").stdout
    assert "No module" not in feedback("mine") + feedback("mine", "results.json")
    assert "forfeited every match" in feedback("mine")


def test_feedback_names_the_file_that_played_and_any_other_agent(here):
    files = {"agent.py": RESIGNS, "agent_final.py": GOOD, "test_it.py": "from agent import act"}
    write(here / "work", files)
    [note] = marks("quick.toml work --student Ann")["Ann"]["notes"]
    assert note == "Not played, though it defines an agent too: agent_final.py."
    assert all(text in feedback("Ann") for text in (note, "played is agent.py"))


def test_one_submission_answers_several_tasks(here):
    other = "[[task]]\nname = '{0}'\npoints = 1\nmaps = 'easy/one.cave'\nagent = '{0}.py'\n"
    with_keys("agent = 'search.py'\n" + other.format("reflex") + other.format("absent"))
    write(here / "work", {"search.py": GOOD, "Reflex.py": RESIGNS, "report.pdf": "1"})
    [mark] = marks("t.toml work").values()
    assert ([task["points"] for task in mark["tasks"]], mark["notes"]) == ([10, 0, 0], [])
    assert mark["reason"].startswith("absent: There is no absent.py. The Python files are: Reflex")
    assert "played is Reflex.py" in feedback("work")
    with_keys("agent = 'reflex.py'")
    assert marks("t.toml")["work"]["points"] == 0


def test_borrowing_earns_nothing_unless_the_task_allows_it(here):
    with_keys("[[task]]\nname = 'Free'\npoints = 1\nmaps = 'easy/one.cave'\nallow = ['astar']")
    source = "from caverna import AgentSpec\nact = AgentSpec.parse('astar').load('cave').act"
    write(here, {"mine.py": source})
    [mark] = marks("t.toml mine.py").values()
    assert [task["points"] for task in mark["tasks"]] == [0, 1]
    assert "not allowed in this task" in mark["reason"]
    assert "is not allowed, except astar" in feedback("mine")


def test_a_file_that_was_left_behind_is_named(here):
    write(here / "class", {"ann.py": "open('table.json')\n" + GOOD, "table.json": "{}"})
    assert re.search("table.json lay beside.*folder", marks("quick.toml class")["ann"]["reason"])


def test_gradescope_gets_its_file_whatever_was_handed_in_and_always_the_same_chance(here):
    write(here, {"empty/": "", "work/bot.py": "def act(o):\n    raise ValueError(o.rng.random())"})
    grade("quick.toml empty --student Ann --out none")
    assert json.loads(Path("none/results.json").read_text())["score"] == 0
    for out in ("first", "second"):
        grade(f"quick.toml work --student Ann --out {out}")
    first, second = (Path(out, "results.json").read_text() for out in ("first", "second"))
    assert first == second
    assert first.count("ValueError: 0.") == 1
