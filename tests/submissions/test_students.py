"""Whose work is this? A submission is written "name_number_platform", with any part left off."""

import json

import pytest

from caverna import CavernaError, Roster, Submission, name_students
from tests.submissions.downloads import (
    CLASSROOM,
    GOOD,
    GRADEBOOK,
    WORKSHEET,
    moodle,
    write,
    zipped,
)
from tests.tournament.contest import command

GERMAN = """\
ID,Vollständiger Name,Gruppe,Bewertung
Teilnehmer/in5,Ann Lee,Rot,
Teilnehmer/in6,Bo Ray,Blau,
Teilnehmer/in7,Cy Kim,Blau,
"""
TWINS = "Name,Section\nWei Wang,A\nWei Wang,A\nBo Ray,A\n"


@pytest.fixture
def whose(tmp_path):
    def whose(roster, *batches, headings=None, assigned=None):
        """The submission of each student, or None."""
        written = {}
        for batch, texts in enumerate(batches):
            for text in texts:
                fields = dict(zip(("name", "id", "platform"), text.split("_"), strict=False))
                written[Submission(batch=batch, **fields)] = text
        write(tmp_path, {"r.csv": roster or ""})
        roster = roster and Roster.read(tmp_path / "r.csv", headings, assigned)
        return {s.name: written.get(s.submission) for s in name_students(list(written), roster)}

    return whose


def handed_in(students):
    return {name: text for name, text in students.items() if text}


@pytest.mark.parametrize(
    ("roster", "right"),
    [
        (GRADEBOOK, {"Lee, Katherine": "leekate_71_canvas", "Kim, Cy": "raybo_73_canvas"}),
        ("Name,ID\nKatherine Lee,71\nBo Ray,9", {"Katherine Lee": "leekate_71_canvas"}),
        (WORKSHEET, {"Ann Lee": "Participant_71_moodle", "Bo Ray": "Ann Lee_72_moodle"}),
        (WORKSHEET, {"Ann Lee": "Red_5_moodle", "Bo Ray": "Red_5_moodle"}),
        # A participant number is no user ID.
        ("Name,ID\nAnn Lee,72\nBo Ray,71", {"Ann Lee": "Ann Lee_71_moodle"}),
        (
            "Identifier,Grade\nParticipant 7,\nParticipant 8,",
            {"Participant 8": "Participant_8_moodle"},
        ),
        (GERMAN, {"Ann Lee": "Ann Lee_5_moodle"}),
        (CLASSROOM, {"Ann Lee": "week-1-ann-lee", "1004": "week-1-lee"}),
        (CLASSROOM, {"Ann Lee": "Ann-Lee"}),
        (
            "identifier,github_username,group_name\nA,a,Team Red\nB,b,Team Red\nC,c,",
            {"A": "p1-team-red", "B": "p1-team-red"},
        ),
        (
            "name,canvas_user_id,group_name\nAnn,71,Team 1\nBo,72,Team 1\nCy,73,",
            {"Ann": "team1_72_canvas", "Bo": "team1_72_canvas"},
        ),
        ("Name\nJose\nJosé", {"Jose": "jose"}),
        ('Name\n"Étudiant, Un Deux"\nBo', {"Étudiant, Un Deux": "etudiantundeux_1_canvas"}),
        ("Name,Email\nAnn,al42@example.org\nBo,", {"Ann": "al42"}),
        ("Name,ID\nTwin,4\nTwin,5", {"Twin (5)": "twin_5_canvas"}),
        ("Name\nAnn", {"Ann": "ann", "guest": "guest"}),
    ],
)
def test_each_submission_goes_to_the_right_row(whose, roster, right):
    assert handed_in(whose(roster, dict.fromkeys(right.values()))) == right


def test_the_test_student_is_nobody(whose):
    assert "Student, Test" not in whose(GRADEBOOK, ["studenttest_99_canvas"])
    assert list(whose(None, ["studenttest_99_canvas", "raybo_72_canvas"])) == ["raybo"]


def test_two_namesakes_with_no_id_stay_two_rows(whose):
    assert whose(TWINS, ["Bo Ray"]) == {"Bo Ray": "Bo Ray", "Wei Wang": None, "Wei Wang (2)": None}


@pytest.mark.parametrize(
    ("roster", "submissions", "words"),
    [
        (
            "Name\nKatherine Lee",
            ["Kate Lee_7_moodle"],
            ["Kate Lee (7) fits no row", "Lee (line 2)"],
        ),
        (TWINS, ["Wei Wang_7_moodle"], ["fits Wei Wang (line 2) and Wei Wang (line 3)"]),
        ("Name\nWei", ["Wei_7_moodle", "Wei_8_moodle"], ["Wei (7) is one of 2", "Wei (8) is"]),
        (GRADEBOOK, ["raybo_555_canvas"], ["raybo (555) fits no row", "Ray, Bo (line 5)"]),
        ("Name,ID\nAnn Lee,1\nBo Ray,2", ["leeann_2_canvas"], ["Ann Lee (line 2) and Bo Ray"]),
        (CLASSROOM, ["p-ann-lee", "p-bruce-lee"], ["p-bruce-lee fits no row"]),
    ],
)
def test_a_doubt_lists_both_sides_and_the_way_out(whose, roster, submissions, words):
    with pytest.raises(CavernaError, match="--assign") as caught:
        whose(roster, submissions)
    assert [each for each in words if each not in str(caught.value)] == []


def test_the_teacher_settles_a_doubt(whose):
    submissions = ["Wei Wang_7_moodle", "Wei Wang_8_moodle", "Guest_9_moodle"]
    assigned = {"Wei Wang (7)": ["Wei Wang#2"], "8": ["Wei Wang#1"], "Guest": []}
    assert whose(TWINS, submissions, assigned=assigned) == {
        "Bo Ray": None,
        "Guest": "Guest_9_moodle",
        "Wei Wang": "Wei Wang_8_moodle",
        "Wei Wang (2)": "Wei Wang_7_moodle",
    }
    with pytest.raises(CavernaError, match="Did you mean 'Bo Ray'"):
        whose(TWINS, submissions, assigned={"Guest": ["Bo Rey"]})
    with pytest.raises(CavernaError, match=r"Write one of: Wei Wang \(7\), Wei Wang \(8\)"):
        whose(TWINS, submissions, assigned={"Wei Wang": ["Bo Ray"]})


def test_a_groups_number_is_never_taken_for_a_participants(whose):
    with pytest.raises(CavernaError, match='--heading "group=Gruppe"'):
        whose(GERMAN, ["Blau_5_moodle"])
    headings = {"name": "Vollständiger Name", "group": "Gruppe"}
    students = whose(GERMAN, ["Blau_5_moodle"], headings=headings)
    assert set(handed_in(students)) == {"Bo Ray", "Cy Kim"}


@pytest.mark.parametrize(
    ("roster", "first", "then", "right"),
    [
        (None, "Participant_7_moodle", "Ann Lee_7_moodle", {"Ann Lee": "Ann Lee_7_moodle"}),
        (None, "leeann_7_canvas", "Ann Lee", {"leeann": "Ann Lee"}),
        (
            None,
            "Wei_7_moodle",
            "Wei_8_moodle",
            {"Wei (7)": "Wei_7_moodle", "Wei (8)": "Wei_8_moodle"},
        ),
        (GRADEBOOK, "leekate_71_canvas", "kl", {"Lee, Katherine": "kl"}),
        (WORKSHEET, "Red_5_moodle", "Bo Ray", {"Ann Lee": "Red_5_moodle", "Bo Ray": "Bo Ray"}),
    ],
)
def test_later_work_replaces_only_its_authors(whose, roster, first, then, right):
    assert handed_in(whose(roster, [first], [then])) == right


def test_a_later_namesake_replaces_nobody(whose):
    assert list(whose(None, ["Wei Li"], ["Li Wei"])) == ["Li Wei", "Wei Li"]
    with pytest.raises(CavernaError, match="Twin fits Twin"):
        whose("Name,ID\nTwin,4\nTwin,5", ["twin_5_canvas"], ["Twin"])
    with pytest.raises(CavernaError, match="is one of 2 that fit Wei"):
        whose("Name\nWei", ["Wei_7_moodle"], ["Wei_8_moodle"])


def test_a_tournament_takes_the_same_downloads_and_roster(tmp_path, monkeypatch):
    download = {moodle("Red", 5, "agent.py"): GOOD, moodle("Blue", 6, "work.ipynb"): "{}"}
    files = {"line.cave": "#SX#", "class.zip": zipped(download), "r.csv": WORKSHEET}
    write(tmp_path, files | {"clones/p-lee/agent.py": GOOD, "github.csv": CLASSROOM})
    monkeypatch.chdir(tmp_path)

    def outcomes(words):
        common = "--agent astar --maps line.cave --no-sandbox --json"
        done = command("tournament", *f"{words} {common}".split())
        return {row["agent"]: row["outcome"] for row in json.loads(done.stdout)["matches"]}

    in_groups = outcomes("--agent class.zip --roster r.csv --out a")
    assert in_groups == {"Red": "won", "Blue": "forfeit", "astar": "won"}
    assert set(outcomes("--agent clones --roster github.csv --out b")) == {"1004", "astar"}
    write(tmp_path, {"c/submissions/Red/mine.py": GOOD})
    with pytest.raises(CavernaError, match="would replace"):
        outcomes("--agent class.zip --out c")
