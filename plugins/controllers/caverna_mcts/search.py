"""Decoupled open-loop UCT.

Open-loop: a node stands for a sequence of actions and not for a state, so chance needs no nodes of
its own. Decoupled: each mover of a turn chooses by its own statistics, blind to the others.
"""

import math
from collections import Counter
from typing import Any

from caverna import Cell, Game, Observation

_EXPLORATION = 0.7
_ROLLOUT_TURNS = 12
_DRAWS = 4
# A simulation that reaches the end of the game is charged only this share of its turns.
_ENDING_COST = 0.2
_DISCOUNT = 0.97  # a quicker win, and a slower loss, is better
_ENDINGS = {"won": 1.0, "lost": -1.0}
_SCORE_WEIGHT = 0.5
_NOVELTY_WEIGHT = 0.2


class _Node:
    __slots__ = ("children", "tallies", "visits")

    def __init__(self) -> None:
        self.visits = 0
        self.children: dict[tuple[str, ...], _Node] = {}
        self.tallies: dict[tuple[int, str], list[float]] = {}
        """For a player and an action: how often it was tried, and the sum of what came of it."""


class Search:
    def __init__(self, observation: Observation, visits: Counter[Cell]) -> None:
        """`visits` counts the cells that the agent has stood on in the match."""
        self._game: Game[Any] = observation.game
        self._me, self._actions = observation.player, observation.actions
        self._seats = [self._game.for_player(player) for player in range(observation.players)]
        self._start, self._turn, self._rng = observation.state, observation.turn, observation.rng
        self._visits = visits
        self._start_scores = [seat.score(self._start, self._turn) for seat in self._seats]
        self._largest_gain = 0.0
        self._lowest, self._highest = math.inf, -math.inf
        self._root, self._steps = _Node(), 0

    def best_action(self, steps: int) -> str:
        # Where seats move in turn and the end is near, more search finds the exact best move.
        in_turn = len(self._seats) > 1 and len(self._game.movers(self._start)) == 1
        ending_cost = _ENDING_COST if in_turn else 1
        spent = 0.0
        while spent < steps:
            self._steps = 0
            last = self._simulate()
            spent += self._steps * (ending_cost if self._is_over(last) else 1)

        def merit(action: str) -> tuple[float, float]:
            tries, total = self._root.tallies.get((self._me, action), (0, 0))
            return tries, total

        return max(self._actions, key=merit)

    def _simulate(self) -> Any:
        """Go down the tree, add a node, play on at random, and pass the result up.

        It returns the last state.
        """
        node, state = self._root, self._start
        path: list[tuple[_Node, dict[int, str]]] = []
        while not path or (node.visits and not self._is_over(state)):
            chosen = {
                player: self._select(node, player, state) for player in self._game.movers(state)
            }
            path.append((node, chosen))
            state = self._step(state, chosen)
            node = node.children.setdefault(tuple(chosen.values()), _Node())
        node.visits += 1
        turns, leaf = len(path), state
        while turns < len(path) + _ROLLOUT_TURNS and not self._is_over(state):
            state = self._random_turn(state)
            turns += 1
        values = self._values(state, turns, leaf)
        for node, chosen in path:
            node.visits += 1
            for player, action in chosen.items():
                tally = node.tallies.setdefault((player, action), [0, 0])
                tally[0] += 1
                tally[1] += values[player]
        return state

    def _random_turn(self, state: Any) -> Any:
        """A lone mover retries a move that loses at once, so that nearby danger is not fatal."""
        movers = self._game.movers(state)
        for _ in range(_DRAWS):
            after = self._step(state, {each: self._any_action(each, state) for each in movers})
            if len(movers) > 1 or self._seats[movers[0]].outcome(after) != "lost":
                break
        return after

    def _select(self, node: _Node, player: int, state: Any) -> str:
        actions, tallies = self._useful(player, state), node.tallies
        if untried := [action for action in actions if (player, action) not in tallies]:
            return untried[int(self._rng.random() * len(untried))]
        # Scaled to the values met so far, since they may all lie close together.
        spread = _EXPLORATION * (self._highest - self._lowest or 1)
        log_visits = math.log(node.visits)

        def upper_bound(action: str) -> float:
            tries, total = tallies[player, action]
            return total / tries + spread * math.sqrt(log_visits / tries)

        return max(actions, key=upper_bound)

    def _values(self, state: Any, turns: int, leaf: Any) -> list[float]:
        """For each seat: the ending, and the points that it gained over the others."""
        seats = self._seats
        gains = [
            seat.score(state, self._turn + turns) - before
            for seat, before in zip(seats, self._start_scores, strict=True)
        ]
        if len(seats) > 1:
            gains = [gain - (sum(gains) - gain) / (len(seats) - 1) for gain in gains]
        self._largest_gain = max(self._largest_gain, *map(abs, gains))
        weight = _SCORE_WEIGHT / (self._largest_gain or 1)
        values = [
            _DISCOUNT**turns * (_ENDINGS.get(seat.outcome(state) or "", 0) + weight * gain)
            for seat, gain in zip(seats, gains, strict=True)
        ]
        # With no reward in sight, this leads it to ground that it has not yet covered.
        values[self._me] += _NOVELTY_WEIGHT / (1 + self._visits[seats[self._me].position(leaf)])
        self._lowest, self._highest = min(self._lowest, *values), max(self._highest, *values)
        return values

    def _any_action(self, player: int, state: Any) -> str:
        actions = self._useful(player, state)
        return actions[int(self._rng.random() * len(actions))]

    def _useful(self, player: int, state: Any) -> tuple[str, ...]:
        return self._seats[player].useful_actions(state) or self._game.actions

    def _step(self, state: Any, chosen: dict[int, str]) -> Any:
        self._steps += 1
        return self._game.step_all(state, chosen, self._rng).state

    def _is_over(self, state: Any) -> bool:
        return all(seat.outcome(state) for seat in self._seats)
