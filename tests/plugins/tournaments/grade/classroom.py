"""Small assignments and hand-ins, and downloads as the platforms name them."""

import io
import zipfile
from pathlib import Path

GOOD = "def act(o):\n    return 'right'\n"
SLOW = "def act(o):\n    return 'right' if o.turn > 2 else 'left'\n"
RESIGNS = "def act(o):\n    return 'resign'\n"
BROKEN = "def act(o):\n    raise ValueError('my own slip')\n"
NOTEBOOK = '{"cells": []}'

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


def write(folder, files):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            path.mkdir()
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def moodle(name, number, file=""):
    return f"{name}_{number}_assignsubmission_file/{file}"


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
