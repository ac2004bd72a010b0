"""One match, in the terms of reinforcement learning."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from caverna import Match, Registry, View
from caverna_gym.encoder import Arrays
from caverna_gym.task import Task

Info = dict[str, Any]

_MATCH_SEEDS = 1_000_000_000


class Episode:
    def __init__(self, task: Task, rng: np.random.Generator, options: Mapping[str, Any]) -> None:
        self._task = task
        named = "map" in options
        self._map = task.map_index(options["map"]) if named else int(rng.integers(len(task.games)))
        self.match = self._new_match(int(rng.integers(_MATCH_SEEDS)), task.registry)
        self._paid = [0.0] * self.match.players

    @property
    def identity(self) -> Info:
        return {"map": self.match.game.layout.name, "seed": self.match.seed}

    def observe(self, player: int) -> tuple[Arrays, Info]:
        return self.arrays(player), self.info(player)

    def view(self, player: int) -> View:
        return self._seats[player].view(self.match.state)

    def arrays(self, player: int) -> Arrays:
        return self._task.encoder.encode(self.view(player))

    def info(self, player: int) -> Info:
        seat, match = self._seats[player], self.match
        info = {"action_mask": self._task.mask(seat.useful_actions(match.state) or seat.actions)}
        if not match.results:
            return info
        result = match.results[player]
        return {**info, "outcome": result.outcome, "reason": result.reason}

    def reward(self, player: int) -> float:
        """The change in the seat's score since it was last asked for."""
        before = self._paid[player]
        score = self._paid[player] = float(
            self._seats[player].score(self.match.state, self.match.turn)
        )
        return score - before

    def ended(self, player: int) -> tuple[bool, bool]:
        """Whether it is terminated, and whether it is truncated."""
        if not self.match.results:
            return False, False
        truncated = self.match.results[player].outcome == "turn-limit"
        return not truncated, truncated

    def _new_match(self, seed: int, registry: Registry | None) -> Match[Any]:
        game = self._task.games[self._map]
        limit = self._task.max_turns or game.turn_limit
        match = Match(game, seed=seed, max_turns=limit, registry=registry)
        self._seats = [game.for_player(player) for player in range(match.players)]
        return match

    def __getstate__(self) -> tuple[Any, ...]:
        match = self.match
        rngs = [match.observe(player).rng.getstate() for player in range(match.players)]
        moment = match.seed, match.actions, match.checkpoint(), match.results, rngs
        return self._task, self._map, self._paid, moment

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        self._task, self._map, self._paid, (seed, actions, checkpoint, results, rngs) = saved
        # A copy is for looking ahead, of which plugins do not hear.
        match = self.match = self._new_match(seed, None)
        match.actions += actions
        match.rewind(checkpoint)
        for player, state in enumerate(rngs):
            match.observe(player).rng.setstate(state)
        if results:
            match.results, match.result, match.waiting_for = results, results[0], ()
