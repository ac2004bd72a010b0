"""Gives each submission to its student, or stops if there is any doubt whose it is."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from caverna.submissions.roster import Person, Roster, Team, letters, spellings
from caverna.submissions.submission import Submission
from caverna.support.errors import CavernaError, did_you_mean, listed, printable, warn

_TEST_STUDENT = "studenttest"  # whose work Canvas makes when a teacher tries the student view
_MOST_LISTED = 40


@dataclass(kw_only=True, eq=False)
class Student:
    """Somebody who gets a mark: a row of the roster, or the author of a submission."""

    name: str
    """Unlike any other's, in any letter case."""
    id: str = ""
    """The roster's, or else the platform's."""
    email: str = ""
    """From the roster."""
    number: str = ""
    """The platform's own number, from its roster."""
    rows: Sequence[int] = ()
    """Where the student is in the roster's sheet."""
    submission: Submission | None = None
    """The members of a group have the same one."""
    group: str = ""
    """The group's name, if the submission is a group's."""
    may_be_group: bool = False
    """Whether the submission seems to be a group's, whose other members the roster hides."""
    aliases: list[str] = field(default_factory=list)
    """The names and IDs that the teacher may use for the student."""

    def answers_to(self, text: str) -> bool:
        """Whether this is the student's name in any order, or an ID, email or group of theirs."""
        return any(letters(text) in spellings(each) for each in (self.name, *self.aliases))


def name_students(submissions: Sequence[Submission], roster: Roster | None) -> list[Student]:
    """Everybody on the roster, and the author of each submission that is on none of its rows.

    Of a student's submissions only that of the last batch counts. A doubt is a `CavernaError`.
    """
    submissions = [each for each in submissions if not _is_a_trial(each, roster)]
    # Only the roster knows whether a name is one student's, so with a roster names wait for it.
    submissions = _without_replaced(submissions, by_name=roster is None)
    students = _on_roster(submissions, roster) if roster else list(map(_author, submissions))
    _name_apart(students)
    return sorted(students, key=lambda each: each.name.casefold())


def _is_a_trial(submission: Submission, roster: Roster | None) -> bool:
    is_test = submission.platform == "canvas" and submission.name == _TEST_STUDENT
    if is_test := is_test and not (roster and roster.owners(submission)):
        warn("the submission of Canvas's Test Student is left out.")
    return is_test


def _without_replaced(submissions: Sequence[Submission], *, by_name: bool) -> list[Submission]:
    """Drops each one whose author has another in a later batch."""
    kept: list[Submission] = []
    for new in sorted(submissions, key=lambda each: each.batch):
        earlier = [old for old in kept if old.batch < new.batch]
        same = [old for old in earlier if _same_account(old, new)]
        if by_name and not same:
            same = [old for old in earlier if not (old.id and new.id) and _same_name(old, new)]
        if len(same) > 1:
            raise CavernaError(
                f"cannot tell which earlier submission {new.label} replaces: "
                f"{listed(old.label for old in same)}. Give it alone, with --student NUMBER."
            )
        for old in same:
            kept.remove(old)
            _take_over(old, new)
        kept.append(new)
    return kept


def _same_account(old: Submission, new: Submission) -> bool:
    if old.id and new.id and old.platform == new.platform:
        return old.id == new.id
    return old.label == new.label or bool(old.platform and not new.id and new.name == old.id)


def _same_name(old: Submission, new: Submission) -> bool:
    """Wei Li is not Li Wei, but Canvas calls Ann Lee leeann."""
    if old.platform == "canvas":
        return old.name in spellings(new.name)
    return old.name.casefold() == new.name.casefold()


def _take_over(old: Submission, new: Submission) -> None:
    """Work that came by another way still goes back to the platform under the old number."""
    new.assigned = old.assigned if new.assigned is None else new.assigned
    if old.id and not new.id:
        new.name, new.platform, new.id = old.name, old.platform, old.id


def _on_roster(submissions: list[Submission], roster: Roster) -> list[Student]:
    _assign(submissions, roster)
    claims: dict[Person, list[Submission]] = {}
    teams: dict[Submission, Team] = {}
    unplaced, doubts = [], {}
    for submission in submissions:
        if submission.assigned is not None:
            fitting = [tuple(_row(roster, text) for text in submission.assigned)]
        else:
            fitting = roster.owners(submission, submissions)
        if len(fitting) > 1:
            doubts[submission] = f"fits {' and '.join(_place(team[0], roster) for team in fitting)}"
        elif not fitting or not fitting[0]:
            unplaced.append(submission)
        else:
            teams[submission] = fitting[0]
            for person in fitting[0]:
                claims.setdefault(person, []).append(submission)
    latest = {person: max(found, key=lambda each: each.batch) for person, found in claims.items()}
    for person, last in latest.items():
        if rivals := [each for each in claims[person] if _are_rivals(each, last, teams)]:
            cause = f"is one of {len(rivals) + 1} that fit {_place(person, roster)}"
            doubts |= dict.fromkeys([last, *rivals], cause)
    absent = [person for person in roster if person not in claims]
    strangers = [each for each in unplaced if each.assigned is None]
    if absent:
        doubts |= dict.fromkeys(strangers, "fits no row")
    if doubts:
        raise CavernaError(_doubt(doubts, absent, roster))
    for person, last in latest.items():
        for old in claims[person]:
            if old is not last and teams[old] == teams[last] and not last.id:
                _take_over(old, last)
    for submission in strangers:
        warn(f"{submission.label} is not on the roster, and gets a row of its own.")
    present = [_student(person, each, teams[each]) for person, each in latest.items()]
    in_order = sorted([*present, *map(_student, absent)], key=lambda student: student.rows[0])
    return in_order + list(map(_author, unplaced))


def _assign(submissions: list[Submission], roster: Roster) -> None:
    for text, rows in roster.assigned.items():
        found = [each for each in submissions if text == each.label]
        found = found or [each for each in submissions if text in (each.name, each.id)]
        if len(found) != 1:
            labels = [each.label for each in found or submissions]
            advice = f" Write one of: {listed(labels)}." if found else did_you_mean(text, labels)
            raise CavernaError(f"--assign: no single submission is called '{text}'.{advice}")
        found[0].assigned = list(rows)


def _row(roster: Roster, text: str) -> Person:
    people = roster.named(text)
    if len(people) > 1:
        raise CavernaError(f"--assign: several rows fit '{text}'. For the first, write '{text}#1'.")
    if not people:
        advice = did_you_mean(text, (person.label for person in roster))
        raise CavernaError(f"--assign: nobody on the roster is called '{text}'.{advice}")
    return people[0]


def _are_rivals(one: Submission, last: Submission, teams: dict[Submission, Team]) -> bool:
    """Whether `last` is no mere replacement: the two came together, or from two accounts."""
    two_accounts = one.platform == last.platform != "" and len(teams[one]) == len(teams[last]) == 1
    return one is not last and (one.batch == last.batch or two_accounts)


def _place(person: Person, roster: Roster) -> str:
    return f"{person.label} (line {roster.sheet.lines[person.rows[0]]})"


def _doubt(doubts: dict[Submission, str], absent: list[Person], roster: Roster) -> str:
    def indented(lines: Iterable[str]) -> list[str]:
        shown = [f"  {printable(line)}" for line in lines]
        more = len(shown) - _MOST_LISTED
        return shown[:_MOST_LISTED] + [f"  and {more} more"] * (more > 0)

    label = next(iter(doubts)).label
    return "\n".join(
        [
            "cannot tell whose work this is, so nothing was played:",
            *indented(f"{submission.label} {cause}" for submission, cause in doubts.items()),
            *[f"These rows of {roster.sheet.source} have no submission:"] * bool(absent),
            *indented(_place(person, roster) for person in absent),
            f'Correct the roster, or say whose each is: --assign "{label}=NAME", with a name, ID',
            "or email from the roster. Write NAME#2 for the second row with that name, and leave",
            "NAME out for someone who is not on the roster.",
        ]
    )


def _student(person: Person, submission: Submission | None = None, team: Team = ()) -> Student:
    student = Student(
        name=person.label,
        id=person.id,
        email=person.email,
        number=person.number,
        rows=person.rows,
        submission=submission,
        aliases=[person.name, *person.aliases],
    )
    if submission is None:
        return student
    called = letters(submission.name)
    student.aliases.append(submission.name)
    if len(team) > 1 or (person.group and called == letters(person.group)):
        student.group = person.group or submission.name
    elif not person.name and not letters(person.id).startswith(called):
        student.name = submission.name  # the sheet's column of names has an unknown heading
    elif submission.platform == "canvas" and submission.assigned is None:
        words = map(letters, person.name.replace(",", " ").split())
        student.may_be_group = not any(word in called for word in words if len(word) > 1)
    return student


def _author(submission: Submission) -> Student:
    aliases = [submission.name, submission.id]
    return Student(name=submission.name, id=submission.id, submission=submission, aliases=aliases)


def _name_apart(students: list[Student]) -> None:
    uses = Counter(student.name.casefold() for student in students)
    taken: set[str] = set()
    for student in students:
        name = printable(student.name)
        if uses[student.name.casefold()] > 1 and student.id:
            name += f" ({printable(student.id)})"
        student.name, number = name, 1
        while student.name.casefold() in taken:
            number += 1
            student.name = f"{name} ({number})"
        taken.add(student.name.casefold())
