"""The list of who is in the class, and which of them a submission may be from."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from caverna.submissions.sheet import Sheet
from caverna.submissions.submission import Submission
from caverna.support.errors import did_you_mean, listed

HEADINGS = {
    "name": ("name", "fullname", "student", "studentname"),
    "first": ("firstname", "givenname", "first"),
    "last": ("lastname", "surname", "familyname", "last"),
    "id": ("id", "identifier", "studentid", "sid", "idnumber", "studentnumber", "sisuserid"),
    "login": ("username", "login", "loginid", "sisloginid"),
    "email": ("email", "emailaddress"),
    "group": ("group", "groupname", "team", "teamname"),
    "github": ("githubusername", "github"),
    "participant": (),
    "canvas": ("canvasuserid",),
}
"""What a column may mean, with the headings that say so, as `letters` spells them."""

# Moodle's "Participant 71", in any language. An ID such as s1001 has fewer letters in front.
_PARTICIPANT = re.compile(r"(?:\D{8,}|\D*[^\x00-\x7f]\D*)\d+")
_NO_STUDENT = ("pointspossible", "studenttest")  # two rows that Canvas adds


@dataclass(kw_only=True, eq=False)
class Person:
    name: str
    """It is empty under blind marking."""
    id: str
    email: str
    number: str
    """The platform's own number for them, if the roster is the platform's."""
    group: str
    github: str
    aliases: list[str]
    """What else a file may be named after."""
    rows: list[int] = field(default_factory=list)
    """Indexes in the sheet. Someone who is in two sections has two."""

    @property
    def label(self) -> str:
        return self.name or self.id


Team = tuple[Person, ...]
"""One student, or the members of a group."""


class Roster:
    """A class list: Moodle's worksheet, Canvas's gradebook, GitHub Classroom's, or your own."""

    def __init__(
        self,
        sheet: Sheet,
        headings: Mapping[str, str] | None = None,
        assigned: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self.sheet = sheet
        """The table, as it was given."""
        self.headings = dict(headings or {})
        """The heading of each kind of column that the teacher has named."""
        self.assigned = dict(assigned or {})
        """The rows that the teacher has given a submission to, by its name."""
        self._columns = _find_columns(sheet, self.headings)
        self.platform = _platform(self._columns)
        """It is "moodle" or "canvas" if the sheet holds that platform's numbers."""
        self._people = _people(sheet, self._columns)
        self._exact = _index(self._people, letters)
        self._unaccented = _index(self._people, _plain)
        self._groups: dict[str, list[Person]] = defaultdict(list)
        for person in self._people:
            self._groups[letters(person.group)].append(person)
        self._groups.pop("", None)

    @classmethod
    def read(
        cls,
        path: Path,
        headings: Mapping[str, str] | None = None,
        assigned: Mapping[str, Sequence[str]] | None = None,
    ) -> "Roster":
        """From a CSV or Excel file."""
        known = {*(h for each in HEADINGS.values() for h in each)}
        known |= set(map(letters, (headings or {}).values()))
        return cls(Sheet.read(path, lambda cell: letters(cell) in known), headings, assigned)

    def __iter__(self) -> Iterator[Person]:
        return iter(self._people)

    def owners(self, submission: Submission, classmates: Iterable[Submission] = ()) -> list[Team]:
        """Each student or group that the submission fits. Only one is a match."""
        name, number = submission.name, submission.id
        members = self._groups.get(letters(name))
        # Moodle names a group's folder with the group's number, which is no participant's.
        if members and submission.platform:
            return [tuple(members)]
        if number and submission.platform == self.platform != "":
            people = [person for person in self._people if person.number == number]
            self._refuse_unknown_group(submission, people)
        else:
            people = self._by_name(submission)
        if people:
            return [(person,) for person in people]
        return [tuple(members)] if members else self._by_repository(submission, classmates)

    def named(self, text: str) -> list[Person]:
        """Those whom a teacher may mean by this name or ID. "Wei Wang#2" is the second of them."""
        name, _, place = text.rpartition("#")
        if name and place.isdecimal():
            return self.named(name)[int(place) - 1 : int(place)]
        return self._exact.get(letters(text)) or self._unaccented.get(_plain(text), [])

    def _by_name(self, submission: Submission) -> list[Person]:
        name, number = submission.name, submission.id
        alike = self._unaccented.get(_plain(name), [])
        # The roster's IDs may be of another kind, so the number only tells namesakes apart.
        numbered = [p for p in alike if number and number in (p.id, *re.findall(r"\d+", p.id))]
        people = numbered or self._exact.get(letters(name), alike)
        if submission.platform == "canvas" and not numbered:
            # Canvas's number is a real user ID. If it and the name disagree, both are returned.
            return people + [person for person in self._people if person.id == number]
        return people or (self.named(name + number) if number else [])

    def _by_repository(
        self, submission: Submission, classmates: Iterable[Submission]
    ) -> list[Team]:
        """GitHub Classroom calls a repository ASSIGNMENT-USERNAME, or ASSIGNMENT-GROUP."""
        if submission.platform or "github" not in self._columns:
            return []
        teams: dict[str, list[Team]] = defaultdict(list)
        for person in (each for each in self._people if each.github):
            teams[person.github.lower()].append((person,))
        for members in self._groups.values():
            slug = "-".join(re.findall(r"\w+", members[0].group.lower()))
            teams[slug].append(tuple(members))

        def prefixes(name: str) -> list[str]:
            cuts = (dash.end() for dash in re.finditer("-", name))
            return [name[:cut] for cut in cuts if name[cut:] in teams]

        # The user ann-lee must not be taken for the user lee, so the class decides the prefix.
        name = submission.name.lower()
        names = {name, *(each.name.lower() for each in classmates)}
        votes = Counter(prefix for each in names for prefix in prefixes(each))
        best = min(votes, key=lambda prefix: (-votes[prefix], len(prefix)), default="")
        return teams.get(name.removeprefix(best), [])

    def _refuse_unknown_group(self, submission: Submission, numbered: list[Person]) -> None:
        """A group's number could be taken for a participant's, if its column goes unnoticed."""
        rows = [index for person in numbered for index in person.rows]
        for column, heading in enumerate(self.sheet.headings):
            if self.platform != "moodle" or column in self._columns.values():
                continue
            cells = enumerate(row[column : column + 1] for row in self.sheet.rows)
            holding = [index for index, cell in cells if cell == [submission.name]]
            if holding and holding != rows:
                raise self.sheet.error(
                    f"'{submission.name}' is in the column '{heading}'. Say what it holds, "
                    f'with --heading "group={heading}" or --heading "name={heading}".'
                )


def letters(text: str) -> str:
    """Only the letters and digits, in lower case: all that is left of a name in a file's name."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return "".join(c for c in text if unicodedata.category(c)[0] in "LMN")


@cache
def spellings(name: str) -> frozenset[str]:
    """Platforms put the family name first or last, with or without spaces."""
    words = name.replace(",", " ").split()
    return frozenset(letters("".join(words[n:] + words[:n])) for n in range(len(words))) - {""}


def _plain(text: str) -> str:
    """Without accents, which file names often lose."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", letters(text)))


def _index(people: list[Person], spell: Callable[[str], str]) -> dict[str, list[Person]]:
    index: dict[str, list[Person]] = {}
    for person in people:
        names = (each for text in (person.name, *person.aliases) for each in spellings(text))
        for key in set(map(spell, names)):
            index.setdefault(key, []).append(person)
    return index


def _find_columns(sheet: Sheet, named: Mapping[str, str]) -> dict[str, int]:
    headings = list(map(letters, sheet.headings))
    columns = {}
    for meaning, heading in named.items():
        if letters(heading) not in headings:
            advice = did_you_mean(heading, sheet.headings) or f" It has: {listed(sheet.headings)}."
            raise sheet.error(f"there is no column '{heading}'.{advice}")
        columns[meaning] = headings.index(letters(heading))
    for meaning, known in HEADINGS.items():
        found = (headings.index(each) for each in known if each in headings)
        for column in [each for each in found if each not in columns.values()][:1]:
            columns.setdefault(meaning, column)
    # Moodle's worksheet begins with the participant numbers, whatever its headings' language.
    first = columns.get("id", 0)
    cells = [row[first] for _, row in sheet.records()] if headings else []
    is_free = "github" not in columns and (first not in columns.values() or "id" in columns)
    if cells and is_free and all(map(_PARTICIPANT.fullmatch, cells)):
        columns.setdefault("participant", first)
    texts = {*headings, *(letters(cell) for row in sheet.rows[:25] for cell in row)}
    if "id" in headings and texts & {"sisloginid", "sisuserid", "pointspossible"}:
        columns.setdefault("canvas", headings.index("id"))
    if not (
        {"name", "participant", "github"} & columns.keys() or {"first", "last"} <= set(columns)
    ):
        raise sheet.error(
            "there is no row of headings with 'Name', or with 'First name' and 'Last name'. "
            'For another heading, add --heading "name=HEADING".'
        )
    return columns


def _platform(columns: Mapping[str, int]) -> str:
    return "moodle" if "participant" in columns else "canvas" if "canvas" in columns else ""


def _people(sheet: Sheet, columns: Mapping[str, int]) -> list[Person]:
    known = {*HEADINGS["id"], *HEADINGS["login"]}
    others = [n for n, heading in enumerate(sheet.headings) if letters(heading) in known]
    from_classroom = "github" in columns and "identifier" in map(letters, sheet.headings)
    people: dict[object, Person] = {}
    for index, row in sheet.records():
        written = (cell for n, cell in enumerate(sheet.rows[index]) if n in columns.values())
        if any(re.search("[\r\n]", cell.strip()) for cell in written):
            raise sheet.error("a quote in this row or above is not closed.", index)
        cells = defaultdict(str, {meaning: row[n] for meaning, n in columns.items()})
        if "canvas" in columns and not (cells["canvas"] or any(row[n] for n in others)):
            continue  # every student has an ID there, so this is a row such as "Total"
        person = _person(cells, [row[n] for n in others], from_classroom=from_classroom)
        if not person.name and any(cells.values()) and not person.number:
            raise sheet.error("this row has no name.", index)
        as_canvas_writes_it = cells["last"] + cells["first"] if cells["canvas"] else ""
        if person.label and letters(as_canvas_writes_it or person.name) not in _NO_STUDENT:
            # A row is another's copy only if an ID says so. Without one, it is a namesake's.
            ids = person.id, person.email, person.github, cells["login"]
            same = people.setdefault((person.name, *ids) if any(ids) else index, person)
            same.rows.append(index)
    if not people:
        raise sheet.error("there are no students under the headings.")
    return list(people.values())


def _person(cells: Mapping[str, str], other_ids: list[str], *, from_classroom: bool) -> Person:
    name, first, last = cells["name"], cells["first"], cells["last"]
    # Beside "Surname", a column called "Name" holds the first name.
    if not name or not set(last.split()) <= set(name.replace(",", " ").split()):
        name = f"{first or name} {last}".strip()
    platforms = cells["participant"] or cells["canvas"]
    # A script that has read the IDs as numbers writes 71 as 71.0.
    own_id, email = re.sub(r"^(\d+)[.,]0+$", r"\1", platforms or cells["id"]), cells["email"]
    aliases = [own_id, *other_ids, cells["login"], cells["github"], email, email.partition("@")[0]]
    if from_classroom:
        # Its "name" is whatever the student has told GitHub. The teacher wrote the identifier.
        aliases.append(name)
        name = own_id or name
    return Person(
        name=unicodedata.normalize("NFC", name or cells["github"]),
        id=own_id,
        email=email,
        number="".join(re.findall(r"\d+$", own_id)) if platforms else "",
        group=cells["group"],
        github=cells["github"],
        aliases=aliases,
    )
