"""A graph of stops and the walks between them: its distances, and what can be cut from it."""

import math
from collections.abc import Container, Mapping
from heapq import heapify, heappop, heappush

from caverna import Budget
from caverna_cave.solver.board import ARROW, FLOOR, Board

OUT = 0
"""The one stop that stands for every exit. Nothing leads back in from it."""

Walks = dict[int, dict[int, int]]
"""Steps from each stop to its neighbours. `walks[OUT]` lists those that lead to an exit."""


def link(walks: Walks, one: int, other: int, steps: int) -> None:
    """Add a walk, unless a shorter one is known."""
    steps = min(steps, walks.setdefault(one, {}).get(other, steps))
    walks[one][other] = walks.setdefault(other, {})[one] = steps


def without(walks: Walks, stops: Container[int]) -> Walks:
    return {
        stop: {other: steps for other, steps in others.items() if other not in stops}
        for stop, others in walks.items()
        if stop not in stops
    }


def distances(
    walks: Walks,
    sources: Mapping[int, int],
    budget: Budget,
    monsters: Container[int] = (),
    under: float = math.inf,
    most: float = math.inf,
) -> dict[int, int]:
    """Turns to each stop, nearest first, with a shot for each of `monsters` passed on the way.

    Each source has the turns that it starts with.
    """
    found: dict[int, int] = {}
    queue = [(turns, stop) for stop, turns in sources.items()]
    heapify(queue)
    while queue and queue[0][0] < under and len(found) < most:
        turns, stop = heappop(queue)
        if stop in found:
            continue
        found[stop] = turns
        budget.spend(1 + len(walks[stop]) // 4)
        if stop != OUT or OUT in sources:
            turns += stop in monsters
            for other, steps in walks[stop].items():
                if other not in found:
                    heappush(queue, (turns + steps, other))
    return found


def straighten(walks: Walks, board: Board, budget: Budget) -> None:
    """Drop dead ends that hold no arrow, and forks at which the ways no longer part."""
    doubtful = list(walks)
    while doubtful:
        budget.spend()
        cell = doubtful.pop()
        if cell not in walks or cell in (OUT, board.start) or board.marks[cell] == ARROW:
            continue
        if len(walks[cell]) <= (2 if board.marks[cell] == FLOOR else 1):
            ends = walks.pop(cell)
            for end in ends:
                del walks[end][cell]
            if len(ends) == 2:
                one, other = ends
                link(walks, one, other, sum(ends.values()))
            doubtful += ends
