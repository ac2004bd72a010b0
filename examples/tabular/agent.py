"""Plays by the table that train.py saved beside this file."""

import json
from functools import cache
from pathlib import Path

from caverna_cave import Cave
from caverna_gym import Encoder

TABLE = Path(__file__).with_name("table.json")
ENCODER = Encoder(Cave)


def situation(arrays):
    """The table's key for an observation: the window, and the counts of arrows and monsters."""
    return f"{arrays['grid'].tobytes().hex()} {arrays['facts'].tolist()}"


@cache
def table():
    return json.loads(TABLE.read_text())


def act(observation):
    known = table().get(situation(ENCODER.encode(observation.view)))
    return known or observation.rng.choice(observation.actions)
