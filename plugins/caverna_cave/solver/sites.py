"""The cave with distances: its points of interest and the walks between neighbouring ones."""

import math
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from heapq import heappop, heappush

from caverna import Budget
from caverna_cave.solver.board import ARROW, CELLS_PER_WORK, EXIT, FLOOR, MONSTER, WALL, Board

OUT = 0
"""The one site that stands for every exit. Nothing leads back in from it."""

Walks = Mapping[int, Mapping[int, int]]


@dataclass(frozen=True)
class Sites:
    """Arrows, monsters, forks and the start, numbered by their turns from an exit.

    A set of sites is an int with one bit for each.
    """

    cells: list[int]
    gain: list[int]
    """What entering a site for the first time adds to the quiver: 1, -1 or 0."""
    walks: dict[int, dict[int, int]]
    """Steps to each neighbouring site. `walks[OUT]` lists those that lead to it."""
    turns_out: list[int]
    """Turns to an exit with arrows to spare, shots included."""
    start: int
    quiver: int

    def with_gain(self, gain: int) -> list[int]:
        return [site for site, own in enumerate(self.gain) if own == gain]


def as_bits(sites: Iterable[int]) -> int:
    return sum(1 << site for site in sites)


def survey(board: Board, monsters: Set[int], shorter_than: int, budget: Budget) -> Sites | None:
    """The sites that a plan under `shorter_than` turns may visit, if it kills only `monsters`.

    `None` if there can be no such plan.
    """
    ground = _ground(board, monsters, budget)
    stops = {
        cell
        for cell in ground
        if cell == board.start or board.marks[cell] != FLOOR or _is_fork(cell, ground, board)
    }
    walks: dict[int, dict[int, int]] = {cell: {} for cell in (OUT, *stops)}
    for cell in stops:
        if board.marks[cell] == EXIT:
            continue
        for other, steps in _walks_from(cell, ground, stops, board, budget):
            end = OUT if board.marks[other] == EXIT else other
            walks[cell][end] = walks[end][cell] = min(steps, walks[cell].get(end, steps))
    turns_in = distances(walks, board.start, budget, monsters)
    turns_out = distances(walks, OUT, budget, monsters)
    cells = [
        cell
        for cell, turns in turns_out.items()
        if turns_in.get(cell, math.inf) + turns + (cell in monsters) < shorter_than
    ]
    if not cells:
        return None
    number = {cell: site for site, cell in enumerate(cells)}
    return Sites(
        cells=cells,
        gain=[(board.marks[cell] == ARROW) - (cell in monsters) for cell in cells],
        walks={
            site: {number[other]: steps for other, steps in walks[cell].items() if other in number}
            for cell, site in number.items()
        },
        turns_out=[turns_out[cell] for cell in cells],
        start=number[board.start],
        quiver=board.quiver,
    )


def distances(
    walks: Walks, source: int, budget: Budget, monsters: Set[int] = frozenset()
) -> dict[int, int]:
    """Turns from `source`, nearest first, with a shot for each of `monsters` passed on the way."""
    found: dict[int, int] = {}
    queue = [(0, source)]
    while queue:
        turns, site = heappop(queue)
        if site in found:
            continue
        found[site] = turns
        budget.spend()
        if site != OUT or source == OUT:
            turns += site in monsters
            for other, steps in walks[site].items():
                if other not in found:
                    heappush(queue, (turns + steps, other))
    return found


def _ground(board: Board, monsters: Set[int], budget: Budget) -> set[int]:
    """The cells worth standing on: those in reach, less the corridors that lead to nothing."""
    marks, steps = board.marks, tuple(board.steps)
    ground = {board.start}
    layer = [board.start]
    tips = []
    while layer:
        budget.spend(1 + len(layer) // 2)
        behind, layer = layer, []
        for cell in behind:
            ways = 0
            for step in steps:
                ahead = cell + step
                if marks[ahead] == WALL or (marks[ahead] == MONSTER and ahead not in monsters):
                    continue
                ways += 1
                if ahead not in ground:
                    ground.add(ahead)
                    if marks[ahead] != EXIT:
                        layer.append(ahead)
            if ways == 1:
                tips.append(cell)
    while tips:
        budget.spend()
        tip = tips.pop()
        if tip in ground and tip != board.start and marks[tip] in (FLOOR, MONSTER):
            ways_on = [tip + step for step in steps if tip + step in ground]
            if len(ways_on) == 1:
                ground.remove(tip)
                tips += ways_on
    return ground


def _is_fork(cell: int, ground: Set[int], board: Board) -> bool:
    """Whether ways part at `cell` and one is a corridor. Such sites keep the graph sparse."""
    ways = [step for step in (1, -1, board.stride, -board.stride) if cell + step in ground]
    if len(ways) < 3:
        return False
    for step in ways:
        side = board.stride + 1 - abs(step)
        if not any(
            cell + aside in ground and cell + step + aside in ground for aside in (side, -side)
        ):
            return True
    return False


def _walks_from(
    source: int, ground: Set[int], stops: Set[int], board: Board, budget: Budget
) -> Iterable[tuple[int, int]]:
    """(stop, steps) for the stops near `source`, but for those as quickly reached by another.

    Think of a lamp at `source`: a stop that can be walked over casts a shadow behind it.
    """
    steps = tuple(board.steps)
    seen, lit, dark = {source}, {source}, set[int]()
    distance = 0
    while lit:
        budget.spend(1 + len(lit) // CELLS_PER_WORK)
        distance += 1
        layer = {cell + step for cell in lit for step in steps} & ground
        layer -= seen
        seen |= layer
        dark = {cell + step for cell in dark for step in steps} & layer
        lit = layer - dark
        for stop in layer & stops:
            if stop in lit:
                yield stop, distance
                lit.remove(stop)
            if board.marks[stop] in (MONSTER, EXIT):
                dark.discard(stop)
            else:
                dark.add(stop)
