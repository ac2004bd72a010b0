"""Alpha-beta search over one bot and the enemy nearest to it. The other two bots stand still."""

import math
from collections.abc import Callable
from functools import cache

from caverna import Cell
from caverna_capture_agents.situation import Situation

# Once it has looked at this many positions, it starts no deeper search.
_POSITIONS = 200
_MOST_ROUNDS = 8
# Being eaten costs five points, and a long walk back.
_KILL = 7
_DISCOUNT = 0.95


class Duel:
    def __init__(self, now: Situation, foe: Cell, promise: Callable[[Cell, Cell], float]) -> None:
        """`promise` values a position of the bot and its foe, beyond the points won on the way."""
        self._now, self._foe, self._promise = now, foe, cache(promise)
        self._steps = cache(lambda cell: (*now.maze.neighbours(cell).values(), cell))
        self._positions = 0

    def values(self) -> dict[str, float]:
        """What each action is worth, searched as deep as the count of positions allows."""
        moves, values = self._now.moves(), {}
        for rounds in range(1, _MOST_ROUNDS + 1):
            values = {
                action: self._after_mine(cell, self._foe, (), rounds, -math.inf, math.inf)
                for action, cell in moves.items()
            }
            if self._positions > _POSITIONS:
                break
        return values

    def _after_mine(
        self, me: Cell, foe: Cell, eaten: tuple[Cell, ...], rounds: int, alpha: float, beta: float
    ) -> float:
        """The bot has just stepped to `me`. The enemy now makes the move that is worst for it."""
        gain = 0.0
        if me in self._now.food and me not in eaten:
            gain, eaten = self._worth(rounds), (*eaten, me)
        if me == foe:
            return gain + self._fight(me, rounds)
        worst = math.inf
        for cell in sorted(self._steps(foe), key=lambda cell: self._promise(me, cell)):
            limit = min(beta - gain, worst)
            worst = min(worst, self._after_theirs(me, cell, eaten, rounds, alpha - gain, limit))
            if gain + worst <= alpha:
                break
        return gain + worst

    def _after_theirs(
        self, me: Cell, foe: Cell, eaten: tuple[Cell, ...], rounds: int, alpha: float, beta: float
    ) -> float:
        self._positions += 1
        loss = 0.0
        if foe in self._now.own_food and foe not in eaten:
            loss, eaten = self._worth(rounds), (*eaten, foe)
        if me == foe:
            return self._fight(me, rounds) - loss
        if rounds == 1:
            return self._promise(me, foe) - loss
        best = -math.inf
        for cell in sorted(self._steps(me), key=lambda cell: -self._promise(cell, foe)):
            limit = max(alpha + loss, best)
            best = max(best, self._after_mine(cell, foe, eaten, rounds - 1, limit, beta + loss))
            if best - loss >= beta:
                break
        return best - loss

    def _fight(self, cell: Cell, rounds: int) -> float:
        return self._worth(rounds) * (_KILL if self._now.is_home(cell) else -_KILL)

    def _worth(self, rounds_left: int) -> float:
        """Sooner counts for more."""
        return _DISCOUNT**-rounds_left
