"""Greedy best-first search. It wins a vast but easy cave before that could be mapped."""

from heapq import heappop, heappush

from caverna import Budget
from caverna_cave.solver.board import ARROW, EXIT, MONSTER, WALL, Board

_EXPANSIONS_A_STEP = 25


def greedy_plan(board: Board, budget: Budget) -> list[str] | None:
    """A plan that enters no cell twice, if one is found soon. Failure proves nothing."""
    marks, steps = board.marks, tuple(board.steps)
    entered_by = {board.start: 0}
    queue = [(0, board.start, board.quiver)]
    for _ in range(_EXPANSIONS_A_STEP * board.manhattan(board.start, board.nearest_exit)):
        if not queue:
            break
        budget.spend()
        _, cell, quiver = heappop(queue)
        if marks[cell] == EXIT:
            return _actions_to(cell, entered_by, board)
        for step in steps:
            ahead = cell + step
            left = quiver + (marks[ahead] == ARROW) - (marks[ahead] == MONSTER)
            if marks[ahead] != WALL and left >= 0 and ahead not in entered_by:
                entered_by[ahead] = step
                heappush(queue, (board.manhattan(ahead, board.nearest_exit), ahead, left))
    return None


def _actions_to(cell: int, entered_by: dict[int, int], board: Board) -> list[str]:
    actions, directions = [], board.steps
    while step := entered_by[cell]:
        actions.append(directions[step])
        if board.marks[cell] == MONSTER:
            actions.append(f"shoot-{directions[step]}")
        cell -= step
    return actions[::-1]
