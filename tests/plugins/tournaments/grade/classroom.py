"""A small assignment, a class for it, and the command that marks it."""

import json

import pytest

from caverna import CavernaError
from tests.submissions.downloads import BROKEN, GOOD, NOTEBOOK, SLOW, moodle, zipped
from tests.tournament.contest import command

ASSIGNMENT = """\
version = 1
max_turns = 12

[[task]]
name = "Find the exit"
points = 6
maps = ["easy"]

[[task]]
name = "Take a short way"
points = 4
maps = ["secret"]
hidden = true
reference = "astar"
turns_within = 1.1
"""
COURSE = {
    "a.toml": ASSIGNMENT,
    "easy/one.cave": "#S X#\n",
    "easy/two.cave": "#S  X#\n",
    "secret/zanzibar.cave": "##########\n#S A A AX#\n##########\n",
}


def grade(*words):
    """Text is split at spaces, except in a list."""
    words = [word for each in words for word in (each.split() if isinstance(each, str) else each)]
    return command("grade", *words, "--no-sandbox")


def marks(*words):
    return {mark["student"]: mark for mark in json.loads(grade(*words, "--json").stdout)["marks"]}


def points(*words):
    return {name: mark["points"] for name, mark in marks(*words).items()}


def refusal(*words):
    with pytest.raises(CavernaError) as caught:
        grade(*words)
    return str(caught.value)


def generated_class(size):
    """A Moodle download, its roster, and each student's right points on `ASSIGNMENT`."""
    kinds = [
        ({"agent.py": GOOD}, 10),
        ({"hw.zip": zipped({"hw/agent.py": GOOD, "__MACOSX/hw/._agent.py": "\0"})}, 10),
        ({"bot.py": SLOW}, 6),
        ({"agent.py": BROKEN}, 0),
        ({"agent.py": "def act(:"}, 0),
        ({"work.ipynb": NOTEBOOK}, 0),
        ({"": ""}, 0),
        ({}, 0),
    ]
    download, points = {}, {}
    for number in range(size):
        files, points[f"Student {number:03}x"] = kinds[number % len(kinds)]
        download |= {moodle(f"Student {number:03}x", number, name): files[name] for name in files}
    return zipped(download), "\n".join(["Name", *points]), points
