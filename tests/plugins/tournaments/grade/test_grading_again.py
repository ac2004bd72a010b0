"""A folder of marks is graded into many times, and nothing in it gets lost."""

import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest

from tests.command import caverna
from tests.plugins.tournaments.grade.classroom import grade, marks, points, refusal
from tests.plugins.tournaments.grade.importers import moodle_feedback
from tests.submissions.downloads import GOOD, RESIGNS, moodle, write, zipped

SAMPLES = Path(__file__).parents[3] / "samples"
RUN = "quick.toml class.zip --roster r.csv"


@pytest.fixture(autouse=True)
def course(here):
    download = {moodle("Ann Lee", 71, "a.py"): GOOD, moodle("Bo Ray", 72, "a.py"): RESIGNS}
    late = {moodle("Cy Kim", 73, "a.py"): GOOD}
    files = {"class.zip": zipped(download), "late.zip": zipped(late), "good.py": GOOD}
    write(here, files | {"r.csv": "Name\nAnn Lee\nBo Ray\nCy Kim\nCon\n"})


def test_late_and_corrected_work_adds_to_the_class_and_stays():
    assert points(RUN) == {"Ann Lee": 10, "Bo Ray": 0, "Con": 0, "Cy Kim": 0}
    assert "to play: 1 of 3" in grade("quick.toml late.zip").stderr
    grade("quick.toml good.py --student", ["Bo Ray"])
    assert json.loads(Path("marks/results.json").read_text())["score"] == 10
    assert "a later submission stays in place of the one given now: Bo Ray" in grade(RUN).stderr
    assert points("quick.toml") == {"Ann Lee": 10, "Bo Ray": 10, "Con": 0, "Cy Kim": 10}
    assert "10 of 10" in moodle_feedback("marks/upload/feedback.zip", {72})[72]
    assert Path("marks/students/Con_/feedback.html").exists()
    shutil.rmtree("marks/unpacked/Cy Kim")
    assert marks("quick.toml")["Cy Kim"]["reason"] == "Nothing was handed in."
    assert not list(Path("marks").glob("*edited*"))


def test_a_student_who_goes_back_to_an_earlier_version_gets_its_mark():
    for source, right in [(GOOD, 10), (RESIGNS, 0), (GOOD, 10)]:
        write(".", {"mine.py": source})
        assert points("quick.toml mine.py") == {"mine": right}


def test_a_doubt_writes_no_mark_and_its_answer_is_remembered():
    write(".", {"r.csv": "Name\nAnn Lee\nRobert Ray\nCy Kim\n"})
    assert "Bo Ray (72) fits no row" in refusal(RUN)
    assert not list(Path("marks").glob("marks.*")) + list(Path("marks").glob("unpacked/*"))
    grade(RUN, ["--assign", "Bo Ray=Robert Ray"])
    assert list(points(RUN)) == list(points("quick.toml late.zip"))


def test_an_edited_sheet_is_copied_once_before_it_is_replaced():
    grade(RUN)
    for sheet in ("marks.csv", "upload/gradebook.csv"):
        write("marks", {sheet: f"my own {sheet}"})
    assert "kept as" in grade("quick.toml").stderr
    grade("quick.toml")
    copies = {path.name: path.read_text() for path in Path("marks").glob("*edited*")}
    assert copies == {
        "marks-edited-1.csv": "my own marks.csv",
        "gradebook-edited-1.csv": "my own upload/gradebook.csv",
    }


@pytest.mark.skipif(os.name != "nt", reason="only Windows refuses to replace an open file")
def test_a_sheet_that_is_open_in_excel_stops_only_itself():
    grade(RUN)
    with Path("marks/marks.csv").open():
        assert "close it and run this again" in refusal("quick.toml late.zip")
    assert points("quick.toml")["Cy Kim"] == 10
    assert not list(Path("marks").glob("*edited*"))


def test_adjustments_last_and_the_student_sees_why():
    grade(RUN)
    rows = 'Lee Ann,-25%,Two days late\nAnn Lee,"+0,5",Appeal\nBo Ray,−3,Copied\nCon,2,Oral exam\n'
    with Path("marks/adjustments.csv").open("a", encoding="utf-8") as file:
        file.write(rows)
    assert points(RUN) == {"Ann Lee": 8, "Bo Ray": 0, "Con": 2, "Cy Kim": 0}
    for name in ("feedback.html", "results.json"):
        feedback = Path("marks/students/Ann Lee", name).read_text(encoding="utf-8")
        assert "Adjusted by -2.5 (-25%): Two days late" in feedback


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("An Lee,1,Appeal", "Did you mean 'Ann Lee'"),
        ("Ann Lee,one,Appeal", "must be like 1.5"),
        ("Ann Lee,1,", "give a reason"),
        ("Ann Lee,1,5,Appeal", "more cells"),
        ("wei,1,Appeal", "Write one of: Wei, Wei (2)"),
    ],
)
def test_a_wrong_adjustment_is_named_with_its_line(row, cause):
    write(".", {"r.csv": "Name\nAnn Lee\nBo Ray\nWei\nWei\n"})
    write("marks", {"adjustments.csv": f"student,change,reason\n{row}"})
    assert "adjustments.csv:2: " in (message := refusal(RUN))
    assert cause in message


def test_another_weeks_work_is_not_mixed_in():
    grade("quick.toml late.zip")
    write(".", {"next.toml": Path("quick.toml").read_text().replace("Week 1", "Week 2")})
    assert "it holds the marks of 'Week 1'" in refusal("next.toml class.zip")


def test_the_record_of_the_sample_opens():
    write("marks", {".caverna-grade": "", "unpacked/Ann Lee/a.py": GOOD})
    shutil.copyfile(SAMPLES / "marks-class-v1.json", "marks/class.json")
    assert points("quick.toml late.zip") == {"Ann Lee": 10, "Bo Ray": 0, "Con": 0, "Cy Kim": 10}


@pytest.fixture
def released(here):
    """A course that Caverna 0.1 marked, into `marks` with no sandbox and into `sandboxed`."""
    with zipfile.ZipFile(SAMPLES / "marks-v1-course.zip") as sample:
        sample.extractall(here)
    return {"Ann Lee": 6, "Bo Ray": 2, "Cy Kim": 0, "Dee Fox": 0}


def test_released_marks_go_on_with_a_late_student(released):
    folders = set(Path("marks/matches").iterdir())
    after = marks("a.toml late.zip")
    assert {name: mark["points"] for name, mark in after.items()} == released | {"Cy Kim": 6}
    assert (after["Cy Kim"]["id"], after["Dee Fox"]["reason"][:19]) == (
        "1003",
        "work.zip is damaged",
    )
    assert points("a.toml class.zip --roster roster.csv") == released | {"Cy Kim": 6}
    assert set(Path("marks/matches").iterdir()) == folders
    assert "Nothing was handed in" in Path("marks/marks-edited-1.csv").read_text(encoding="utf-8")


@pytest.mark.linux
def test_released_marks_from_the_sandbox_play_no_student_again(released):
    done = caverna(
        *["grade", "a.toml", "class.zip", "--roster", "roster.csv", "--out", "sandboxed", "--json"]
    )
    assert {m["student"]: m["points"] for m in json.loads(done.stdout)["marks"]} == released
    assert "Ann Lee" not in done.stderr
    assert len(list(Path("sandboxed/matches").iterdir())) == 2
