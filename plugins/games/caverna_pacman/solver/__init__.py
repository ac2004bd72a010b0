"""The fewest moves that eat every dot, with the ghosts ignored."""

from caverna_pacman.solver.problem import DotsProblem

__all__ = ["DotsProblem"]
