"""Seeded caves of six kinds, each hard for a solver in its own way."""

from itertools import product
from random import Random

from caverna import Budget, parse_game, solve


def maze(side, seed, loops=0.02, objects=0.03):
    """Long corridors and a few loops. A share of the cells hold a monster, as many an arrow."""
    rng, grid = Random(seed), _rock(side, side)
    grid[1][1], trail = " ", [(1, 1)]
    while trail:
        x, y = trail[-1]
        ahead = [(x + dx, y + dy) for dx, dy in ((2, 0), (-2, 0), (0, 2), (0, -2))]
        ahead = [(u, v) for u, v in ahead if 0 < u < side and 0 < v < side and grid[v][u] == "#"]
        if ahead:
            u, v = rng.choice(ahead)
            grid[v][u] = grid[(y + v) // 2][(x + u) // 2] = " "
            trail.append((u, v))
        else:
            trail.pop()
    for _ in range(int(side * side * loops)):
        grid[rng.randrange(1, side - 1)][rng.randrange(1, side - 1)] = " "
    grid[1][1], grid[1][2], grid[2][1], grid[-2][-2] = "SAAX"
    floor = [(x, y) for x, y in product(range(side), repeat=2) if grid[y][x] == " "]
    _scatter(grid, rng, floor, "AP" * int(len(floor) * objects))
    return _text(grid)


def field(arrows, seed):
    """An open hall, in which half of the arrows must be collected."""
    rng, side = Random(seed), 12 + arrows // 2
    grid = _rock(side + arrows // 2 + 3, side + 2)
    hall = list(product(range(1, side + 1), repeat=2))
    for x, y in hall:
        grid[y][x] = " "
    grid[side // 2 + 1][side + 1 : -1] = "P" * (arrows // 2) + "X"
    _scatter(grid, rng, hall, "S" + "A" * arrows)
    return _text(grid)


def closets(count, seed, short=0):
    """A corridor of closets, few of which pay. The exit costs every arrow, and `short` more."""
    rng = Random(seed)
    prices = [(rng.randint(1, 3), rng.randint(-1, 1)) for _ in range(count)]
    toll = 3 + sum(max(0, profit) for _, profit in prices) + short
    grid = _rock(2 * count + toll + 6, 11)
    grid[1][1:-1] = "SAAA" + " " * (2 * count - 1) + "P" * toll + "X"
    for number, (guards, profit) in enumerate(prices):
        for y, mark in enumerate(("P" * guards + "A" * (guards + profit)).ljust(8), start=2):
            grid[y][5 + 2 * number] = mark
    return _text(grid)


def rooms(across, seed, short=0):
    """A lattice of rooms and guarded doors. The exit costs every arrow, and `short` more."""
    rng, side = Random(seed), 6 * across - 1
    grid = _rock(side, side)
    for left, top in product(range(1, side, 6), repeat=2):
        room = list(product(range(left, left + 3), range(top, top + 3)))
        for x, y in room:
            grid[y][x] = " "
        for dx, dy in ((1, 0), (0, 1)):
            door = [(left + 1 + dx * far, top + 1 + dy * far) for far in (2, 3, 4)]
            if max(door[-1]) < side - 1 and rng.random() < 0.87:
                for (x, y), mark in zip(
                    door, rng.choice(["P  ", "P  ", "PP ", "PPP"]), strict=True
                ):
                    grid[y][x] = mark
        _scatter(grid, rng, room, "SAAA" if left == top == 1 else "A" * rng.choice([0, 1, 2, 2, 3]))

    def with_toll(toll):
        rows = ["".join(row) + "#" * (toll + 1) for row in grid]
        rows[-3] = rows[-3][: side - 1] + "P" * toll + "X#"
        return _text(rows)

    toll = 0
    while _can_be_won(with_toll(toll + 1)):
        toll += 1
    return with_toll(toll + short)


def _can_be_won(text):
    game = parse_game(text, game="cave")
    return solve(game.search_problem(game.start()), Budget(), first_plan=True).status == "solved"


def _rock(width, height):
    return [["#"] * width for _ in range(height)]


def _scatter(grid, rng, cells, marks):
    for (x, y), mark in zip(rng.sample(cells, len(marks)), marks, strict=True):
        grid[y][x] = mark


def _text(grid):
    return "".join("".join(row) + "\n" for row in grid)


def lattice(side, seed):
    """Arrows a monster apart, so a dig pays for itself. The exit needs nearly every spare arrow."""
    rng = Random(seed)
    rows = [["P" if x % 2 or y % 2 else "A" for x in range(side)] for y in range(side - 1)]
    spare = [(x, y) for y in range(0, side - 3, 2) for x in range(1, side - 2, 2)]
    for x, y in rng.sample(spare, side // 5):
        rows[y][x] = "A"
    rows[-1][:2] = "SA"
    way_out = [row.ljust(side, "#") for row in ("", "P" * (side // 5 * 2 - 2) + "X", " ")]
    return "\n".join([*way_out, *map("".join, rows)])


def switchback(side, seed):
    """One long corridor that folds back between rows of monsters, with a few arrows in it."""
    rng, rows = Random(seed), []
    for fold in range(side // 2):
        rows += [[" "] * side, list(("P" * (side - 1) + " ")[:: -1 if fold % 2 else 1])]
    for _ in range(side // 5):
        rows[2 * rng.randrange(side // 2)][rng.randrange(side)] = "A"
    rows[0][0] = "S"
    return "\n".join([*map("".join, rows), "X" * side])
