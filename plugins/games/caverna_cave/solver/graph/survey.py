"""Measures the cave: finds the cells worth stopping at, and the walks between neighbouring ones."""

from collections.abc import Iterator, Set
from itertools import compress

from caverna import Budget
from caverna_cave.solver.board import ARROW, EXIT, FLOOR, MONSTER, Board
from caverna_cave.solver.graph.walks import OUT, Walks, link

_IS_GROUND = bytes(mark in (FLOOR, ARROW, EXIT) for mark in range(256))


def survey(board: Board, monsters: Set[int], budget: Budget) -> Walks:
    """Walks between the start, arrows, forks, exits and `monsters`. Other monsters are walls."""
    ground, stops = bytearray(board.marks.translate(_IS_GROUND)), {board.start}
    for cell in monsters:
        ground[cell] = True
    for cell in compress(range(len(ground)), ground):
        budget.spend(cell % 2)  # half a unit each
        if board.marks[cell] != FLOOR or _is_fork(cell, ground, board):
            stops.add(cell)
    walks: Walks = {OUT: {}, board.start: {}}
    found = [board.start]
    for cell in found:  # it grows as it is read
        for other, steps in _walks_from(cell, ground, stops, board, budget):
            stop = OUT if board.marks[other] == EXIT else other
            if stop not in walks:
                found.append(stop)
            link(walks, cell, stop, steps)
    return walks


def _is_fork(cell: int, ground: bytearray, board: Board) -> bool:
    """Whether ways part at `cell` and one is a corridor. Such stops keep the graph sparse."""
    marks, stride = board.marks, board.stride
    ways = [step for step in (1, -1, stride, -stride) if ground[cell + step]]
    if len(ways) < 3:
        return False
    for step in ways:
        side = stride + 1 - abs(step)
        left, right = cell - side, cell + side
        if marks[left] == marks[right] == MONSTER == marks[left + step] == marks[right + step]:
            return True  # or each monster along this corridor would have a walk to every other
        if not (ground[left] & ground[left + step] or ground[right] & ground[right + step]):
            return True
    return False


def _walks_from(
    source: int, ground: bytearray, stops: Set[int], board: Board, budget: Budget
) -> Iterator[tuple[int, int]]:
    """(stop, steps) for the stops near `source`, but for those as quickly reached by another.

    The search is breadth first. A cell is dark if a shortest walk to it passes another stop.
    """
    steps = tuple(board.steps)
    lit, lit_before, dark, unlit = {source}, set[int](), set[int](), set[int]()
    distance = 0
    while lit:
        budget.spend(3 + len(lit) // 2)
        distance += 1
        layer = {cell + step for cell in lit for step in steps if ground[cell + step]}
        layer = layer - lit_before - unlit
        dark = {cell + step for cell in dark for step in steps} & layer
        lit_before, lit = lit, layer - dark
        for stop in layer & stops:
            if stop in lit:
                yield stop, distance
                lit.remove(stop)
            if board.marks[stop] in (MONSTER, EXIT):
                dark.discard(stop)
            else:
                dark.add(stop)
        unlit |= layer - lit
