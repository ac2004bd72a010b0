"""Results that live in memory, so that hundreds of tournaments can be ranked in a second."""

from collections import defaultdict
from dataclasses import fields
from itertools import combinations
from math import exp
from types import SimpleNamespace

from caverna.report.statistics.standings import standings
from caverna.tournament.store.rows import MatchRow

_BLANK = {field.name: 0 for field in fields(MatchRow)} | {"fault": None, "opponent": None}
_OTHER_SIDE = {"won": "lost", "lost": "won", "drawn": "drawn"}


class Simulated:
    """What `standings` reads of a finished tournament. A row is a dict of `MatchRow`'s fields."""

    def __init__(self, rows):
        self._rows = defaultdict(list)
        for row in rows:
            self._rows[row["agent"]].append(SimpleNamespace(**_BLANK | row))
        rows = [row for own in self._rows.values() for row in own]
        self.players = 2 if rows[0].opponent else 1
        self.agents = [SimpleNamespace(name=name) for name in self._rows]
        self.maps = [SimpleNamespace(name=name) for name in {row.map for row in rows}]
        self.repeats = 1 + max(row.repeat for row in rows)
        self._rounds = {(row.map, row.repeat) for row in rows}

    def complete_rounds(self):
        return self._rounds

    def matches_of(self, agent):
        return self._rows[agent.name]

    def scheduled_for(self, agent):
        return len(self._rows[agent.name])


def ranked(rows):
    """Each agent's line by its name, best first."""
    return {line.agent: line for line in standings(Simulated(rows)).lines}


def solo(**agents):
    """Each agent has a list with an (outcome, score) for each map."""
    return [
        {"agent": agent, "map": str(number), "outcome": outcome, "score": score}
        for agent, matches in agents.items()
        for number, (outcome, score) in enumerate(matches)
    ]


def both_sides(agent, opponent, outcome, map="0"):
    return [
        {"agent": agent, "opponent": opponent, "map": map, "outcome": outcome},
        {"agent": opponent, "opponent": agent, "map": map, "outcome": _OTHER_SIDE[outcome]},
    ]


def league(rng, strengths, maps, *, draws=0.0, repeats=2, alike=False, moods=0.0):
    """All against all, where a strength in logits gives the expected share of the points.

    With `alike`, a pair's matches on a map all end the same. `moods` is the deviation of an
    agent's strength from map to map.
    """
    rows = []
    for map in range(maps):
        here = {name: rng.gauss(strength, moods) for name, strength in strengths.items()}
        for a, b in combinations(strengths, 2):
            share = 1 / (1 + exp(here[b] - here[a]))
            drawn = draws * 2 * min(share, 1 - share)
            weights = share - drawn / 2, drawn, 1 - share - drawn / 2
            outcomes = rng.choices(["won", "drawn", "lost"], weights, k=repeats)
            for outcome in outcomes[:1] * repeats if alike else outcomes:
                rows += both_sides(a, b, outcome, str(map))
    return rows
