import pytest

from caverna import InputError
from caverna_grade.roster import read_roster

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
    people = [(person.name, person.id) for person in read_roster(tmp_path / "r.csv")]
    assert people == [("Élève Un", "007"), ("Student Two", "8")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.encode("cp1252"), "r.csv:2: this is not UTF-8. Save the roster as 'CSV UTF-8'"),
        (b"Student One\nStudent Two\n", "r.csv:1: no row of headings"),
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
        read_roster(tmp_path / "r.csv")
