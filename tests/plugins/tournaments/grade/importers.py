"""What Moodle and Canvas make of an uploaded file, by the rules in their importers' source."""

import csv
import io
import re
import zipfile
from pathlib import Path


def moodle_grades(path, maximum, grade="Grade", identifier="Identifier", hidden="Participant "):
    """By participant number. From mod/assign/feedback/offline, and lib/csvlib.class.php."""
    headings, *rows = filter(None, csv.reader(io.StringIO(_text(path).removeprefix("\ufeff"))))
    assert {grade, identifier, "Last modified (grade)"} <= set(headings)
    grades = {}
    for row in rows:
        record = dict(zip(headings, row, strict=True))  # a row of another length is refused
        if record[grade] and 0 <= float(record[grade]) <= maximum:  # others are skipped
            grades[int(record[identifier][len(hidden) :])] = float(record[grade])
    return grades


def moodle_feedback(path, numbers):
    """The pages that each number gets. From mod/assign/feedback/file/importziplib.php.

    The numbers are the participants', or in recent versions those of the groups that hand in.
    """
    pages = {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            assert not name.rpartition("/")[2].startswith((".", "~"))
            for fields in (part.split("_", 4) for part in name.split("/")):
                if len(fields) >= 4 and fields[1].isdigit() and int(fields[1]) in numbers:
                    assert fields[2:4] == ["assignsubmission", "file"]
                    pages[int(fields[1])] = archive.read(name).decode()
                    break
    return pages


def canvas_grades(path, assignment_id):
    """By user ID. From lib/gradebook_importer.rb."""
    text = _text(path)

    def width(separator):
        widths = {len(row) for row in csv.reader(text.splitlines()[:3], delimiter=separator)}
        return widths.pop() if len(widths) == 1 else 0

    headings, *rows = csv.reader(
        io.StringIO(text), delimiter=";" if width(";") > width(",") else ","
    )
    assert headings[:5] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    # Any other heading would become a new assignment.
    assert all(re.search(r"\(\d+\)$|Current Score", each) for each in headings[5:])
    [column] = [n for n, each in enumerate(headings) if each.endswith(f"({assignment_id})")]
    students = (row for row in rows if row[1] and "Points Possible" not in row[0])
    return {int(row[1]): row[column].replace(",", ".") for row in students}


def _text(path):
    return Path(path).read_bytes().decode("utf-8")
