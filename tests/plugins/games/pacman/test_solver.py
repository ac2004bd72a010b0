from random import Random

import pytest

from caverna import Budget, InputError, Match, load_game, solve
from tests.command import caverna_json
from tests.plugins.games.pacman.stage import load


def scattered(seed, width, height, walls, dots):
    """A random map with no border, so it has tunnels. Dots lie only where they can be reached."""
    rng = Random(seed)
    while True:
        rows = [["*" if rng.random() < walls else " " for _ in range(width)] for _ in range(height)]
        rows[0][0] = rows[-1][-1] = "*"
        rows[1][1], rows[1][2] = "C", "."
        try:
            maze = load("\n".join(map("".join, rows))).maze
        except InputError:  # by chance it looks pasted from a web page
            continue
        cells = [(x, y) for y in range(height) for x in range(width)]
        reached = [cell for cell in cells if maze.distance(cell, (1, 1))]
        for x, y in rng.sample(reached, min(dots, len(reached))):
            rows[y][x] = "."
        return load("\n".join(map("".join, rows)))


def fewest_moves(game):
    """Breadth-first over every cell with every set of dots."""
    start = game.start()
    seen = ring = {(start.position, game.dots(start))}
    moves = 0
    while all(dots for _, dots in ring):
        onward = {
            (near, dots - {near})
            for cell, dots in ring
            for near in game.maze.neighbours(cell).values()
        }
        ring = onward - seen
        seen, moves = seen | ring, moves + 1
    return moves


def solved(game, **limits):
    return solve(game.search_problem(game.start()), Budget(**limits))


def assert_wins(game, plan):
    match, route = Match(game), []
    for action in plan:
        route.append(match.play(action).state.position)
    assert match.result.outcome == "won"
    assert game.search_problem(game.start()).route(plan) == route


@pytest.mark.parametrize("walls", [0.1, 0.3, 0.45])
def test_the_plan_is_as_short_as_brute_force_and_no_bound_on_the_way_is_false(walls):
    for seed in range(25):
        game, progress = scattered(seed, 8, 6, walls, dots=seed % 8), []
        solution = solve(game.search_problem(game.start()), Budget(), on_progress=progress.append)
        fewest = fewest_moves(game)
        assert (solution.turns, solution.optimal) == (fewest, True), seed
        assert all(each.lower_bound <= fewest for each in progress), seed
        assert_wins(game, solution.plan)


@pytest.mark.parametrize("seed", range(15))
def test_a_star_alone_finds_the_same_length(seed):
    game = scattered(seed, 8, 6, 0.3, dots=6)
    problem = game.search_problem(game.start())
    list(problem.plans(Budget()))  # this prepares the estimate
    problem.plans, problem.lower_bound = lambda budget: iter(()), lambda: 0
    solution = solve(problem, Budget())
    assert solution.turns == fewest_moves(game)
    assert_wins(game, solution.plan)


def test_the_nearest_dot_first_is_not_always_best():
    assert solved(load("*.  C.     .*")).plan == ("left",) * 3 + ("right",) * 10


def test_ghosts_and_bonuses_are_ignored():
    assert solved(load("*%C G .*")).plan == ("right",) * 4


def test_it_plans_from_the_middle_of_a_match(arena):
    match = arena.match("*. C..*", "right", game="pacman")
    solution = solve(match.game.search_problem(match.state), Budget())
    assert solution.plan == ("right",) + ("left",) * 4


def test_a_large_map_without_loops_is_proved():
    teeth = ["*" + ".*" * 30] * 20
    game = load("\n".join(["*" * 61, "*C" + "." * 58 + "*", *teeth, "*" * 61]))
    solution = solved(game, work=100_000)
    assert (solution.turns, solution.optimal) == (29 * 40 + 58 + 20, True)


@pytest.mark.parametrize("dots", [60, 900])
def test_a_map_too_large_to_prove_gets_a_good_plan_and_a_bound(dots):
    game = scattered(1, 45, 45, 0.25, dots)
    solution = solved(game, work=150_000)
    assert (solution.status, solution.optimal) == ("solved", False)
    assert dots < solution.lower_bound < solution.turns < 1.4 * solution.lower_bound
    assert_wins(game, solution.plan)


def test_the_solve_command(tmp_path, registry):
    path = tmp_path / "loop.lay"
    path.write_text("%%%%%%%\n .P% . \n%%%%%%%\n")
    answer = caverna_json("solve", path)
    assert (answer["turns"], answer["optimal"], answer["lower_bound"]) == (4, True, 4)
    assert_wins(load_game(path, registry=registry), answer["plan"])
