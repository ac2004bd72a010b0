"""Crowded and large caves. Limits are counts of work, so they hold on any machine."""

import pytest

from caverna import Budget
from caverna_cave.solver.chambers.exact import opening_order
from caverna_cave.solver.chambers.regions import Regions
from caverna_generate.series import Series
from tests.plugins.games.cave.solver import families
from tests.plugins.games.cave.solver.agreement import board_of
from tests.plugins.games.cave.solver.crowded import BARELY_ENOUGH, crowded
from tests.plugins.games.cave.solver.small_caves import cave
from tests.plugins.games.cave.solver.test_hard_caves import solved


@pytest.mark.parametrize("spec", BARELY_ENOUGH, ids=str)
def test_a_crowded_cave_with_few_arrows_gets_a_plan(spec):
    assert solved(crowded(*spec), 100_000, first_plan=True).plan


def test_the_beam_wins_where_the_exact_search_alone_drowns():
    text = crowded("chequers", 40, 3, 144)
    game, budget = cave(text), Budget()
    with budget.at_most(100_000):
        opening_order(Regions(board_of(game, game.start()), budget), budget, use_balance=True)
    assert budget.spent > 100_000
    assert solved(text, 100_000, first_plan=True).plan


def test_a_crowded_cave_is_shortened_and_proved():
    heard = []
    solution = solved(crowded("swarm", 24, 2, 85), 300_000, on_progress=heard.append)
    assert solution.optimal
    assert heard[0].turns > solution.turns


def test_a_hoard_out_of_reach_is_proved_no_help_without_trying_every_order():
    """The arrows would add up, and the forty closets that pay can be opened in any order."""
    rows = ["#SA" + " " * 80 + "P" * 50 + "A" * 60 + "PX#", *(f"###{f'{m}#' * 40}" for m in "PAA#")]
    text = "\n".join(row.ljust(len(rows[0]), "#") for row in ["", *rows])
    assert solved(text, 100_000).status == "unsolvable"


@pytest.mark.parametrize("style", ["maze", "cavern", "rooms"])
def test_a_large_cave_gets_a_plan_near_its_bound(style, registry):
    text = Series(registry, "cave", seed=5, size=(151, 151), style=style).text(1)
    solution = solved(text, 300_000)
    assert solution.turns < 1.15 * solution.lower_bound


@pytest.mark.parametrize("style", ["maze", "cavern", "rooms"])
def test_a_large_cave_with_its_arrows_out_of_range_is_proved_unsolvable(style, registry):
    series = Series(registry, "cave", seed=9, size=(151, 151), style=style, solvable=False)
    assert solved(series.text(1), 50_000).status == "unsolvable"


@pytest.mark.parametrize("side", [50, 100])
def test_digging_finds_a_short_first_plan_in_linear_time(side):
    solution = solved(families.lattice(side, 1), 50_000 + 30 * side * side, first_plan=True)
    assert solution.turns < side * side // 4  # a walk along every row takes three times as long


def test_spare_arrows_are_spent_on_short_cuts():
    heard = []
    solution = solved(families.switchback(60, 1), 60_000, on_progress=heard.append)
    assert solution.turns < 0.7 * heard[0].turns
