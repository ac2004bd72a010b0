"""Shortens a plan by solving a smaller cave exactly: its own trail, and what lies beside that."""

from caverna_cave.solver.board import EXIT
from caverna_cave.solver.credit.method import by_credit
from caverna_cave.solver.graph.method import by_astar
from caverna_cave.solver.graph.walks import OUT, Walks, link
from caverna_cave.solver.record import Plans, Record

_WORK_WITHOUT_CREDIT = 20_000


def by_trail(record: Record) -> Plans:
    """Start again from each shorter plan, and look further afield when there is none."""
    reach = 0
    while not record.is_settled and reach < len(record.walks):
        part, turns = record.confined_to(_round_the_trail(record, reach)), record.turns
        for plan in _solve(part):
            yield from record.offer(plan)
        if not part.is_settled:
            return
        if not reach or record.turns == turns:
            reach += 1 + reach // 2


def _solve(part: Record) -> Plans:
    with part.budget.at_most(_WORK_WITHOUT_CREDIT):
        yield from by_astar(part)
    yield from by_credit(part)


def _round_the_trail(record: Record, reach: int) -> Walks:
    """The trail, and the walks among all stops that are at most `reach` walks away from it."""
    walks, everywhere = _trail(record), record.walks
    stops = set(walks)
    for _ in range(reach):
        record.budget.spend(len(stops) // 4)
        stops.update([other for stop in stops for other in everywhere[stop]])
    for stop in stops:
        record.budget.spend()
        for other in everywhere[stop].keys() & stops:
            link(walks, stop, other, everywhere[stop][other])
    return walks


def _trail(record: Record) -> Walks:
    """The walks from stop to stop that the best plan takes."""
    board = record.board
    offsets = {direction: step for step, direction in board.steps.items()}
    walks: Walks = {}
    cell = stop = board.start
    steps = 0
    record.budget.spend(record.turns // 4)
    for action in record.plan:
        if action in offsets:
            cell, steps = cell + offsets[action], steps + 1
            here = OUT if board.marks[cell] == EXIT else cell
            if here in record.walks:
                if here != stop:
                    link(walks, stop, here, steps)
                stop, steps = here, 0
    return walks
