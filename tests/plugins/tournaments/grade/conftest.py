import pytest

from tests.plugins.tournaments.grade.classroom import COURSE
from tests.submissions.downloads import write

ONE_MATCH = """\
version = 1
title = "Week 1"
max_turns = 4
[[task]]
name = "Exit"
points = 10
maps = "easy/two.cave"
"""


@pytest.fixture
def here(tmp_path, monkeypatch):
    """A course folder. Its quick.toml has one match, so that a test costs little."""
    write(tmp_path, COURSE | {"quick.toml": ONE_MATCH})
    monkeypatch.chdir(tmp_path)
    return tmp_path
