"""Plans from one search on the cells themselves, which needs no map of the cave.

The search enters a cell again only with more arrows than it has had there before. That keeps its
time nearly linear, and loses some plans, so its failure proves nothing.
"""

import math
from heapq import heappop, heappush
from itertools import count

from caverna import Budget
from caverna_cave.solver.board import ARROW, EXIT, FLOOR, WALL, Board
from caverna_cave.solver.walker import Walker

_DEAREST_STEP = 2  # turns: a shot, and the step
_HIGH_PRICE = 100  # turns for an arrow, so that none is spent on a short cut
_Path = tuple[int, "_Path"] | None
"""The last step, and the path before it."""


def hurry(board: Board, budget: Budget, *, most: float = math.inf) -> list[str] | None:
    """A quick way out, by weighted A*, that counts on at most `most` arrows at a time."""
    walker = Walker(board, budget)
    walker.follow(_search(walker, budget, most, pull=_DEAREST_STEP))
    return walker.actions or None


def dig(board: Board, budget: Budget, *, enough: int) -> list[str] | None:
    """Win one more arrow by the nearest way that pays, again and again. With `enough`, leave."""
    walker = Walker(board, budget)
    while steps := _search(walker, budget, enough, price=_HIGH_PRICE, stop_at=walker.quiver + 1):
        walker.follow(steps)
        if board.marks[walker.cell] == EXIT:
            return walker.actions
    return None


def _search(
    walker: Walker,
    budget: Budget,
    most: float,
    *,
    price: int = 0,
    pull: int = 0,
    stop_at: float = math.inf,
) -> list[int]:
    """The steps to an exit or to a quiver of `stop_at`. Arrows beyond `most` are not counted.

    An arrow in the quiver is worth `price` turns, and a step towards the exit `pull` turns.
    """
    board, marks, steps = walker.board, walker.marks, tuple(walker.board.steps)
    most, order = max(most, walker.quiver), count()
    fullest: dict[int, int] = {}
    bits: dict[int, int] = {}  # each path has an int with a bit for each cell that it has emptied
    queue: list[tuple[int, int, int, int, int, int, _Path]] = []
    queue.append((0, -walker.quiver, 0, 0, walker.cell, 0, None))
    while queue:
        _, minus_quiver, _, turns, cell, emptied, path = heappop(queue)
        if (quiver := -minus_quiver) <= fullest.get(cell, -1):
            continue
        fullest[cell] = quiver
        budget.spend(3 + (len(bits) >> 15))
        if marks[cell] == EXIT or quiver >= stop_at:
            return _steps_of(path)
        for step in steps:
            if (mark := marks[ahead := cell + step]) == WALL:
                continue
            left, then, cleared = quiver, turns + 1, emptied
            if mark not in (FLOOR, EXIT) and not emptied >> bits.setdefault(ahead, len(bits)) & 1:
                left, then = (
                    (quiver + (quiver < most), then) if mark == ARROW else (left - 1, then + 1)
                )
                cleared |= 1 << bits[ahead]
            if left > fullest.get(ahead, -1):
                way_out = pull and pull * board.manhattan(ahead, board.nearest_exit)
                rank = then - price * left + way_out
                heappush(queue, (rank, -left, next(order), then, ahead, cleared, (step, path)))
    return []


def _steps_of(path: _Path) -> list[int]:
    steps = []
    while path:
        step, path = path
        steps.append(step)
    return steps[::-1]
