"""The cave as a search problem: decide first, then shorten, then prove."""

from collections.abc import Iterable, Iterator, Sequence

from caverna import Budget, NoSolution, SearchProblem
from caverna_cave.solver.board import Board
from caverna_cave.solver.first_plan import first_plan
from caverna_cave.solver.moves import Moves, Stand
from caverna_cave.solver.regions import Regions
from caverna_cave.solver.sites import survey
from caverna_cave.state import CaveState, Terrain


class CaveProblem(SearchProblem[Stand]):
    """`plans` must run first: it finds out what A* has left to search."""

    _moves: Moves

    def __init__(self, terrain: Terrain, state: CaveState) -> None:
        self._terrain, self._state = terrain, state
        self._bound = 0

    def plans(self, budget: Budget) -> Iterator[list[str]]:
        terrain, state = self._terrain, self._state
        if state.position in terrain.exits:
            yield []
            return
        if state.position in terrain.monsters and state.position not in state.killed:
            raise NoSolution("the caver has been eaten")
        board = Board.of(terrain.rows, state.position, state.quiver, [*state.taken, *state.killed])
        regions = Regions(board, budget)
        plan = first_plan(board, regions, budget)
        yield plan
        monsters = {cell for door in regions.doors() for cell in regions.objects[door]}
        if sites := survey(board, monsters, len(plan), budget):
            self._moves = Moves(board, sites, budget)
        else:
            self._bound = len(plan)

    def lower_bound(self) -> int:
        return self._bound

    def start(self) -> Stand:
        return self._moves.start()

    def successors(self, node: Stand) -> Iterable[tuple[Stand, int]]:
        return self._moves.successors(node)

    def is_goal(self, node: Stand) -> bool:
        return self._moves.is_goal(node)

    def estimate(self, node: Stand) -> float:
        return self._moves.estimate(node)

    def actions(self, path: Sequence[Stand]) -> list[str]:
        return self._moves.actions(path)
