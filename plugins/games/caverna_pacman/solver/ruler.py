"""Distances between stops, measured only as far as they are needed.

A map can hold 40,000 dots, which is far too many for a table of every pair.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

from caverna import Budget, Cell
from caverna_pacman.solver.walks import Exits, Ring, rings

_NEIGHBOURS = 7
_MOST_CELLS_SURVEYED = 3_000_000


class _Survey:
    """The stops within some distance of one stop."""

    def __init__(self, unseen: Iterator[Ring]) -> None:
        self.unseen = unseen
        self.radius = -1
        self.found: dict[int, int] = {}
        """Stop to distance, nearest first."""


class Ruler:
    """Stops are numbered by their place in `stops`, and can all be walked to from each other."""

    def __init__(self, exits: Exits, stops: Sequence[Cell]) -> None:
        self.budget = Budget(memory_mb=None)
        self._exits, self._stops = exits, stops
        self.number = {cell: number for number, cell in enumerate(stops)}
        self._surveys: dict[int, _Survey] = {}
        self._surveyed = 0

    def distance(self, a: int, b: int, limit: float = math.inf) -> int:
        """The distance if it is under `limit`; otherwise some number that is not."""
        survey = self._survey(a)
        if b not in survey.found and self._survey(b).radius > survey.radius:
            survey, b = self._survey(b), a
        while b not in survey.found and survey.radius + 1 < limit:
            self._widen(survey)
        return survey.found.get(b, survey.radius + 1)

    def near(self, stop: int, limit: int) -> list[tuple[int, int]]:
        """The few other stops that are nearest, and nearer than `limit`, with their distances."""
        survey, wanted = self._survey(stop), min(_NEIGHBOURS + 1, len(self._stops))
        while len(survey.found) < wanted and survey.radius + 1 < limit:
            self._widen(survey)
        return [pair for pair in islice(survey.found.items(), 1, wanted) if pair[1] < limit]

    def to_all(self, stop: int) -> dict[int, int]:
        """The distance to every stop, nearest first."""
        survey = self._survey(stop)
        while len(survey.found) < len(self._stops):
            self._widen(survey)
        return survey.found

    def _survey(self, stop: int) -> _Survey:
        if stop not in self._surveys:
            if self._surveyed > _MOST_CELLS_SURVEYED:
                self._surveys, self._surveyed = {}, 0
            self._surveys[stop] = _Survey(rings(self._exits, [self._stops[stop]]))
        return self._surveys[stop]

    def _widen(self, survey: _Survey) -> None:
        ring = next(survey.unseen)
        survey.radius += 1
        found = [self.number[cell] for cell in ring if cell in self.number]
        survey.found.update(dict.fromkeys(found, survey.radius))
        self._surveyed += len(found)
        self.budget.spend(len(ring))
