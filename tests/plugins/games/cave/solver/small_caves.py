"""Random positions that are small enough for brute force, and the brute force."""

from itertools import count, product, takewhile
from random import Random

from caverna import DIRECTIONS, Registry, parse_game
from tests.plugins.games.cave.solver.crowded import FAMILIES, crowded
from tests.plugins.games.cave.solver.families import maze

_REGISTRY = Registry()
_NO_CHANCE = Random(0)
_MOST_ARROWS = 7


def cave(text):
    return parse_game(text, game="cave", registry=_REGISTRY)


def position(seed):
    """A game and a state of it: at the start, or one time in three after some aimless play."""
    rng = Random(seed)
    game = cave((_roomy, _cramped, _crowded, _cramped)[seed % 4](rng))
    state = game.start()
    for _ in range(rng.randrange(30) if seed % 3 == 0 else 0):
        after = game.step(state, rng.choice(game.actions), rng).state
        if game.outcome(after) is None:
            state = after
    return game, state


def fewest_turns(game, state):
    """Breadth-first search over every step and every shot that hits, near or far; None if lost."""
    marks = {
        (x, y): mark
        for y, row in enumerate(game.overview(state))
        for x, mark in enumerate(row)
        if mark != "#"
    }
    bit = {cell: 1 << n for n, cell in enumerate(c for c in marks if marks[c] in "AP")}
    steps, shots = {cell: [] for cell in marks}, {cell: [] for cell in marks}
    for (x, y), (dx, dy) in product(marks, DIRECTIONS.values()):
        line = list(takewhile(marks.__contains__, ((x + dx * n, y + dy * n) for n in count(1))))
        steps[x, y] += [(cell, marks[cell], bit.get(cell, 0)) for cell in line[:1]]
        if monsters := [bit[cell] for cell in line if marks[cell] == "P"]:
            shots[x, y].append(monsters)
    layer, seen = {(state.position, state.quiver, sum(bit.values()))}, set()
    turns = 0
    while layer:
        turns += 1
        seen |= layer
        following = set()
        for cell, quiver, left in layer:
            for ahead, mark, there in steps[cell]:
                if mark == "X":
                    return turns
                if not left & there:
                    following.add((ahead, quiver, left))
                elif mark == "A":
                    following.add((ahead, quiver + 1, left - there))
            for monsters in shots[cell] if quiver else ():
                if hit := next(filter(left.__and__, monsters), 0):
                    following.add((cell, quiver - 1, left - hit))
        layer = following - seen
    return None


def wins(game, state, plan):
    for action in plan:
        if game.outcome(state):
            return False
        state = game.step(state, action, _NO_CHANCE).state
    return game.outcome(state) == "won"


def _crowded(rng):
    return crowded(rng.choice(list(FAMILIES)), rng.randint(4, 6), rng.random(), rng.randint(0, 3))


def _cramped(rng):
    """Scattered rock, or pillars that make loops; monsters in clumps; mostly guarded exits."""
    width, height = rng.randint(3, 8), rng.randint(2, 6)
    cells = [(x, y) for x in range(width) for y in range(height)]
    pillars, rock = rng.random() < 0.6, rng.choice([0, 0.1, 0.2])
    marks = {
        (x, y): "#" if (pillars and x % 2 and y % 2) or rng.random() < rock else " "
        for x, y in cells
    }

    def beside(x, y):
        return [cell for cell in cells if abs(cell[0] - x) + abs(cell[1] - y) == 1]

    for _ in range(rng.randint(1, 5)):
        cell = rng.choice(cells)
        for _ in range(rng.randint(1, 3)):
            marks[cell] = "P"
            cell = rng.choice(beside(*cell))
    for cell in rng.sample(cells, min(len(cells), rng.randint(2, _MOST_ARROWS))):
        marks[cell] = "A"
    for cell in rng.sample(cells, rng.choice([1, 1, 1, 2, 3])):
        marks[cell] = "X"
        for guard in beside(*cell) if rng.random() < 0.7 else ():
            marks[guard] = "#" if marks[guard] == "#" else "P"
    marks[rng.choice(cells)] = "S"
    rows = ["".join(marks[x, y] for x in range(width)) for y in range(height)]
    # A corridor of guards to one more exit makes arrows scarce.
    toll = rng.choice([0, 0, 2, 3, 4, 5])
    if toll:
        rows = [row.replace("X", "X" if rng.random() < 0.1 else "#") for row in rows]
        rows[0] += "P" * toll + "X"
    rows = ["", *rows, ""]
    return "\n".join(f"#{row}".ljust(width + toll + 3, "#") for row in rows)


def _roomy(rng):
    """A maze with loops and dead ends, in which arrows are worth long detours."""
    rows = maze(rng.choice([7, 9, 11]), rng.random(), loops=0.1, objects=0).replace("A", " ")
    marks = list(rows)
    floor = [place for place, mark in enumerate(marks) if mark == " "]
    objects = "A" * rng.randint(3, 6) + "P" * rng.randint(3, 8)
    for place, mark in zip(rng.sample(floor, len(objects)), objects, strict=True):
        marks[place] = mark
    return "".join(marks)
