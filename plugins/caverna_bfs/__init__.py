"""The breadth-first navigator, for any game that names its targets."""

from typing import Any

from caverna import Cell, Flood, Game, Navigator, Survey, Target, hookimpl

_CELLS_A_CALL = 10_000  # a few milliseconds

Cells = frozenset[Cell]


class BreadthFirst(Navigator):
    """Keeps its floods until a target or an obstacle goes, so that a plain step costs no search."""

    name = "bfs"
    summary = "The next step of a shortest walk"

    def __init__(self, game: Game[Any]) -> None:
        super().__init__(game)
        self._obstacles: Cells | None = None
        self._region: Flood | None = None
        self._ways: dict[str, tuple[Cells, Flood]] = {}
        self._counts: dict[str, tuple[Cells, int]] = {}

    def survey(self, state: Any, target: str | None) -> Survey:
        here, obstacles = self.game.position(state), self.game.obstacles(state)
        targets = self.game.targets(state)
        # The player may stand on an obstacle, such as the exit just reached.
        if here in obstacles:
            obstacles -= {here}
        if not _same(obstacles, self._obstacles):
            self._obstacles, self._region = obstacles, None
            self._ways.clear()
        counts = self._count(here, [each for each in targets if each.counted_as], obstacles)
        chosen = next((each for each in targets if each.name == target), None)
        advice = self._advise(here, chosen, obstacles) if chosen else ""
        complete = counts is not None and advice is not None
        return Survey(advice=advice or "", reachable=counts or {}, complete=complete)

    def _count(self, here: Cell, targets: list[Target], obstacles: Cells) -> dict[str, int] | None:
        if not targets:
            return {}
        region = self._region
        if region is None or (region.complete and region.distance(here) is None):
            region = self._region = self.game.maze.flood([here], avoid=obstacles)
            self._counts.clear()
        region.grow(cells=_CELLS_A_CALL)
        if not region.complete:
            return None
        for target in targets:
            if target.name not in self._counts or not _same(
                self._counts[target.name][0], target.cells
            ):
                reached = sum(self._touches(region, cell, obstacles) for cell in target.cells)
                self._counts[target.name] = target.cells, reached
        return {target.name: self._counts[target.name][1] for target in targets}

    def _touches(self, region: Flood, cell: Cell, obstacles: Cells) -> bool:
        """A target that is an obstacle too is reached from the next cell."""
        cells = self.game.maze.neighbours(cell).values() if cell in obstacles else [cell]
        return any(region.distance(each) is not None for each in cells)

    def _advise(self, here: Cell, target: Target, obstacles: Cells) -> str | None:
        """None while the search is not finished."""
        if target.name not in self._ways or not _same(self._ways[target.name][0], target.cells):
            flood = self.game.maze.flood(target.cells, avoid=obstacles)
            self._ways[target.name] = target.cells, flood
        flood = self._ways[target.name][1]
        flood.grow(until=here, cells=_CELLS_A_CALL)
        distance = flood.distance(here)
        if distance is None:
            return "unreachable" if flood.complete else None
        step = flood.step_back(here)
        if step is None:
            return "here"
        return f"{target.verb if distance == 1 else 'go'} {step[0]}"


def _same(cells: Cells, others: Cells | None) -> bool:
    return cells is others or cells == others


@hookimpl
def caverna_navigators() -> list[type[Navigator]]:
    return [BreadthFirst]
