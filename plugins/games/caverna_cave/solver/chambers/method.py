"""Where arrows are scarce, their balance shows that most doors can stay shut."""

from caverna_cave.solver.chambers.balance import paying_set
from caverna_cave.solver.record import Plans, Record

# With more to spare than this, nearly every door is affordable and testing them is wasted.
_MOST_SPARE = 2


def by_balance(record: Record) -> Plans:
    """It finds no plans, but rules out the doors that no winning plan opens."""
    regions, budget = record.regions, record.budget
    if record.spare > 2 * _MOST_SPARE:  # which may be a little too high
        return
    while record.spare and not paying_set(regions, set(), budget, record.spare):
        record.spare -= 1
    affordable: set[int] = set()
    for door in sorted(regions.doors(), key=regions.gain.__getitem__):
        if record.spare > _MOST_SPARE or door in affordable or door not in regions.near:
            continue
        if chosen := paying_set(regions, {door}, budget):
            affordable |= chosen
        else:
            for cell in regions.wall_up(door):
                record.prove_through(cell, record.turns)
    yield from ()
