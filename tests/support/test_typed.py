from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from caverna import Document, InputError


class Tier(Struct, forbid_unknown_fields=True):
    share: Annotated[float, Meta(ge=0, le=1)]


class Task(Struct, forbid_unknown_fields=True):
    points: int
    maps: Annotated[list[str], Meta(min_length=1)] | str = ""
    tiers: list[Tier] | None = None
    settings: dict[str, int] = {}
    mode: Literal["near", "full"] = "near"


class Sheet(Struct, forbid_unknown_fields=True):
    title: str
    task: list[Task]


SHEET = """\
# A comment
title = "Week 1"

[[task]]
points = 4
maps = [
    "one",
    "two",
]

[[task]]
points = 6
settings = { lives = 1 }
mode = "full"
[[task.tiers]]
share = 0.5
"""


def test_a_file_becomes_its_record(save):
    sheet = Document.from_toml(save(SHEET)).read(Sheet)
    assert sheet.task[1] == Task(6, "", [Tier(0.5)], {"lives": 1}, "full")


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('title = "Week 1"', "", 1, "'title' is missing."),
        ("points = 6", "", 11, "'points' is missing."),
        ("points = 6", "piont = 6", 12, "unknown key 'piont'. Did you mean 'points'?"),
        ("points = 4", 'points = "4"', 5, "'points' must be a whole number, with no quotes."),
        ('"two"', "2", 6, "each entry of 'maps' must be text in quotes."),
        ('"one",\n    "two",', "", 6, "'maps' must not be empty."),
        ("0.5", "50", 16, "'share' is 50, but must be at most 1."),
        ("0.5", "nan", 16, "'share' must be a number."),
        ("0.5", "0.5\nq = 1", 17, "unknown key 'q'. The keys are: share."),
        ('"full"', '"far"', 14, "'mode' cannot be 'far'."),
        ("lives = 1", "lives = true", 13, "each entry of 'settings' must be a whole number."),
        ('"Week 1"', "“Week 1”", 2, 'this is not TOML: Invalid value. Use straight quotes: "'),
    ],
)
def test_a_misfit_is_named_with_its_line(save, old, new, line, cause):
    with pytest.raises(InputError) as caught:
        Document.from_toml(save(SHEET.replace(old, new))).read(Sheet)
    assert (caught.value.line, caught.value.cause) == (line, cause)


def test_damaged_json_is_named_with_its_place():
    with pytest.raises(InputError, match=r"a.json:2:6: this is not JSON"):
        Document.from_json('{\n"a": ]', "a.json")
