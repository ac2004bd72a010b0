"""Which method gets how much work, and when. No one method suits every cave."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

from caverna_cave.solver.graph.method import by_astar, by_haste
from caverna_cave.solver.record import Plans, Record

Method = Callable[[Record], Plans]

_CLOSE = 0.9  # a bound that is this near to the plan leaves little for A* to search


def improve(record: Record) -> Plans:
    """Ever shorter plans, until one is proved the shortest."""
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
    yield partial(by_haste, width=1), 5_000 + 40 * size
    yield by_astar, 5_000 + 20 * size

    # Most caves are settled by now, in less time than these take to import.
    from caverna_cave.solver.chambers.method import by_ledger
    from caverna_cave.solver.credit.method import by_credit
    from caverna_cave.solver.hall.method import by_tours
    from caverna_cave.solver.trail import by_trail

    for lap in count(1):
        work = 50_000 * 4**lap
        yield by_tours, 25 * work
        if record.bound >= _CLOSE * record.turns:
            yield by_astar, 2 * work
        yield partial(by_haste, width=8**lap), work // 4
        yield by_trail, work
        yield by_ledger, 4 * work
        yield partial(by_credit, work_on_tables=4 * work), 16 * work
        yield by_astar, work
