import pytest

from caverna import InputError, Limits
from caverna_grade.assignment import read_assignment
from tests.plugins.tournaments.grade.classroom import ASSIGNMENT, COURSE
from tests.submissions.downloads import write


@pytest.fixture
def read(tmp_path, registry):
    def read(content):
        write(tmp_path, COURSE | {"a.toml": content})
        return read_assignment(tmp_path / "a.toml", registry)

    return read


@pytest.mark.parametrize(
    "content",
    [
        ASSIGNMENT.replace("\n", "\r\n").encode("utf-8-sig"),
        ASSIGNMENT.replace("\n", "\r").encode("utf-16"),
        (ASSIGNMENT.replace(" = ", "\u00a0= ") + "# café").encode("cp1252"),
        ASSIGNMENT.replace('["easy"]', '"easy"'),
    ],
)
def test_reads_as_the_clean_file(read, content):
    first, second = read(content).tasks
    assert [each.name for each in first.rules["maps"]] == ["one.cave", "two.cave"]
    assert (second.table.points, second.table.hidden, second.reference.name) == (4, True, "astar")


def test_a_rule_at_the_top_holds_unless_the_task_sets_it(read):
    first, second = read(ASSIGNMENT + "max_turns = 5\nturn_seconds = 0.5").tasks
    assert (first.rules["max_turns"], first.rules["limits"]) == (12, Limits())
    assert (second.rules["max_turns"], second.rules["limits"]) == (5, Limits(turn_seconds=0.5))


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("version = 1", "", 1, "'version' is missing"),
        ("version = 1", "version = 2", 1, "newer Caverna"),
        ("max_turns = 12", "max_turns = 1.5", 2, "whole number"),
        ("points = 4", "piont = 4", 11, "Did you mean 'points'"),
        ("points = 4", "", 9, "'points' is missing"),
        ("points = 4", "points = -1", 11, "at least 0"),
        ("points = 4", "points = nan", 11, "must be a number"),
        ("points = 4", "points = true", 11, "must be a number"),
        ("points = 4", "points = 1,5", 11, "not TOML"),
        ('"Find the exit"', "“Find the exit”", 5, "straight quotes"),
        ("Take a short way", "Find the exit", 10, "name of its own"),
        ('["easy"]', "[]", 7, "must not be empty"),
        ('["easy"]', '["esay"]', 7, "esay: no such file"),
        ("hidden = true", 'hidden = "yes"', 13, "true or false"),
        ('"astar"', '"astra"', 14, "Did you mean 'astar'"),
        ('reference = "astar"', "", 9, "'reference' is missing"),
        ("hidden = true", "settings = { sigth = 'full' }", 13, "Did you mean 'sight'"),
        ("hidden = true", "tiers = [{ share = 50, points = 1 }]", 13, "at most 1"),
        ("= 1.1", "= 1.1\n[[task.tiers]]\nshare = 1\npoints = 9", 18, "at most 4"),
        ('["easy"]', '["trails"]', 4, "needs 'opponents'"),
        ("hidden = true", 'allow = ["astra"]', 13, "Did you mean 'astar'"),
        ("hidden = true", 'agent = "search"', 13, "name of a Python file"),
        ("max_turns = 12", 'game = "cav"', 2, "Did you mean 'cave'"),
        ("turns_within = 1.1", "", 9, "'turns_within' is missing"),
        ("hidden = true", "reference_turns = { a = [1] }", 13, "not both"),
        ("[[task]]", "[[tasks]]", 4, "Did you mean 'task'"),
    ],
)
def test_a_mistake_is_named_with_its_line(read, old, new, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(ASSIGNMENT.replace(old, new))
    assert (caught.value.line, caught.value.source[-6:]) == (line, "a.toml")


def test_a_hidden_task_whose_reference_was_kept_back_is_absent(read):
    assignment = read(ASSIGNMENT.replace('"astar"', '"solution.py"'))
    assert (len(assignment.tasks), list(assignment.absent)) == (1, ["Take a short way"])
