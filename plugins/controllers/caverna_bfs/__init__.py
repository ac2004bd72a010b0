"""The breadth-first navigator, for any game that names its targets."""

from collections.abc import Sequence
from typing import Any

from caverna import Cell, Flood, Game, Navigator, Survey, Target, hookimpl

_CELLS_A_CALL = 10_000  # a few milliseconds
_UNREACHABLE = "unreachable"

Cells = frozenset[Cell]


class BreadthFirst(Navigator):
    """Keeps its floods until a target or an obstacle goes, so that a plain step costs no search."""

    name = "bfs"
    summary = "The next step of a shortest walk"

    def __init__(self, game: Game[Any]) -> None:
        super().__init__(game)
        self._maze = game.maze
        self._obstacles: Cells | None = None
        self._region: Flood | None = None
        self._ways: dict[tuple[str, bool], tuple[Cells, Flood]] = {}
        self._counts: dict[str, tuple[Cells, int]] = {}

    def survey(self, state: Any, target: str | None) -> Survey:
        here, obstacles = self.game.position(state), self.game.obstacles(state)
        targets = self.game.targets(state)
        # The player may stand on an obstacle, such as the exit just reached.
        if here in obstacles:
            obstacles -= {here}
        maze = self.game.maze_in(state)
        if maze is not self._maze or not _same(obstacles, self._obstacles):
            self._maze, self._obstacles, self._region = maze, obstacles, None
            self._ways.clear()
        counts = self._count(here, [each for each in targets if each.counted_as], obstacles)
        chosen = next((each for each in targets if each.name == target), None)
        advice, direction = self._advise(state, here, chosen, obstacles) if chosen else ("", "")
        reason: str | None = ""
        if chosen and advice == _UNREACHABLE:
            reason = self._explain(here, chosen, targets, obstacles)
        complete = None not in (counts, advice, reason)
        return Survey(
            advice=advice or "",
            direction=direction,
            reason=reason or "",
            reachable=counts or {},
            complete=complete,
        )

    def _count(self, here: Cell, targets: list[Target], obstacles: Cells) -> dict[str, int] | None:
        if not targets:
            return {}
        region = self._region
        if region is None or (region.complete and region.distance(here) is None):
            region = self._region = self._maze.flood([here], avoid=obstacles)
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
        cells = self._maze.neighbours(cell).values() if cell in obstacles else [cell]
        return any(region.distance(each) is not None for each in cells)

    def _advise(
        self, state: Any, here: Cell, target: Target, obstacles: Cells
    ) -> tuple[str | None, str]:
        """The advice, and its direction if it has one. None while the search is not finished."""
        flood = self._way(here, target, obstacles)
        distance = flood.distance(here)
        if distance is None:
            return _UNREACHABLE if flood.complete else None, ""
        step = flood.step_back(here)
        if step is None:
            return "here", ""
        verb, direction = target.verb if distance == 1 else "go", step[0]
        action = f"{verb}-{direction}"
        if action in self.game.actions and action not in self.game.useful_actions(state):
            return f"cannot {verb} now", ""
        return f"{verb} {direction}", direction

    def _explain(
        self, here: Cell, target: Target, targets: Sequence[Target], obstacles: Cells
    ) -> str | None:
        """Names the first obstacle on the walk that only walls would allow."""
        if not target.cells:
            return f"There is no {target.name} to go to."
        flood = self._way(here, target, frozenset())
        if flood.distance(here) is None:
            return f"Walls shut off every {target.name}." if flood.complete else None
        while here not in obstacles and (step := flood.step_back(here)):
            here = step[1]
        name = next((each.name for each in targets if here in each.cells), "obstacle")
        return f"{'An' if name[0] in 'aeiou' else 'A'} {name} blocks the way."

    def _way(self, here: Cell, target: Target, avoid: Cells) -> Flood:
        """The flood from the target, grown by one slice towards the player."""
        key = target.name, bool(avoid)
        if key not in self._ways or not _same(self._ways[key][0], target.cells):
            self._ways[key] = target.cells, self._maze.flood(target.cells, avoid=avoid)
        flood = self._ways[key][1]
        flood.grow(until=here, cells=_CELLS_A_CALL)
        return flood


def _same(cells: Cells, others: Cells | None) -> bool:
    return cells is others or cells == others


@hookimpl
def caverna_navigators() -> list[type[Navigator]]:
    return [BreadthFirst]
