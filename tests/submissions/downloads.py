"""Small agents, and downloads and rosters as the platforms write them."""

import io
import zipfile
from pathlib import Path

GOOD = "def act(o):\n    return 'right'\n"
SLOW = "def act(o):\n    return 'right' if o.turn > 2 else 'left'\n"
RESIGNS = "def act(o):\n    return 'resign'\n"
BROKEN = "def act(o):\n    raise ValueError('my own slip')\n"
NOTEBOOK = '{"cells": []}'

WORKSHEET = """\
\ufeffIdentifier,"Full name","Email address",Status,Group,Grade,"Maximum Grade",\
"Grade can be changed","Last modified (grade)","Feedback comments"
"Participant 71","Ann Lee",ann@example.org,Submitted,Red,,10.00,Yes,-,"Good,
mostly"
"Participant 72","Bo Ray",bo@example.org,Submitted,Red,,10.00,Yes,-,
"Participant 5","Cy Kim",cy@example.org,"No submission",Blue,,10.00,Yes,-,
"""
GRADEBOOK = """\
Student,ID,SIS User ID,SIS Login ID,Section,Week 10 (4),Week 1 (5),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,2.00,10.00,(read only)
"Lee, Katherine",71,007,kl,A,1.50,,75.00
"Ray, Bo",72,008,br,A,2.00,1.00,100.00
"Kim, Cy",73,009,ck,B,,,
"Fox, Dee",74,010,df,B,,EX,
"Student, Test",99,,0f3a,A,,,
"""
CLASSROOM = """\
"identifier","github_username","github_id","name"
"Ann Lee","Ann-Lee","11","xX annie Xx"
"1004","lee","12",""
"Cy Kim","","",""
"""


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
