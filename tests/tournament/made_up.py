"""Writes results that nobody played, for tests of what reads them."""

from dataclasses import fields
from itertools import permutations
from types import SimpleNamespace

from caverna.isolation.limits import Limits
from caverna.tournament.store.metadata import Facts, Rules
from caverna.tournament.store.rows import MatchRow, PlayedMatch
from caverna.tournament.store.writer import open_store

_OTHER_SIDE = {"won": "lost", "drawn": "drawn", "turn-limit": "turn-limit"}


def write_results(folder, rows, *, agents=None, maps=None, pairs=None, opponents=(), **rules):
    """Each row is a dict: `agent`, `map`, `outcome`, and any other field of a `MatchRow`.

    With an `opponent` it is seat 0's, and `other` may hold fields for seat 1. The line-up is that
    of the rows, all against all, unless `agents`, `maps` or `pairs` say more. There are no replays.
    """
    rows = list(rows)
    named = (row.get(side) for row in rows for side in ("agent", "opponent"))
    agents = agents or list(dict.fromkeys(filter(None, named)))
    maps = maps or list(dict.fromkeys(row["map"] for row in rows))
    paired = any("opponent" in row for row in rows)
    if pairs:
        seatings = [seating for pair in pairs for seating in permutations(pair)]
    else:
        seatings = permutations(agents, 2) if paired else [(agent, "") for agent in agents]
    usual = {"game": "cave", "rules_version": 1, "settings": {}, "seed": 1, "fog": False}
    usual |= {"max_turns": None, "limits": Limits(), "players": 1 + paired}
    repeats = 1 + max(row.get("repeat", 0) for row in rows)
    facts = Facts(rules=Rules(**usual | rules), repeats=repeats)
    with open_store(folder) as store:
        entrants = [_entrant(name, name in opponents) for name in agents]
        store.enrol(facts, entrants, [_entry(name, setup="{}") for name in maps], seatings)
        store.begin()
        store.add([_match(dict(row, id=f"m{n}")) for n, row in enumerate(rows)])
    return folder


def _entry(name, **more):
    return SimpleNamespace(key=name, name=name, source=name, **more)


def _entrant(name, is_opponent):
    return _entry(name, spec=_entry(name, digest=""), is_opponent=is_opponent)


def _match(row):
    seats = list(_seats(row))
    logs = [seat.pop("log", "") for seat in seats]
    return PlayedMatch(list(map(_record, seats)), logs, "")


def _seats(row):
    other = row.pop("other", {})
    yield row
    if "opponent" in row:
        shared = {name: row[name] for name in ("id", "map", "repeat", "turns") if name in row}
        sides = {"agent": row["opponent"], "opponent": row["agent"], "player": 1}
        yield shared | sides | {"outcome": _OTHER_SIDE.get(row["outcome"], "won")} | other


def _record(row):
    blank = {field.name: "" if field.type is str else 0 for field in fields(MatchRow)}
    fault = "exception" if row["outcome"] == "forfeit" else None
    return MatchRow(**blank | {"fault": fault, "answers": 1, "opponent": None} | row)
