"""Seeded caves in which about half of the cells hold a monster. Not all of them can be won."""

import math
from itertools import product
from random import Random


def crowded(family, side, seed, arrows):
    """The start has a corner with a few arrows. `arrows` more lie about, some in heaps.

    With the same seed, more arrows give the same cave with more arrows in it.
    """
    rng = Random(f"{family} {side} {seed}")
    cells = list(product(range(side), repeat=2))
    marks = dict(zip(cells, FAMILIES[family](cells, side, rng), strict=True))
    marks |= {(0, 0): "S", (0, 1): "A", (1, 0): "A", (1, 1): "A"}
    marks[side - 1, rng.randrange(side // 2, side)] = "X"
    floor = [cell for cell in cells if marks[cell] == " "]
    heaps, cell = rng.choice([0, 0.3, 0.6]), (side, 0)
    for _ in range(min(arrows, len(floor))):
        nearest = min(floor, key=lambda other, cell=cell: math.dist(cell, other))
        cell = nearest if rng.random() < heaps else rng.choice(floor)
        floor.remove(cell)
        marks[cell] = "A"
    rows = ["#" * side, *("".join(marks[x, y] for x in range(side)) for y in range(side))]
    return "".join(f"#{row}#\n" for row in [*rows, rows[0]])


def _chequers(cells, side, rng):
    size = rng.choice([1, 1, 2])
    return ["P" if (x // size + y // size) % 2 else " " for x, y in cells]


def _rubble(cells, side, rng):
    return rng.choices("P #", [55, 33, 12], k=len(cells))


def _swarm(cells, side, rng):
    return rng.choices("P ", [72, 28], k=len(cells))


def _lattice(cells, side, rng):
    period = rng.choice([3, 4])
    return ["P" if x % period == 2 or y % period == 2 else " " for x, y in cells]


def _diagonals(cells, side, rng):
    return ["P" if (x + y) % 3 == 0 or (x - y) % 5 == 0 else " " for x, y in cells]


def _rings(cells, side, rng):
    def mark(x, y):
        depth = min(x, y, side - 1 - x, side - 1 - y)
        return "P" if depth % 2 or rng.random() < 0.4 else " "

    return [mark(x, y) for x, y in cells]


def _pockets(cells, side, rng):
    hollow = set()
    for x, y in rng.sample(cells, len(cells) // 12):
        hollow.update(product(range(x, x + rng.randint(1, 3)), range(y, y + rng.randint(1, 2))))
    return [" " if cell in hollow else "P" for cell in cells]


FAMILIES = {
    "chequers": _chequers,
    "rubble": _rubble,
    "swarm": _swarm,
    "lattice": _lattice,
    "diagonals": _diagonals,
    "rings": _rings,
    "pockets": _pockets,
}

BARELY_ENOUGH = [
    ("chequers", 24, 2, 55),
    ("chequers", 40, 3, 144),
    ("rubble", 24, 2, 26),
    ("rubble", 40, 3, 67),
    ("swarm", 24, 2, 85),
    ("swarm", 40, 3, 73),
    ("lattice", 24, 2, 24),
    ("lattice", 40, 3, 36),
    ("diagonals", 24, 2, 20),
    ("diagonals", 40, 3, 42),
    ("rings", 24, 2, 15),
    ("rings", 40, 3, 163),
    ("pockets", 24, 2, 27),
    ("pockets", 40, 3, 52),
]
"""Arguments of `crowded` with about the fewest arrows for which a plan is known."""
