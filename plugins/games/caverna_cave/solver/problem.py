"""The cave as a search problem: decide first, then shorten, then prove."""

from caverna import Budget, NoSolution, SearchProblem
from caverna_cave.solver.board import Board
from caverna_cave.solver.chambers.first_plan import first_plan
from caverna_cave.solver.chambers.regions import Regions
from caverna_cave.solver.digging import hurry
from caverna_cave.solver.record import Plans, Record
from caverna_cave.solver.schedule import improve
from caverna_cave.state import CaveState, Terrain


class CaveProblem(SearchProblem[CaveState]):
    """`plans` ends only with a proof: it runs A* itself, on ever smaller parts of the cave."""

    def __init__(self, terrain: Terrain, state: CaveState) -> None:
        self._terrain, self._state = terrain, state
        self._manhattan = 0
        self._record: Record | None = None

    def plans(self, budget: Budget) -> Plans:
        terrain, state = self._terrain, self._state
        if state.position in terrain.exits:
            yield []
            return
        if state.position in terrain.monsters and state.position not in state.killed:
            raise NoSolution("the caver has been eaten")
        if not terrain.exits:
            raise NoSolution("the cave has no exit")
        board = Board.of(terrain.rows, state)
        self._manhattan = board.manhattan(board.start, board.nearest_exit)
        quick = None
        with budget.at_most(75 * self._manhattan):
            quick = hurry(board, budget)
        if quick:
            yield quick
        regions = Regions(board, budget)
        plan = first_plan(board, regions, budget)
        self._record = Record(board, regions, min(plan, quick or plan, key=len), budget)
        yield self._record.plan
        yield from improve(self._record)

    def lower_bound(self) -> int:
        return max(self._manhattan, self._record.bound if self._record else 0)
