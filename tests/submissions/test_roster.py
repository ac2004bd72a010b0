import io

import openpyxl
import pytest

from caverna import InputError, Roster
from tests.submissions.downloads import CLASSROOM, GRADEBOOK, WORKSHEET

CLEAN = "Name,ID\nÉlève Un,007\nStudent Two,8\n"
SAME_AS_CLEAN = {
    "clean": CLEAN.encode(),
    "excel": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "semicolons": ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "title and empty rows": f"Class list,\n,\n{CLEAN},\n\n".encode(),
    "padded": CLEAN.replace(",", " , ").replace("Un", "\u00a0Un").encode(),
    "two columns": "ID;Surname;First name\n007;Un;Élève\n8;Two;Student\n".encode(),
    "name beside surname": "Name,Surname,ID\nÉlève,Un,007\nStudent,Two,8\n".encode(),
    "canvas": f'{CLEAN}    Points Possible,\n"Student, Test",9\n'.encode(),
    "a row twice": (CLEAN + "Student Two,8\n").encode(),
}


@pytest.mark.parametrize("form", SAME_AS_CLEAN)
def test_reads_as_the_clean_file(tmp_path, form):
    (tmp_path / "r.csv").write_bytes(SAME_AS_CLEAN[form])
    people = [(person.name, person.id) for person in Roster.read(tmp_path / "r.csv")]
    assert people == [("Élève Un", "007"), ("Student Two", "8")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.encode("cp1252"), "r.csv:2: this is not UTF-8. Save the file as 'CSV UTF-8'"),
        (b"Student One\nStudent Two\n", "r.csv:1: there is no row of headings"),
        (b"Name,ID\nOne, Student,1\n", "r.csv:2: this row has more cells"),
        (b"Name,ID\nOne,1\n,2\n", "r.csv:3: this row has no name"),
        (b'Name,ID\n"One,1\nTwo,2\n', "r.csv:3: a quote in this row or above is not closed"),
        (b"Name,ID\n", "no students"),
        (b"PK\x03\x04", "binary"),
    ],
)
def test_names_the_place_and_the_cause(tmp_path, content, message):
    (tmp_path / "r.csv").write_bytes(content)
    with pytest.raises(InputError, match=message):
        Roster.read(tmp_path / "r.csv")


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.active["B4"].number_format = "000"
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_an_excel_file_reads_as_it_is_shown(tmp_path):
    rows = ["Class list"], [], ["Name", "ID"], ["Élève Un", 7], ["Student Two", 8.0]
    (tmp_path / "r.xlsx").write_bytes(workbook(*rows))
    people = [(person.name, person.id) for person in Roster.read(tmp_path / "r.xlsx")]
    assert people == [("Élève Un", "007"), ("Student Two", "8")]


@pytest.mark.parametrize(
    ("name", "message"), [("r.xlsx", "damaged"), ("r.ods", "Save it as .xlsx")]
)
def test_another_kind_of_file_is_named(tmp_path, name, message):
    (tmp_path / name).write_bytes(b"PK\x03\x04")
    with pytest.raises(InputError, match=message):
        Roster.read(tmp_path / name)


@pytest.mark.parametrize(
    ("text", "platform", "people"),
    [
        (WORKSHEET, "moodle", {"Ann Lee": "71", "Bo Ray": "72", "Cy Kim": "5"}),
        ("ID;Status;Bewertung\nTeilnehmer/in71;x;", "moodle", {"Teilnehmer/in71": "71"}),
        ("識別子,評点\n参加者 71,", "moodle", {"参加者 71": "71"}),
        (
            GRADEBOOK,
            "canvas",
            {"Lee, Katherine": "71", "Ray, Bo": "72", "Kim, Cy": "73", "Fox, Dee": "74"},
        ),
        (
            "LastName,FirstName,ID,Section\nPoints Possible,,,\nLee,Ann,7,A\nStudent,Test,9,A",
            "canvas",
            {"Ann Lee": "7"},
        ),
        ("SIS Login ID,ID,Student\nkl,71.0,Kate", "canvas", {"Kate": "71"}),
        ("Student,ID,SIS User ID\nKate,71,\nBo,,s2\nTotal,,", "canvas", {"Kate": "71", "Bo": ""}),
        ("Student,ID,Section\nKate,71,A", "", {"Kate": ""}),
        (CLASSROOM, "", {"Ann Lee": "", "1004": "", "Cy Kim": ""}),
        ("Name,ID\nStudent 1,s1001", "", {"Student 1": ""}),
        ("Name\nStudent 1", "", {"Student 1": ""}),
    ],
)
def test_only_a_platforms_own_sheet_gives_its_numbers(tmp_path, text, platform, people):
    (tmp_path / "r.csv").write_text(text, encoding="utf-8")
    roster = Roster.read(tmp_path / "r.csv")
    assert (roster.platform, {each.label: each.number for each in roster}) == (platform, people)


def test_the_teacher_can_name_the_headings(tmp_path):
    (tmp_path / "r.csv").write_text("Zoznam\nMeno;Priezvisko\nĽubica;Nová", encoding="utf-8")
    [person] = Roster.read(tmp_path / "r.csv", {"first": "meno", "last": "Priezvisko"})
    assert person.name == "Ľubica Nová"
    with pytest.raises(InputError, match=r"2: there is no column 'Mena'\. Did you mean 'Meno'"):
        Roster.read(tmp_path / "r.csv", {"name": "Mena"})
