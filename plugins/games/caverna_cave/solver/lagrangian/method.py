"""Finds the price of an arrow, and searches by it."""

from caverna_cave.solver.graph.walks import without
from caverna_cave.solver.lagrangian.beam import SiteBeam
from caverna_cave.solver.lagrangian.bound import Relaxation
from caverna_cave.solver.lagrangian.moves import PricedMoves
from caverna_cave.solver.record import Plans, Record


def by_pricing(record: Record) -> Plans:
    """Raise the price for as long as the bound rises, and rule out the sites that cost too much."""
    budget, sites = record.budget, record.sites()
    if not sites:
        return
    best = Relaxation(sites, record.price // 2 + 1, budget)
    while (dearer := Relaxation(sites, best.price * 3 // 2 + 1, budget)).bound > best.bound:
        best, record.price = dearer, dearer.price
        record.prove(best.bound)
        if record.is_settled:
            return
    record.price = best.price
    tried = [best, *(Relaxation(sites, r.price, budget, best.route()) for r in (best, dearer))]
    for relaxation in tried:
        record.prove(relaxation.bound)
        for site, bound in relaxation.bounds_through():
            record.prove_through(sites.cells[site], bound)
    yield from ()


def by_beam(record: Record, width: int, markup: float, *, is_local: bool = False) -> Plans:
    """Arrows are worth a `markup` on their price to a caver who may not run out on the way.

    A local search keeps to the best plan's monsters, among which it is hard to run out.
    """
    if (sites := record.sites()) and is_local:
        monsters = {sites.cells[site] for site in sites.with_gain(-1)}
        spared = monsters.difference(record.board.cells_along(record.plan))
        sites = record.sites_under(record.turns, without(sites.walks_by_cell, spared))
    if sites:
        guide = Relaxation(sites, round(record.price * markup), record.budget)
        if plan := SiteBeam(guide, width, record.budget).plan():
            yield from record.offer(plan)


def by_astar(record: Record) -> Plans:
    for limit in record.rising_limits(1):
        if record.sites() and (sites := record.sites_under(limit)):
            first = Relaxation(sites, record.price, record.budget)
            second = Relaxation(sites, record.price, record.budget, first.route())
            best = first if first.bound > second.bound else second
            yield from record.search(PricedMoves(best, record.budget), limit)
        else:
            record.prove(limit)
