"""Search that knows no game: a problem, a budget and an anytime A*."""

from caverna.engine.search.budget import Budget, OutOfBudget
from caverna.engine.search.problem import NoSolution, SearchProblem, Solution
from caverna.engine.search.solving import solve

__all__ = ["Budget", "NoSolution", "OutOfBudget", "SearchProblem", "Solution", "solve"]
