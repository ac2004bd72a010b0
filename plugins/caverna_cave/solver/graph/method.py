"""Searches the graph with no more guidance than the distance to the exit."""

from caverna_cave.solver.graph.merging import ForgetfulMoves, HastyMoves
from caverna_cave.solver.record import Plans, Record


def by_astar(record: Record) -> Plans:
    for limit in record.rising_limits(4):
        if (sites := record.sites()) and (likely := sites.narrowed(limit, record.budget)):
            yield from record.search(ForgetfulMoves(likely, record.budget), limit)
        else:
            record.prove(limit)


def by_haste(record: Record, width: int) -> Plans:
    if sites := record.sites():
        moves = HastyMoves(sites, record.budget, width)
        yield from record.search(moves, record.turns, is_exact=False)
