"""Turns "take these, kill those, leave" into actions."""

from array import array
from collections.abc import Container, Iterable

from caverna import Budget
from caverna_cave.solver.board import ARROW, CELLS_PER_WORK, EXIT, FLOOR, MONSTER, Board


class Walker:
    """A caver who takes shortest walks, and shoots only the monster on the next cell."""

    def __init__(self, board: Board, budget: Budget) -> None:
        self.board, self._budget = board, budget
        self.marks = bytearray(board.marks)
        self._steps = board.steps
        self.cell = board.start
        # When a flood last got to each cell. The clock never goes back, so nothing needs wiping.
        self._reached = array("q", [0]) * len(board.marks)
        self._clock = 0
        self.quiver = board.quiver
        self.actions: list[str] = []

    def clear(self, cells: Iterable[int], enough: float = float("inf")) -> None:
        """Empty `cells`, nearest first, but stop once the quiver holds `enough`."""
        left = {cell for cell in cells if self.marks[cell] != FLOOR}
        while left and self.quiver < enough:
            self.follow(self._steps_to_nearest(left))
            left.remove(self.cell)

    def leave(self) -> list[str]:
        """Walk to the nearest exit, and give the whole plan."""
        self.follow(self._steps_to_nearest(set(self.board.cells_with(EXIT))))
        return self.actions

    def follow(self, steps: Iterable[int]) -> None:
        for step in steps:
            self.cell += step
            if self.marks[self.cell] == MONSTER:
                self.actions.append(f"shoot-{self._steps[step]}")
                self.quiver -= 1
            elif self.marks[self.cell] == ARROW:
                self.quiver += 1
            self.marks[self.cell] = FLOOR
            self.actions.append(self._steps[step])

    def _steps_to_nearest(self, targets: Container[int]) -> list[int]:
        marks, steps, reached = self.marks, tuple(self._steps), self._reached
        began = self._clock = self._clock + 1
        reached[self.cell] = began
        layer = [self.cell]
        while layer:
            self._budget.spend(1 + len(layer) // CELLS_PER_WORK)
            clock = self._clock = self._clock + 1
            behind, layer = layer, []
            for cell in behind:
                for step in steps:
                    ahead = cell + step
                    if reached[ahead] >= began:
                        continue
                    if ahead in targets:
                        return [*self._steps_to(cell), step]
                    if marks[ahead] in (FLOOR, ARROW):
                        reached[ahead] = clock
                        layer.append(ahead)
        raise AssertionError("the solver chose a target that cannot be walked to")

    def _steps_to(self, cell: int) -> list[int]:
        reached, steps = self._reached, []
        while cell != self.cell:
            steps.append(next(s for s in self._steps if reached[cell - s] == reached[cell] - 1))
            cell -= steps[-1]
        return steps[::-1]
