"""Turns "take these, kill those, leave" into actions."""

from collections.abc import Container, Iterable

from caverna import Budget
from caverna_cave.solver.board import ARROW, CELLS_PER_WORK, EXIT, FLOOR, MONSTER, Board


class Walker:
    """A caver who takes shortest walks, and shoots only the monster on the next cell."""

    def __init__(self, board: Board, budget: Budget) -> None:
        self._board = board
        self._budget = budget
        self._marks = bytearray(board.marks)
        self._steps = board.steps
        self._cell = board.start
        self.quiver = board.quiver
        self.actions: list[str] = []

    def clear(self, cells: Iterable[int], enough: float = float("inf")) -> None:
        """Empty `cells`, nearest first, but stop once the quiver holds `enough`."""
        left = {cell for cell in cells if self._marks[cell] != FLOOR}
        while left and self.quiver < enough:
            self._walk_to_nearest(left)
            left.remove(self._cell)

    def leave(self) -> list[str]:
        """Walk to the nearest exit, and give the whole plan."""
        self._walk_to_nearest(set(self._board.cells_with(EXIT)))
        return self.actions

    def _walk_to_nearest(self, targets: Container[int]) -> None:
        for step in self._steps_to_nearest(targets):
            self._cell += step
            if self._marks[self._cell] == MONSTER:
                self.actions.append(f"shoot-{self._steps[step]}")
                self.quiver -= 1
            elif self._marks[self._cell] == ARROW:
                self.quiver += 1
            self._marks[self._cell] = FLOOR
            self.actions.append(self._steps[step])

    def _steps_to_nearest(self, targets: Container[int]) -> list[int]:
        marks, steps = self._marks, tuple(self._steps)
        entered_by = {self._cell: 0}
        layer = [self._cell]
        while layer:
            self._budget.spend(1 + len(layer) // CELLS_PER_WORK)
            behind, layer = layer, []
            for cell in behind:
                for step in steps:
                    ahead = cell + step
                    if ahead in targets:
                        return [*_trace_back(cell, entered_by), step]
                    if marks[ahead] in (FLOOR, ARROW) and ahead not in entered_by:
                        entered_by[ahead] = step
                        layer.append(ahead)
        raise AssertionError("the solver chose a target that cannot be walked to")


def _trace_back(cell: int, entered_by: dict[int, int]) -> list[int]:
    steps = []
    while step := entered_by[cell]:
        steps.append(step)
        cell -= step
    return steps[::-1]
