"""Looks for a map's mistakes, and then for its par, while the player goes on drawing."""

import threading
from collections.abc import Sequence
from concurrent.futures import CancelledError, Future
from dataclasses import dataclass, replace
from typing import Any

from caverna import DIRECTIONS, Cell, Game, InputError, MapSource, Solution, Stage
from caverna_edit.drawing import FLOOR, painted

_MOST_MISTAKES = 50


@dataclass(frozen=True, kw_only=True)
class Findings:
    par: str = "..."
    message: str = ""
    mistakes: frozenset[Cell] = frozenset()
    route: frozenset[Cell] = frozenset()
    aims: tuple[tuple[Cell, str], ...] = ()
    """The cell and direction of each action like "shoot-left"."""


class Check(threading.Thread):
    """It updates `findings` each time that it learns more."""

    def __init__(self, stage: Stage, source: MapSource) -> None:
        super().__init__(daemon=True)
        self.findings: Findings | None = None
        self._stage, self._source = stage, source
        self._search: Future[Solution] = Future()
        self._is_cancelled = False
        self.start()

    def cancel(self) -> None:
        self._is_cancelled = True
        self._search.cancel()

    def run(self) -> None:
        try:
            self._check()
        except CancelledError:
            pass
        except Exception as error:  # a fault in the game must not close the editor
            self.findings = Findings(par="none", message=f"The game fails on this map: {error!r}")

    def _check(self) -> None:
        try:
            game = self._source.load()
        except InputError as error:
            self._mark_mistakes(error)
        else:
            self._solve(game)

    def _mark_mistakes(self, error: InputError) -> None:
        """A game reports only the first mistake. Erasing that one shows the next."""
        source, cell = self._source, _cell_of(error, self._source)
        text = f"row {error.line}, column {error.column}: {error.cause}" if cell else error.cause
        found = self.findings = Findings(par="none", message=text[:1].upper() + text[1:])
        while cell and len(found.mistakes) < _MOST_MISTAKES and not self._is_cancelled:
            found = self.findings = replace(found, mistakes=found.mistakes | {cell})
            x, y = cell
            source = replace(source, rows=painted(source.rows, [(y, x, x)], FLOOR))
            try:
                source.load()
                return
            except InputError as next_error:
                cell = _cell_of(next_error, source)

    def _solve(self, game: Game[Any]) -> None:
        if game.outcome(game.start()):
            self.findings = Findings(par="none", message="The game is over before it begins.")
            return
        warning = " ".join(game.layout.warnings[:1])
        self.findings = Findings(message=warning)
        if (problem := game.search_problem(game.start())) is None:
            self.findings = Findings(par="no solver", message=warning)
            return
        self._search = self._stage.solve(game)
        if self._is_cancelled:
            self._search.cancel()
        solution = self._search.result()
        if solution.status == "unsolvable":
            self.findings = Findings(par="none", message=f"It cannot be won: {solution.reason}.")
        elif solution.plan is None:
            self.findings = Findings(par="unknown", message=f"No par: {solution.reason}.")
        else:
            par = f"{solution.turns}" if solution.optimal else f"{solution.turns} or less"
            route = _route(game, solution.plan, problem.route(solution.plan))
            self.findings = replace(route, par=par, message=warning)


def _cell_of(error: InputError, source: MapSource) -> Cell | None:
    """None if the error points at wall or floor. Then it is about the whole map."""
    x, y = (error.column or 1) - 1, (error.line or 1) - 1
    mark = source.rows[y][x : x + 1] if y < len(source.rows) else ""
    return None if mark in FLOOR + source.format.marks_for("wall") else (x, y)


def _route(game: Game[Any], plan: Sequence[str], known: list[Cell] | None) -> Findings:
    cells = [game.position(game.start()), *(known or ())]
    for action in plan if known is None else ():
        cells.append((action in DIRECTIONS and game.maze.move(cells[-1], action)) or cells[-1])
    # The game does not count blank rows and columns round the map, and the editor does.
    left, top = game.layout.first_column - 1, game.layout.first_line - 1
    cells = [(x + left, y + top) for x, y in cells]
    ways = (action.partition("-")[2] for action in plan)
    aims = tuple((cell, way) for cell, way in zip(cells, ways, strict=False) if way in DIRECTIONS)
    return Findings(route=frozenset(cells), aims=aims)
