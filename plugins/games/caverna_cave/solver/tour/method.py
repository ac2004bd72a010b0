"""Solves a cave whose arrows lie about in the caver's own chamber."""

import math

from caverna_cave.solver.chambers.regions import HOME
from caverna_cave.solver.record import Plans, Record
from caverna_cave.solver.tour.beam import TourBeam
from caverna_cave.solver.tour.multipliers import Multipliers
from caverna_cave.solver.tour.relaxation import Distances
from caverna_cave.solver.walker import Walker

_MOST_DISTANCES = 250_000  # from each arrow to each site
_FIRST_WIDTH, _WIDENING = 30, 3
_ROUNDS_OF_TUNING = 60


def by_tours(record: Record) -> Plans:
    """Tune the multipliers and search ever wider, in turn, until the shortest tour is known."""
    regions, budget, sites = record.regions, record.budget, record.sites()
    doors = list(filter(regions.toll, regions.cheapest_route()))
    shots = sum(map(regions.toll, doors))
    wanted = shots - record.board.quiver
    if not sites or shots > regions.gain[HOME]:
        return
    if not 0 < wanted <= len(sites.with_gain(1)) <= _MOST_DISTANCES // len(sites.cells):
        return
    table = Distances(sites, wanted, budget)

    def follow(tour: list[int]) -> Plans:
        cells = [sites.cells[table.arrows[arrow]] for arrow in tour]
        if set(cells) <= set(regions.objects[HOME]):
            walker = Walker(record.board, budget)
            for cell in cells:
                walker.clear([cell])
            for door in doors:
                walker.clear(regions.objects[door])
            yield from record.offer(walker.leave())

    multipliers, width, shortest = Multipliers(table, budget), _FIRST_WIDTH, record.turns - shots
    # A plan that is longer than its tour has met monsters, and the tours will not settle it.
    while record.turns == shortest + shots and not record.is_settled:
        multipliers.tune(_ROUNDS_OF_TUNING, shortest)
        tour, bound = TourBeam(table, multipliers, budget).search(width, shortest)
        record.prove(math.ceil(bound) + shots)
        if tour:
            shortest = table.length(tour)
            yield from follow(tour)
            shortest = min(shortest, record.turns - shots)
        width *= _WIDENING
