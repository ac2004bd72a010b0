"""From a download to one folder for each submission. No agent runs here."""

import os
import stat
import zipfile
from types import SimpleNamespace

import pytest

from caverna import CavernaError, Roster, find_submissions, name_students
from caverna.submissions import unpacking
from caverna.submissions.entrants import find_agents
from tests.submissions.downloads import BROKEN, GOOD, NOTEBOOK, moodle, write, zipped

UUID = "3f2a9c1e-77aa-4b1c-9d3e-0a1b2c3d4e50"


@pytest.fixture
def find(tmp_path, registry):
    def find(files=None, *, as_zip=True, roster=None, source=None, **options):
        if source is None:
            write(tmp_path / "in", {"class.zip": zipped(files)} if as_zip else files)
            source = tmp_path / "in" / ("class.zip" if as_zip else "")
        if roster:
            write(tmp_path, {"r.csv": roster})
            roster = Roster.read(tmp_path / "r.csv")
        out = tmp_path / "out"
        found = find_submissions(str(source), out, registry=registry, roster=roster, **options)
        return {each.name: work_of(each) for each in name_students(found, roster)}

    def work_of(student):
        agent = student.submission.agent(student.name, registry)
        facts = {"agent": None if agent.problem else agent, "problem": agent.problem}
        return SimpleNamespace(**vars(student.submission) | facts)

    return find


def files_of(student):
    paths = student.agent.path.rglob("*")
    return {path.relative_to(student.agent.path).as_posix() for path in paths if path.is_file()}


@pytest.mark.parametrize("as_zip", [True, False])
def test_moodle_in_each_of_its_layouts(find, as_zip):
    students = find(
        {
            moodle("学生 一", 1, "agent.py"): GOOD,
            "学生 一_1_assignsubmission_onlinetext/onlinetext.html": "<p>Done",
            "Student Two_2_assignsubmission_file_/code.zip": zipped({"a/b.zip": nested(0)}),
            "Student Three_3_assignsubmission_file_my_bot.py": GOOD,
            "Student Three_3_assignsubmission_file_model.zip": zipped({"weights": "1"}),
            moodle("Twin", 4, "agent.py"): GOOD,
            moodle("Twin", 5, "agent.py"): GOOD,
            "__MACOSX/._anything": "\0",
        },
        as_zip=as_zip,
    )
    assert {name: files_of(student) for name, student in students.items()} == {
        "学生 一": {"agent.py", "onlinetext.html"},
        "Student Two": {"a/agent.py"},
        "Student Three": {"my_bot.py", "model.zip"},
        "Twin (4)": {"agent.py"},
        "Twin (5)": {"agent.py"},
    }


@pytest.mark.parametrize("as_zip", [True, False])
def test_a_download_that_lies_alone_in_a_folder_or_a_zip_is_still_a_class(find, as_zip):
    download = zipped({moodle("One", 1, "agent.py"): GOOD, moodle("Two", 2, "agent.py"): GOOD})
    assert set(find({"download.zip": download}, as_zip=as_zip)) == {"One", "Two"}
    # Beside another hand-in it is one student's, whatever it holds.
    students = find({"download.zip": download, "ann.py": GOOD}, as_zip=as_zip)
    assert set(students) == {"download", "ann"}


def test_canvas_with_resubmissions(find):
    students = find(
        {
            "onestudent_LATE_11_905_agent-1.py": GOOD,
            "onestudent_LATE_11_906_helper-1.py": "",
            "onestudent_11_901_agent.py": BROKEN,
            "twostudent_12_999_agent.py": GOOD,
            "twostudent_12_902_agent.py": BROKEN,
            "threestudent_13_text.html": "<p>Sorry",
            "anon_x7Qp2_903_agent.py": GOOD,
            "LATE_anon_b7Qp2_904_agent.py": GOOD,
        }
    )
    one = students["onestudent"]
    assert (files_of(one), one.late, one.id) == ({"agent.py", "helper.py"}, True, "11")
    assert one.notes == ["Of 2 versions, agent-1.py was marked."]
    assert one.agent.main.read_text() == students["twostudent"].agent.main.read_text() == GOOD
    assert "no Python" in students["threestudent"].problem
    assert (students["anon (x7Qp2)"].late, students["anon (b7Qp2)"].late) == (False, True)


def link():
    entry = zipfile.ZipInfo("agent.py")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


def nested(depth):
    return zipped({f"{depth}.zip": nested(depth - 1)} if depth else {"agent.py": GOOD})


SPOILT = {
    "climbs": ({"../../escaped.py": GOOD}, "points outside"),
    "backslashes": ({"..\\..\\escaped.py": GOOD}, "points outside"),
    "absolute": ({"/escaped.py": GOOD}, "points outside"),
    "drive": ({"C:/escaped.py": GOOD}, "points outside"),
    "link": ({link(): "../other"}, "is a link"),
    "large": ({"agent.py": GOOD, "zeros": bytes(1_000_001)}, "too large"),
    "many": ({f"{n}.py": "" for n in range(2001)}, "too many files"),
    "zips": ({"a.zip": nested(2)}, "more than 3 deep"),
    "folders": ({"a/" * 21 + "agent.py": GOOD}, "more than 20 deep"),
    "no zip": ({"a.zip": "text"}, "damaged, or is not a zip"),
    "twice": (
        {"a.zip": nested(0), "b.zip": zipped({"agent.py": BROKEN})},
        "two different versions",
    ),
    "long name": ({"a" * 300 + ".py": GOOD}, "empty" if os.name == "nt" else "cannot be unpacked"),
    "file and folder": ({"a": "", "a/agent.py": GOOD}, "cannot be unpacked"),
    "notebook": ({"work.ipynb": NOTEBOOK}, "is a notebook"),
    "empty": ({}, "it is empty"),
}


def test_a_spoilt_archive_costs_only_its_own_student(find, tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_MEGABYTES", 1)
    download = {moodle(name, 1, "hw.zip"): zipped(files) for name, (files, _) in SPOILT.items()}
    download[moodle("direct", 2, "../../escaped.py")] = download["../escaped.py"] = GOOD
    students = find(download | {moodle("sound", 3, "hw.zip"): nested(2)})
    assert files_of(students.pop("sound")) == {"agent.py"}
    assert "points outside" in students.pop("direct").problem
    assert students.keys() == SPOILT.keys()
    for name, (_, reason) in SPOILT.items():
        assert students[name].agent is None
        assert reason in students[name].problem
    assert not list(tmp_path.parent.rglob("escaped.py"))


def test_a_damaged_member_of_the_class_zip_costs_only_its_student(tmp_path, find):
    path = tmp_path / "class.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("one.py", BROKEN)
        archive.writestr("two.py", GOOD)
    path.write_bytes(path.read_bytes().replace(b"slip", b"slap"))
    one, two = find(source=path).values()
    assert "cannot be read: Bad CRC" in one.problem
    assert two.agent


def all_files(students):
    return {name: each.agent and files_of(each) for name, each in students.items()}


@pytest.mark.parametrize("as_zip", [True, False])
def test_a_plain_class_keeps_everyone_and_a_lone_file_gets_only_its_own(find, as_zip):
    files = {
        "one.py": "from kit import act\nimport one_notes\nopen('one_weights.npz')",
        "one_notes.py": "",
        "one_weights.npz": "1",
        "kit.py": "",
        "two/agent.py": GOOD,
        "two/.venv/lib/big.py": "",
        "three.ipynb": NOTEBOOK,
        "four/": "",
        "five.zip": zipped({"agent.py": GOOD}),
        "six.tar.gz": "?",
        "agent.py": GOOD,
        "main.py": GOOD,
        "nosy.py": GOOD + "import two, four\n'one_weights', 'five.zip', 'three.ipynb'",
        "seven_2024_01_final.py": GOOD,
        "README.md": "",
    }
    students = find(files, as_zip=as_zip)
    assert all_files(students) == {
        "one": {"one.py", "one_notes.py", "one_weights.npz", "kit.py"},
        "two": {"agent.py"},
        "three": None,
        "four": None,
        "five": {"agent.py"},
        "six": None,
        **{name: {f"{name}.py"} for name in ("agent", "main", "nosy", "seven_2024_01_final")},
    }
    assert "Hand in a zip" in students["six"].problem


@pytest.mark.parametrize("as_zip", [True, False])
def test_one_students_agent_py_does_not_swallow_the_class(find, as_zip):
    files = {"agent.py": GOOD, "two.zip": nested(0)}
    assert all_files(find(files, as_zip=as_zip)) == {"agent": {"agent.py"}, "two": {"agent.py"}}


def test_nobody_on_the_roster_is_taken_for_a_helper(find):
    files = {"agent.py": f"import two\n{GOOD}", "two.py": "answer = 42"}
    students = find(files, roster="Name\nTwo")
    assert all_files(students) == {"agent": {"agent.py"}, "Two": {"two.py"}}


@pytest.mark.parametrize("as_zip", [True, False])
def test_all_of_it_is_one_students_if_that_student_is_named(find, as_zip):
    files = {"bot.py": GOOD, "train.py": "", "w.npz": "1", "report.pdf": "1", "data/a.txt": "1"}
    (student,) = find(files, as_zip=as_zip, student="Ann").values()
    assert (student.agent.main.name, files_of(student)) == ("bot.py", set(files))


@pytest.mark.parametrize("source", ["mine", "mine/bot.py"])
def test_one_agent_brings_its_data_and_none_of_the_teachers_files(find, tmp_path, source):
    own = {"bot.py": f"import kit\n{GOOD}", "kit.py": "", "bot/w": "1"}
    write(tmp_path / "mine", own | {"bot.csv": "Name", "bot/secret.cave": "#SX#"})
    private = [tmp_path / "mine" / name for name in ("bot.csv", "bot/secret.cave")]
    students = find(source=tmp_path / source, private=private)
    assert all_files(students) == {"bot": set(own)}


def test_a_report_beside_one_agent_is_no_classmate_but_in_a_class_it_may_be(find, capsys):
    assert list(find({"bot.py": GOOD, "report.pdf": "1"})) == ["bot"]
    assert "report.pdf" in capsys.readouterr().err
    assert list(find({"ann.py": GOOD, "bo.py": GOOD, "cy.pdf": "1"})) == ["ann", "bo", "cy"]


@pytest.mark.unix
def test_one_students_link_fetches_nothing(find, tmp_path):
    write(tmp_path, {"solution.py": GOOD, "in/notes.txt": ""})
    (tmp_path / "in/agent.py").symlink_to(tmp_path / "solution.py")
    assert "is a link" in find(source=tmp_path / "in", student="Ann")["Ann"].problem


def test_one_students_damaged_zip_is_their_problem_and_no_error(find, tmp_path):
    write(tmp_path, {"work.zip": "text"})
    assert "damaged" in find(source=tmp_path / "work.zip", student="Ann")["Ann"].problem


@pytest.mark.parametrize(
    ("uploaded", "known_as"),
    [
        ("helper-1.py", {"helper.py"}),
        (f"helper-{UUID}.py", {"helper.py"}),
        ("helper-1-2.py", {"helper.py"}),
        (f"helper (1)-3-{UUID}.py", {"helper.py"}),
        ("task-1-2.py", {"task-1.py"}),
        ("net-1.weights.h5", {"net-1.weights.h5", "net.weights.h5"}),
        ("net.weights-1.h5", {"net.weights-1.h5", "net.weights.h5"}),
        ("level-1-1.json", {"level-1-1.json", "level-1.json", "level.json"}),
        ("weights-2", {"weights-2", "weights"}),
    ],
)
def test_a_file_uploaded_to_canvas_again_has_its_first_name(find, uploaded, known_as):
    files = {"leeann_71_900_agent.py": GOOD, f"leeann_71_901_{uploaded}": "1"}
    assert files_of(find(files, expected=["task-1.py"])["leeann"]) == {"agent.py", *known_as}


@pytest.mark.parametrize(
    "names",
    [
        [
            f"HW 1_{user}_attempt_2024-01-05-10-30-00{end}"
            for user in "ab"
            for end in (".txt", "_x.py")
        ],
        ["123-456 - Ann Lee - Jan 5, 2024 1030 AM - x.py", "124-456 - Bo - Jan 5, 2024 9 AM/x.py"],
        ["ann_agent.py", "ann_train.py", "bo_agent.py", "bo_train.py"],
    ],
)
def test_a_download_of_an_unknown_layout_is_refused(find, names):
    with pytest.raises(CavernaError, match=r"layout Caverna does not know.*in a folder named"):
        find(dict.fromkeys(names, GOOD))


def test_names_that_windows_cannot_store_cost_no_points(find):
    files = {"agent.py": GOOD, "Agent.py": BROKEN, "aux.py": "", "what?.txt": "", "end./a": ""}
    [student] = find({moodle("Con", 1, name): text for name, text in files.items()}).values()
    assert student.agent.main.read_text() == GOOD
    if os.name == "nt":
        assert files_of(student) == {"agent.py", "aux_.py", "what_.txt", "end_/a"}
        assert len(student.notes) == 4


def test_names_and_files_that_could_get_lost(find):
    students = find(
        {
            moodle(". Mononym", 1, "agent.py"): GOOD,
            moodle("Only Litter", 2, ".DS_Store"): "",
            moodle("Jose\u0301", 3, "hw.zip"): zipped({"agent.py": GOOD, "donne\u0301es": "1"}),
            "team_1_71_9004_agent-1.py": GOOD,
            "team_1_71_9005_weights-1.npz": "1",
            "team_2_72_9006_2_agent.py": GOOD,
        }
    )
    assert all_files(students) == {
        ". Mononym": {"agent.py"},
        "Only Litter": None,
        "Jos\u00e9": {"agent.py", "donn\u00e9es"},
        "team_1": {"agent.py", "weights.npz", "weights-1.npz"},
        "team_2": {"2_agent.py"},
    }


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ({"agent.py": GOOD, "helper.py": ""}, ["class"]),
        ({"mine/agent.py": GOOD, "mine/data/w": ""}, ["mine"]),
        ({"all/one.py": GOOD, "all/two/agent.py": GOOD}, ["one", "two"]),
        ({moodle("Only", 1, "x.py"): GOOD, moodle("Only", 1, "y.txt"): ""}, ["Only"]),
    ],
)
def test_a_zip_may_be_one_agent_or_a_folder_of_them(find, files, names):
    assert list(find(files)) == names


def test_a_download_that_is_no_zip_is_refused(tmp_path, find):
    write(tmp_path, {"class.zip": "<html>Log in"})
    with pytest.raises(CavernaError, match=r"class\.zip: cannot be read: it is damaged"):
        find(source=tmp_path / "class.zip")


def test_a_tournaments_agent_stays_whole_whatever_its_data_is_called(tmp_path, registry):
    data = {"run_1_5000_w.pt": "1", "run_2_5000_w.pt": "1", "old.zip": nested(0)}
    write(tmp_path / "bot", {"agent.py": GOOD} | data)
    [agent] = find_agents([str(tmp_path / "bot")], registry, print, unpack_to=tmp_path / "o/u")
    assert agent.path == tmp_path / "bot"
