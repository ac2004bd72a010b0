"""The list of who is in the class, as a spreadsheet saves it, and who of them a hand-in is from."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from caverna import InputError, read_text

_HEADINGS = {
    "name": ("name", "fullname", "student", "studentname"),
    "first": ("firstname", "givenname", "first"),
    "last": ("lastname", "surname", "familyname", "last"),
    "id": ("id", "identifier", "studentid", "sid", "idnumber", "studentnumber"),
    "login": ("username", "login", "sisloginid"),
    "email": ("email", "emailaddress"),
}
# Two rows that Canvas adds, and a line such as "-----".
_NO_STUDENT = ("pointspossible", "studenttest", "")
_NOT_UTF8 = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True, kw_only=True)
class Person:
    name: str
    id: str = ""
    login: str = ""
    email: str = ""


def read_roster(path: Path) -> list[Person]:
    text = read_text(path, max_bytes=5_000_000, limit="a roster may hold 5 MB")
    if _NOT_UTF8.search(text):
        lines = enumerate(text.splitlines(), start=1)
        line = next(number for number, words in lines if _NOT_UTF8.search(words))
        raise InputError("this is not UTF-8. Save the roster as 'CSV UTF-8'.", str(path), line)
    # The separator is the one that shows the most headings.
    tables = [_table(text, separator, str(path)) for separator in ",;\t|"]
    columns, rows = max(tables, key=lambda table: len(table[0]))
    if not columns:
        cause = "no row of headings. Call a column 'Name', or two 'First name' and 'Last name'."
        raise InputError(cause, str(path), 1)
    people = dict.fromkeys(_people(columns, rows, str(path)))
    if not people:
        raise InputError("there are no students under the headings.", str(path))
    return list(people)


_Rows = list[tuple[int, list[str]]]


def _table(text: str, separator: str, source: str) -> tuple[dict[str, int], _Rows]:
    """The columns that we know, and the rows from their headings on, each with its line."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, row) for row in reader]
    except csv.Error as error:
        raise InputError(f"this is not CSV: {error}.", source, reader.line_num) from None
    found = [(_columns(row), index) for index, (_, row) in enumerate(rows[:20])]
    columns, index = max(found, key=lambda each: len(each[0]))
    return columns, rows[index:]


def _columns(row: list[str]) -> dict[str, int]:
    headings = [_letters(cell) for cell in row]
    columns = {
        meaning: headings.index(known[0])
        for meaning, names in _HEADINGS.items()
        if (known := [name for name in names if name in headings])
    }
    return columns if "name" in columns or {"first", "last"} <= columns.keys() else {}


def _people(columns: dict[str, int], rows: _Rows, source: str) -> Iterator[Person]:
    headings = rows[0][1]
    for line, written in rows[1:]:
        if any("\n" in cell.strip() for n, cell in enumerate(written) if n in columns.values()):
            raise InputError("a quote in this row or above is not closed.", source, line)
        row = [" ".join(cell.split()) for cell in written]
        if any(row[len(headings) :]):
            cause = "this row has more cells than the headings. Put a name with a comma in quotes."
            raise InputError(cause, source, line)
        cells = {meaning: row[n] if n < len(row) else "" for meaning, n in columns.items()}
        first, last = cells.pop("first", ""), cells.pop("last", "")
        name = cells.pop("name", "")
        # Beside "Surname", a column called "Name" holds the first name.
        if not name or not set(last.split()) <= set(name.replace(",", " ").split()):
            name = f"{first or name} {last}".strip()
        if name and written != headings and _letters(name) not in _NO_STUDENT:
            yield Person(name=unicodedata.normalize("NFC", name), **cells)
        elif not name and any(cells.values()):
            raise InputError("this row has no name.", source, line)


class Roster:
    def __init__(self, people: Sequence[Person]) -> None:
        self.people = people
        self._exact: dict[str, list[Person]] = {}
        self._unaccented: dict[str, list[Person]] = {}
        for person in people:
            words = person.name.replace(",", " ").split()
            # Platforms put the family name first or last, with or without spaces.
            names = ["".join(words[n:] + words[:n]) for n in range(len(words))]
            names += [person.id, person.login, person.email, person.email.partition("@")[0]]
            for index, spell in ((self._exact, _letters), (self._unaccented, _plain)):
                for key in set(map(spell, names)) - {""}:
                    index.setdefault(key, []).append(person)

    def fitting(self, name: str, number: str = "") -> list[Person]:
        """The number only tells namesakes apart: a roster's ids may be of another kind."""
        alike = self._unaccented.get(_plain(name), [])
        numbered = [person for person in alike if number in re.findall(r"\d+", person.id)]
        return numbered or self._exact.get(_letters(name), alike)


def _letters(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).casefold()
    return "".join(c for c in text if unicodedata.category(c)[0] in "LMN")


def _plain(text: str) -> str:
    """Without accents, which file names often lose."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", _letters(text)))
