import math
import time
from itertools import pairwise
from random import Random

import pytest

from caverna import Budget, NoSolution, OutOfBudget, SearchProblem, solve


class Roads(SearchProblem):
    """From town 0 to the last one. A road of n miles is n actions, each naming where it leads."""

    def __init__(self, roads, guesses=None, known=()):
        self.roads, self.guesses, self.known = roads, guesses or {}, known

    def start(self):
        return 0

    def successors(self, node):
        return self.roads[node].items()

    def is_goal(self, node):
        return node == len(self.roads) - 1

    def estimate(self, node):
        return self.guesses.get(node, 0)

    def actions(self, path):
        return [str(b) for a, b in pairwise(path) for _ in range(self.roads[a][b])]

    def plans(self, budget):
        yield from self.known


def random_roads(seed, towns=12):
    """The problem, with estimates that are admissible but not consistent, and its true answer."""
    rng = Random(seed)
    roads = [{rng.randrange(towns): rng.randint(1, 9) for _ in range(3)} for _ in range(towns)]
    miles = [math.inf] * (towns - 1) + [0]
    for _ in range(towns):
        for town in range(towns - 1):
            miles[town] = min(length + miles[end] for end, length in roads[town].items())
    guesses = {town: rng.choice([0, left]) for town, left in enumerate(miles)}
    return Roads(roads, guesses), miles[0]


DETOUR = [{2: 9, 1: 2}, {2: 3}, {}]


def test_it_finds_the_shortest_plan_or_proves_there_is_none():
    statuses = set()
    for seed in range(300):
        problem, fewest = random_roads(seed)
        solution = solve(problem, Budget())
        statuses.add(solution.status)
        assert (solution.turns or math.inf) == fewest
        assert solution.optimal == (fewest < math.inf)
    assert statuses == {"solved", "unsolvable"}


def test_whenever_it_is_stopped_it_says_only_what_is_true():
    for seed in range(60):
        problem, fewest = random_roads(seed)
        for work in range(15):
            solution = solve(problem, Budget(work=work))
            assert solution.lower_bound <= fewest <= (solution.turns or math.inf)
            assert solution.status != "unsolvable" or fewest == math.inf
            assert not solution.optimal or solution.turns == fewest


def test_progress_hears_of_shorter_plans_and_higher_bounds():
    heard = []
    solve(Roads(DETOUR), Budget(), on_progress=heard.append)
    assert [(s.turns, s.lower_bound) for s in heard] == [(9, 0), (9, 2), (5, 2), (5, 5)]


def test_first_plan_stops_at_a_plan_of_the_problems_own():
    solution = solve(Roads(DETOUR, known=[["2"] * 9]), Budget(), first_plan=True)
    assert (solution.turns, solution.optimal) == (9, False)
    assert solution.reason == "stopped at the first plan"


def test_shorter_than_passes_over_longer_plans_without_calling_them_impossible():
    assert solve(Roads(DETOUR), Budget(), shorter_than=6).turns == 5
    solution = solve(Roads(DETOUR), Budget(), shorter_than=5)
    assert (solution.status, solution.lower_bound) == ("unknown", 5)


def test_a_problems_own_proof_is_passed_on():
    class Flooded(SearchProblem):
        def plans(self, budget):
            raise NoSolution("the bridge is down")

    solution = solve(Flooded(), Budget())
    assert (solution.status, solution.reason) == ("unsolvable", "the bridge is down")


def test_a_start_that_is_a_goal_needs_no_turns():
    solution = solve(Roads([{}]), Budget())
    assert (solution.plan, solution.optimal) == ((), True)


@pytest.mark.parametrize(
    ("limit", "reason"),
    [
        ({"seconds": 0}, "time ran out"),
        ({"work": 0}, "the work limit was reached"),
        ({"memory_mb": 1}, "the memory limit was reached"),
    ],
)
def test_each_limit_is_named_and_the_best_plan_kept(limit, reason):
    budget = Budget(**limit)
    time.sleep(0.05)  # memory is first measured after a moment
    solution = solve(Roads(DETOUR, known=[["2"] * 9]), budget)
    assert (solution.turns, solution.optimal, solution.reason) == (9, False, reason)


def test_a_budget_can_be_stopped_from_outside():
    budget = Budget()
    budget.stop("tea time")
    assert solve(Roads(DETOUR), budget).reason == "tea time"


def spend_for_ever(budget):
    while True:
        budget.spend()


def test_at_most_abandons_only_its_own_block():
    budget = Budget(work=100)
    with budget.at_most(50):
        with budget.at_most(10):
            spend_for_ever(budget)
        assert budget.spent == 11
        with budget.at_most(1000):
            spend_for_ever(budget)
        pytest.fail("the outer allowance was overrun")
    assert budget.spent == 51
    with pytest.raises(OutOfBudget), budget.at_most(1000):
        spend_for_ever(budget)
    assert budget.spent == 101


def test_at_most_does_not_hide_that_time_ran_out():
    budget = Budget(seconds=0)
    with pytest.raises(OutOfBudget, match="time"), budget.at_most(10):
        spend_for_ever(budget)
