"""Measures the cave: finds the cells worth stopping at, and the walks between neighbouring ones."""

from array import array
from collections.abc import Iterable, Iterator, Set

from caverna import Budget
from caverna_cave.solver.board import ARROW, CELLS_PER_WORK, EXIT, FLOOR, MONSTER, WALL, Board
from caverna_cave.solver.graph.walks import OUT, Walks, link


def survey(board: Board, monsters: Set[int], budget: Budget) -> Walks:
    """Walks between the start, arrows, forks, exits and `monsters`. Other monsters are walls."""
    ground, cells = _ground(board, monsters, budget)
    stops = {board.start}
    for cell in cells:
        budget.spend()
        if ground[cell] and (board.marks[cell] != FLOOR or _is_fork(cell, ground, board.stride)):
            stops.add(cell)
    walks: Walks = {OUT: {}}
    for cell in stops:
        if board.marks[cell] == EXIT:
            continue
        for other, steps in _walks_from(cell, ground, stops, board, budget):
            link(walks, cell, OUT if board.marks[other] == EXIT else other, steps)
    return walks


def _ground(board: Board, monsters: Set[int], budget: Budget) -> tuple[bytearray, Iterable[int]]:
    """Flags for the cells in reach, less corridors that lead to nothing; and the possible stops."""
    marks, steps = board.marks, tuple(board.steps)
    ground = bytearray(len(marks))
    ground[board.start] = True
    layer = [board.start]
    tips, possible_stops = [], array("i")
    while layer:
        budget.spend(1 + len(layer) // CELLS_PER_WORK)
        behind, layer = layer, []
        for cell in behind:
            ways = 0
            for step in steps:
                ahead = cell + step
                if (mark := marks[ahead]) == WALL or (mark == MONSTER and ahead not in monsters):
                    continue
                ways += 1
                if not ground[ahead]:
                    ground[ahead] = True
                    (possible_stops if mark == EXIT else layer).append(ahead)
            if ways == 1:
                tips.append(cell)
            if ways > 2 or marks[cell] != FLOOR:
                possible_stops.append(cell)
    while tips:
        budget.spend()
        tip = tips.pop()
        if ground[tip] and tip != board.start and marks[tip] not in (ARROW, EXIT):
            ways_on = [tip + step for step in steps if ground[tip + step]]
            if len(ways_on) == 1:
                ground[tip] = False
                tips += ways_on
    return ground, possible_stops


def _is_fork(cell: int, ground: bytearray, stride: int) -> bool:
    """Whether ways part at `cell` and one is a corridor. Such stops keep the graph sparse."""
    ways = [step for step in (1, -1, stride, -stride) if ground[cell + step]]
    if len(ways) < 3:
        return False
    for step in ways:
        side = stride + 1 - abs(step)
        left, right = cell - side, cell + side
        if not (ground[left] and ground[left + step]) and not (
            ground[right] and ground[right + step]
        ):
            return True
    return False


def _walks_from(
    source: int, ground: bytearray, stops: Set[int], board: Board, budget: Budget
) -> Iterator[tuple[int, int]]:
    """(stop, steps) for the stops near `source`, but for those as quickly reached by another.

    Think of a lamp at `source`: a stop that can be walked over casts a shadow behind it.
    """
    steps = tuple(board.steps)
    lit, lit_before, dark, unlit = {source}, set[int](), set[int](), set[int]()
    distance = 0
    while lit:
        budget.spend(1 + len(lit) // CELLS_PER_WORK)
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
