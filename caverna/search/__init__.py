"""Search that knows no game: a problem, a budget and an anytime A*."""

from caverna.search.astar import solve
from caverna.search.budget import Budget, OutOfBudget
from caverna.search.problem import NoSolution, SearchProblem, Solution

__all__ = ["Budget", "NoSolution", "OutOfBudget", "SearchProblem", "Solution", "solve"]
