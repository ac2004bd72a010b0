"""The search problem that every game without chance gets for free."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import Any, Protocol

from caverna.engine.chance import NoChance
from caverna.engine.maze import Cell
from caverna.engine.search import SearchProblem


class _Rules(Protocol):
    """The part of `Game` that is needed here. Importing `Game` would make a circle."""

    @property
    def actions(self) -> Sequence[str]: ...
    def step(self, state: Any, action: str, rng: Random) -> Any: ...
    def outcome(self, state: Any) -> str | None: ...
    def position(self, state: Any) -> Cell: ...


class StepwiseProblem(SearchProblem[Any]):
    """Nodes are the game's own states, a turn apart."""

    def __init__(self, game: _Rules, state: Any) -> None:
        self._game, self._state = game, state
        self._no_chance = NoChance(
            "this game has chance, and no `search_problem` that allows for it."
        )

    def start(self) -> Any:
        return self._state

    def successors(self, node: Any) -> Iterator[tuple[Any, int]]:
        return ((state, 1) for _, state in self._turns(node))

    def is_goal(self, node: Any) -> bool:
        return self._game.outcome(node) == "won"

    def actions(self, path: Sequence[Any]) -> list[str]:
        return [
            next(action for action, state in self._turns(before) if state == after)
            for before, after in pairwise(path)
        ]

    def route(self, plan: Sequence[str]) -> list[Cell]:
        state, cells = self._state, []
        for action in plan:
            state = self._game.step(state, action, self._no_chance).state
            cells.append(self._game.position(state))
        return cells

    def _turns(self, state: Any) -> Iterator[tuple[str, Any]]:
        game = self._game
        if game.outcome(state) is None:
            # Try every action and not only the useful ones, because waiting may let a danger pass.
            for action in game.actions:
                yield action, game.step(state, action, self._no_chance).state
