"""From a download back to the platform."""

import csv
import io
from pathlib import Path

import openpyxl
import pytest

from tests.plugins.tournaments.grade.classroom import grade, points, refusal
from tests.plugins.tournaments.grade.importers import canvas_grades, moodle_feedback, moodle_grades
from tests.submissions.downloads import GOOD, GRADEBOOK, RESIGNS, WORKSHEET, moodle, write, zipped

pytestmark = pytest.mark.usefixtures("here")

SHEET, ZIP = Path("marks/upload/gradebook.csv"), Path("marks/upload/feedback.zip")
RUN = "quick.toml class.zip --roster r.csv"


def download(files, roster):
    write(".", {"class.zip": zipped(files), "r.csv": roster})


def cells(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


def test_moodle_takes_its_worksheet_and_the_feedback():
    files = {moodle("Participant", 71, "a.py"): GOOD, moodle("Participant", 72, "a.py"): RESIGNS}
    download(files, WORKSHEET.replace("Ann Lee", "~Ann_1_Lee"))
    grade(RUN)
    assert moodle_grades(SHEET, 10) == {71: 10, 72: 0, 5: 0}
    before, after = (cells(Path(p).read_text(encoding="utf-8")) for p in ("r.csv", SHEET))
    assert [row[:5] + row[6:] for row in after] == [row[:5] + row[6:] for row in before]
    pages = moodle_feedback(ZIP, {1, 5, 71, 72})
    assert ("10 of 10" in pages[71], "Bo Ray" in pages[72], 1 in pages) == (True, True, False)
    assert "Nothing was handed in" in pages[5]


def test_each_member_of_a_group_gets_its_mark_and_no_others_adjustment():
    download({moodle("Red", 3, "a.py"): GOOD}, WORKSHEET)
    rows = "student,change,reason\nRed,-1,A day late\nBo Ray,-2,A private matter"
    write("marks", {"adjustments.csv": rows})
    grade(RUN)
    assert moodle_grades(SHEET, 10) == {71: 9, 72: 7, 5: 0}
    [page] = moodle_feedback(ZIP, {3, 5}).values()
    assert ("A day late" in page, "private matter" in page) == (True, False)
    assert moodle_feedback(ZIP, {5, 71, 72}) == {71: page, 72: page}


def test_a_worksheet_in_another_language_or_on_another_scale():
    german = WORKSHEET.replace("Participant ", "Teilnehmer/in").replace("10.00", '"5,00"')
    download({moodle("Ann Lee", 71, "a.py"): GOOD}, german.replace(",Grade,", ",Bewertung,"))
    assert "Name the one for the marks with --column" in grade(RUN).stderr
    assert "Did you mean 'Bewertung'" in refusal("quick.toml --column Bewertnug")
    assert "add --out-of 5" in grade("quick.toml --column Bewertung").stderr
    assert not SHEET.exists()
    grade("quick.toml --out-of 5")
    write("marks", {"adjustments.csv": "student,change,reason\nAnn Lee,1,Bonus\nBo Ray,3,Oral"})
    assert "Moodle takes at most 5" in grade("quick.toml").stderr
    assert moodle_grades(SHEET, 5, "Bewertung", hidden="Teilnehmer/in") == {71: 5, 72: 1.5, 5: 0}


def as_excel(text):
    book = openpyxl.Workbook()
    for row in cells(text):
        book.active.append(
            [int(cell) if cell.isdigit() and cell[0] != "0" else cell for cell in row]
        )
    book.save(data := io.BytesIO())
    return data.getvalue()


def with_semicolons(text):
    csv.writer(out := io.StringIO(), delimiter=";").writerows(cells(text))
    return "\ufeffsep=;\n" + out.getvalue()


@pytest.mark.parametrize(
    ("name", "saved"), [("r.csv", str), ("r.csv", with_semicolons), ("r.xlsx", as_excel)]
)
def test_canvas_takes_its_gradebook(name, saved):
    files = {"leekate_71_900_agent.py": GOOD, "studenttest_99_901_agent.py": GOOD}
    rows = "student,change,reason\n007,-2.5,Late"
    write(".", {"class.zip": zipped(files), name: saved(GRADEBOOK), "marks/adjustments.csv": rows})
    grade(f"quick.toml class.zip --roster {name}")
    # Those who handed nothing in keep what the gradebook says, or else get 0.
    assert canvas_grades(SHEET, 5) == {71: "7.5", 72: "1.00", 73: "0", 74: "EX", 99: ""}
    assert canvas_grades(SHEET, 4)[71] == "1.50"
    assert not ZIP.exists()


def test_no_zero_goes_to_somebody_who_may_be_in_a_canvas_group():
    download({"teamred_71_900_agent.py": GOOD}, GRADEBOOK)
    assert '--assign "teamred=NAME"' in grade(RUN).stderr
    assert canvas_grades(SHEET, 5)[73] == ""
    grade("quick.toml --roster r.csv --assign teamred=71 --assign teamred=ck")
    assert [canvas_grades(SHEET, 5)[each] for each in (71, 73)] == ["10", "10"]


def test_your_own_roster_gains_a_column_and_a_key_stays_as_it_is():
    download({"1004.py": GOOD}, "Name,ID\n1004,1004\nWei,\nWei,\n")
    assert points(RUN) == {"1004": 10, "Wei": 0, "Wei (2)": 0}
    assert SHEET.read_text("utf-8-sig").splitlines() == [
        "Name,ID,Week 1",
        "1004,1004,10",
        "Wei,,0",
        "Wei,,0",
    ]
    assert "\n1004,1004,,10,10,10," in Path("marks/marks.csv").read_text(encoding="utf-8")
