"""Solves a cave on credit, and then searches for a real plan that is as short, or nearly."""

from caverna_cave.solver.credit.decomposition import decompose
from caverna_cave.solver.credit.moves import CreditMoves
from caverna_cave.solver.credit.shortlist import Shortlist
from caverna_cave.solver.credit.tables import Tables
from caverna_cave.solver.graph.walks import Walks, link
from caverna_cave.solver.record import Plans, Record


def by_credit(record: Record, work_on_tables: int = 200_000) -> Plans:
    budget, spare, sites = record.budget, record.spare, record.sites()
    shortlist = None
    with budget.at_most(work_on_tables):
        if sites and (whole := decompose(sites, budget)):
            shortlist = Shortlist(Tables(sites, spare, budget), whole)
    if not sites or not shortlist:
        return
    record.prove(shortlist.fewest_turns)
    for limit in record.rising_limits(1):
        walks: Walks = {}
        for a, b in shortlist.walks(limit - 1):
            link(walks, sites.cells[a], sites.cells[b], sites.walks[a][b])
        if not (likely := record.sites_under(limit, walks)):
            record.prove(limit)
        elif whole := decompose(likely, budget):
            yield from record.search(CreditMoves(Tables(likely, spare, budget), whole), limit)
        else:
            return
