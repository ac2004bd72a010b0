"""Which method gets how much work, and when. No one method suits every cave."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

from caverna_cave.solver.chambers.method import by_balance
from caverna_cave.solver.chambers.regions import HOME
from caverna_cave.solver.digging import dig, hurry
from caverna_cave.solver.lagrangian.method import by_astar, by_beam, by_pricing
from caverna_cave.solver.record import Plans, Record

Method = Callable[[Record], Plans]


def improve(record: Record) -> Plans:
    """Ever shorter plans, until one is proved the shortest."""
    yield from _by_digging(record, lap=0)  # first, because finding the sites can take long
    if not (sites := record.sites()):
        return
    for method, work in _allowances(record, len(sites.cells) + len(record.board.marks) // 100):
        with record.budget.at_most(work):
            yield from method(record)
        if not record.sites():
            return
        yield record.plan  # so that the new bound is heard of


def _allowances(record: Record, size: int) -> Iterator[tuple[Method, int]]:
    """A method that is cut short keeps its plan and its bound, and gets more on the next lap."""

    def beams(width: int, markup: float, work: int) -> Iterator[tuple[Method, int]]:
        for is_local in (False, True):
            yield partial(by_beam, width=width, markup=markup, is_local=is_local), work + 60 * size

    yield by_pricing, 5_000 + 100 * size
    yield from beams(1, 1.5, 5_000)
    yield by_astar, 30_000 + 30 * size

    # Most caves are settled by now, in less time than these take to import.
    from caverna_cave.solver.credit.method import by_credit
    from caverna_cave.solver.tour.method import by_tours

    for lap in count(1):
        width, work = 3**lap, 15_000 * 3**lap
        yield partial(_by_digging, lap=lap), work + 100 * size
        yield by_tours, 100 * work
        yield by_balance, 2 * work
        yield partial(by_credit, work_on_tables=3 * work), 8 * work
        for markup in (2, 1):
            yield from beams(width, markup, 6 * work + 200 * width * record.bound)
        yield by_pricing, 2 * work + 60 * size
        yield by_astar, 3 * work


def _by_digging(record: Record, lap: int) -> Plans:
    """Each lap may carry more arrows for short cuts, and gathers fewer before it leaves."""
    regions, budget = record.regions, record.budget
    enough = regions.tolls_out[HOME] >> lap
    for search in (partial(hurry, most=2 << lap), partial(dig, enough=enough)):
        with budget.at_most(20 * len(regions.near) << lap):
            yield from record.offer(search(record.board, budget) or record.plan)
