"""One match, in the terms of reinforcement learning."""

from typing import Any

import numpy as np

from caverna import Cell, Game, Match, Registry, View
from caverna_gym.encoder import Arrays
from caverna_gym.maps import pack, plugins, unpack
from caverna_gym.rewards import event_name
from caverna_gym.task import Info, Task

MATCH_SEEDS = 1_000_000_000


class Episode:
    def __init__(self, task: Task, rng: np.random.Generator, options: Info, *, fog: bool) -> None:
        """`fog` is for the agents that the match itself observes for: the opponents."""
        self._task = task
        index, seed = int(rng.integers(len(task.maps.games))), int(rng.integers(MATCH_SEEDS))
        if "map" in options:
            index = task.maps.index(options["map"])
        self._begin(task.maps.game(index, seed), seed, fog, plugins())
        self.events: tuple[str, ...] = ()
        """What has happened in this step. The environment empties it before each."""
        self._scores = [0.0] * task.players
        self._visited: list[set[Cell]] = [{seat.position(self.match.state)} for seat in self._seats]

    @property
    def identity(self) -> Info:
        return {"map": self.match.game.layout.name, "seed": self.match.seed}

    def play(self, action: object, reason: str = "") -> None:
        """Answer for the first seat that the match is waiting for."""
        if events := self.match.play(action, reason=reason).events:
            self.events += tuple(map(event_name, events))

    def view(self, player: int) -> View:
        return self._task.view(self._seats[player], self.match.state)

    def arrays(self, player: int) -> Arrays:
        return self._task.encoder.encode(self.view(player))

    def info(self, player: int) -> Info:
        seat, match = self._seats[player], self.match
        mask = self._task.mask(seat.useful_actions(match.state) or seat.actions)
        info = {"action_mask": mask, "events": self.events}
        if not match.results:
            return info
        result = match.results[player]
        return {**info, "outcome": result.outcome, "reason": result.reason}

    def reward(self, player: int) -> float:
        """What the seat has earned in this step. Call it once for each step."""
        seat, match, before = self._seats[player], self.match, self._scores[player]
        score = self._scores[player] = float(seat.score(match.state, match.turn))
        if not self._task.is_shaped:
            return score - before
        earned = ["step", *self.events]
        if match.results:
            earned.append(match.results[player].outcome)
        if (cell := seat.position(match.state)) not in self._visited[player]:
            self._visited[player].add(cell)
            earned.append("new-cell")
        weight = self._task.weights.get
        return weight("point", 0.0) * (score - before) + sum(weight(each, 0.0) for each in earned)

    def ended(self, player: int) -> tuple[bool, bool]:
        """Whether it is terminated, and whether it is truncated."""
        if not self.match.results:
            return False, False
        truncated = self.match.results[player].outcome == "turn-limit"
        return not truncated, truncated

    def _begin(self, game: Game[Any], seed: int, fog: bool, registry: Registry | None) -> None:
        limit = self._task.turn_limit(game)
        self.match = Match(game, seed=seed, max_turns=limit, fog=fog, registry=registry)
        self._seats = [game.for_player(player) for player in range(game.players)]

    def __getstate__(self) -> tuple[Any, ...]:
        match, games = self.match, self._task.maps.games
        game = games.index(match.game) if match.game in games else pack(match.game)
        rngs = [match.observe(player).rng.getstate() for player in range(match.players)]
        plain = {name: each for name, each in vars(self).items() if name not in ("match", "_seats")}
        start = game, match.seed, match.fog
        return plain, start, match.actions, match.checkpoint(), match.results, rngs

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        plain, (game, seed, fog), actions, checkpoint, results, rngs = saved
        vars(self).update(plain)
        game = self._task.maps.games[game] if isinstance(game, int) else unpack(game)
        # A copy is for looking ahead, so plugins are not told about its turns.
        self._begin(game, seed, fog, None)
        match = self.match
        match.actions += actions
        match.rewind(checkpoint)
        for player, state in enumerate(rngs):
            match.observe(player).rng.setstate(state)
        if results:
            match.results, match.result, match.waiting_for = results, results[0], ()
