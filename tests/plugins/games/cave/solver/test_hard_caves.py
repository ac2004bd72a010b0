"""Caves far beyond brute force. Limits are counts of work, so they hold on any machine."""

import pytest

from caverna import Budget, solve
from caverna_cave import CaveState
from tests.plugins.games.cave.solver import families
from tests.plugins.games.cave.solver.agreement import check_methods
from tests.plugins.games.cave.solver.small_caves import cave, wins


def solved(text, work, **options):
    game = cave(text)
    solution = solve(game.search_problem(game.start()), Budget(work=work), **options)
    assert solution.plan is None or wins(game, game.start(), solution.plan)
    return solution


@pytest.mark.parametrize(
    ("family", "size"),
    [(families.maze, 151), (families.field, 40), (families.closets, 100), (families.rooms, 5)],
)
def test_each_kind_is_proved_optimal_by_way_of_true_claims(family, size):
    heard = []
    solution = solved(family(size, seed=1), 800_000, on_progress=heard.append)
    assert solution.optimal
    assert heard[0].turns > solution.turns
    assert all(each.lower_bound <= solution.turns <= each.turns for each in heard)


@pytest.mark.parametrize(("family", "size"), [(families.closets, 200), (families.rooms, 5)])
def test_one_arrow_short_is_proved_unsolvable(family, size):
    assert solved(family(size, seed=1, short=1), 100_000).reason.startswith("the arrows")


@pytest.mark.parametrize(
    ("family", "size", "methods"),
    [
        (families.maze, 41, {"astar", "credit"}),
        (families.field, 14, {"astar", "tours"}),
        (families.closets, 9, {"astar", "balance"}),
    ],
)
def test_unrelated_methods_agree(family, size, methods):
    game = cave(family(size, seed=1))
    solution = solve(game.search_problem(game.start()), Budget())
    assert methods <= set(check_methods(game, game.start(), solution.plan, work=25_000))


@pytest.mark.parametrize("family", [families.field, families.closets])
def test_a_search_that_is_cut_short_says_only_what_is_true(family):
    text = family(24, seed=3)
    fewest = solved(text, None).turns
    for work in (0, 10, 300, 3000, 10_000, 20_000):
        solution = solved(text, work)
        assert solution.status != "unsolvable"
        assert solution.lower_bound <= fewest <= (solution.turns or fewest)


def test_a_vast_easy_cave_is_won_without_mapping_it():
    rows = ["S".ljust(999) + "#", *[" " * 999 + "#"] * 998, "#" + "X".rjust(998) + "#"]
    solution = solved("\n".join(rows), 7000)
    assert (solution.turns, solution.optimal) == (998 + 999, True)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("#SAP #", "the cave has no exit"),
        ("#SAP#X#", "the exit is walled off"),
        ("#SAPPAAX#", "the arrows that can be won do not pay for the monsters in the way"),
    ],
)
def test_the_reason_is_in_the_players_terms(text, reason):
    assert solved(text, None).reason.startswith(reason)


def test_a_finished_game_is_solved_or_lost_as_it_stands():
    game = cave("#PSX#")
    assert solve(game.search_problem(CaveState((3, 0))), Budget()).plan == ()
    assert solve(game.search_problem(CaveState((1, 0))), Budget()).status == "unsolvable"
