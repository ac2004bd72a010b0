"""Every result of a turn, found by playing it once for each set of choices that the ghosts have."""

from collections.abc import Iterator
from math import prod

from caverna import Event, Step
from caverna_pacman.behaviours import Behaviour, Junction
from caverna_pacman.board import columns
from caverna_pacman.rules import Rules
from caverna_pacman.state import PacManState
from caverna_pacman.turn import CHERRY_TURNS, Turn


class _Branch(Turn):
    """A turn in which the ghosts take the given ways, and after those their first."""

    def __init__(self, rules: Rules, state: PacManState, ways: tuple[str, ...]) -> None:
        super().__init__(rules, state, None)  # type: ignore[arg-type]  # it never draws
        self.ways = list(ways)
        self.offered: list[dict[str, float]] = []
        self.free_rows: list[int] = []

    def _choose(self, behaviour: Behaviour, junction: Junction) -> str:
        self.offered.append({way: p for way, p in behaviour.chances(junction).items() if p > 0})
        if len(self.ways) < len(self.offered):
            self.ways.append(next(iter(self.offered[-1])))
        return self.ways[len(self.offered) - 1]

    def _offer_cherry(self) -> None:
        self.free_rows = self._free_rows()


def chances(rules: Rules, state: PacManState, action: str) -> list[tuple[float, Step[PacManState]]]:
    merged: dict[tuple[PacManState, tuple[Event, ...]], float] = {}
    untried: list[tuple[str, ...]] = [()]
    for given in untried:
        turn = _Branch(rules, state, given)
        step = turn.play(action)
        for n in range(len(given), len(turn.ways)):
            untried += [(*turn.ways[:n], way) for way in turn.offered[n] if way != turn.ways[n]]
        likelihood = prod(map(dict.__getitem__, turn.offered, turn.ways), start=1.0)
        for share, after in _cherries(step.state, turn.free_rows, rules.cherry_odds):
            merged[after, step.events] = merged.get((after, step.events), 0) + likelihood * share
    return [(p, Step(state=after, events=events)) for (after, events), p in merged.items() if p]


def _cherries(
    state: PacManState, free_rows: list[int], odds: float
) -> Iterator[tuple[float, PacManState]]:
    cells = [(x, y) for y, row in enumerate(free_rows) for x in columns(row)]
    yield 1 - 1 / odds if cells else 1, state
    for cell in cells:
        yield 1 / odds / len(cells), state._replace(cherry=cell, cherry_turns=CHERRY_TURNS)
