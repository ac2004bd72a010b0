"""The cave as a search problem. docs/solver.md explains the method."""

from caverna_cave.solver.problem import CaveProblem

__all__ = ["CaveProblem"]
