"""Holds the solver, and each of its methods alone, against brute force.

python -m tests.plugins.games.cave.solver.agreement 20000
"""

import sys
from collections import Counter
from functools import partial

from caverna import Budget, solve
from caverna_cave.solver.board import Board
from caverna_cave.solver.chambers.balance import paying_set
from caverna_cave.solver.chambers.exact import opening_order
from caverna_cave.solver.chambers.first_plan import first_plan
from caverna_cave.solver.chambers.method import by_balance
from caverna_cave.solver.chambers.regions import Regions
from caverna_cave.solver.credit.method import by_credit
from caverna_cave.solver.digging import dig, hurry
from caverna_cave.solver.lagrangian.method import by_astar, by_beam, by_pricing
from caverna_cave.solver.record import Record
from caverna_cave.solver.tour.method import by_tours
from tests.plugins.games.cave.solver.small_caves import fewest_turns, position, wins


def by_balance_and_credit(record):
    yield from by_balance(record)
    yield from by_credit(record)


def by_pricing_and_astar(record):
    record.price = 12  # far from the usual, as the bounds must hold at any price
    yield from by_pricing(record)
    yield from by_astar(record)


METHODS = {
    "astar": by_astar,
    "beam": partial(by_beam, width=1, markup=2),
    "local": partial(by_beam, width=2, markup=1, is_local=True),
    "pricing": by_pricing_and_astar,
    "credit": by_credit,
    "balance": by_balance_and_credit,
    "tours": by_tours,
}


def check(game, state, *, each_method):
    """Raises on a disagreement. Gives the kind of position, and the methods that solved it."""
    fewest = fewest_turns(game, state)
    solution = solve(game.search_problem(state), Budget())
    assert solution.turns == fewest
    board = board_of(game, state)
    # The whole solver seldom needs this search, as a quicker one usually finds a plan first.
    for use_balance in (False, True):
        order = opening_order(Regions(board, Budget()), Budget(), use_balance=use_balance)
        assert (order is None) == (fewest is None)
    if fewest is None:
        assert solution.status == "unsolvable"
        return ["unsolvable"]
    assert solution.optimal
    assert wins(game, state, solution.plan)
    assert wins(game, state, first_plan(board, Regions(board, Budget()), Budget()))
    for search in (hurry, partial(hurry, most=1), partial(dig, enough=3)):
        assert wins(game, state, search(board, Budget()) or solution.plan)
    assert paying_set(Regions(board, Budget()), set(), Budget())
    kind = "shots" if any("shoot" in action for action in solution.plan) else "walk"
    return [kind, *(check_methods(game, state, solution.plan) if each_method else ())]


def check_methods(game, state, shortest, work=5000):
    """Given a plan that dawdles, each method must stay true. Gives those that found the best."""
    board = board_of(game, state)
    for name, method in METHODS.items():
        for excess in (1, 12):
            budget = Budget()
            # Shots move nobody, so they only make the plan longer.
            plan = [*shortest, *["shoot-up"] * excess]
            record = Record(board, Regions(board, budget), plan, budget)
            with budget.at_most(work):
                for plan in method(record):
                    assert wins(game, state, plan), name
            assert record.bound <= len(shortest) <= record.turns, name
        if record.turns == len(shortest):
            yield name


def board_of(game, state):
    return Board.of(game.layout.rows, state)


def check_seeds(seeds, *, each_method):
    kinds = Counter()
    for seed in seeds:
        game, state = position(seed)
        try:
            kinds.update(check(game, state, each_method=each_method))
        except Exception as fault:
            fault.add_note(f"seed {seed}, {state}\n" + "\n".join(game.overview(state)))
            raise
    return kinds


if __name__ == "__main__":
    print("Agreed on:", dict(check_seeds(range(int(sys.argv[1])), each_method=True)))
