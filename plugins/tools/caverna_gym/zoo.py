"""Any installed game as a PettingZoo environment, with an agent for each seat."""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils.seeding import np_random
from numpy.typing import NDArray
from pettingzoo import AECEnv, ParallelEnv

from caverna_gym.encoder import Arrays, Encoder
from caverna_gym.episode import Episode
from caverna_gym.task import (
    METADATA,
    BadAction,
    Info,
    TaskEnv,
    checked_options,
    checked_seed,
    shape_for,
)

__all__ = ["GameAECEnv", "GameParallelEnv"]

# mypy: disable-error-code="misc"


class _Seats(TaskEnv):
    """What the two kinds of environment share."""

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        task, game = self._task, self._task.maps.games[0]
        self.metadata = METADATA | {
            "name": f"caverna_{game.name}_v0",
            "is_parallelizable": len(game.movers(game.start())) == game.players,
        }
        self._seats = {f"player_{seat}": seat for seat in range(game.players)}
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        actions = len(task.action_names)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self._seats}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self._seats}
        rows, columns = shape_for([each.overview(each.start()) for each in task.maps.games])
        shape = max(rows, task.shape[0]), max(columns, task.shape[1])
        self._state_encoder = Encoder(type(game), shape)
        self.state_space = spaces.Box(0, len(self.tile_names) - 1, shape, np.uint8)
        """That of `state`."""
        self._rng = np_random()[0]
        self._episode: Episode | None = None

    def state(self) -> NDArray[np.uint8]:
        """The whole board with no fog, as tile numbers. It is for critics, and not for players."""
        match = self._started().match
        return self._state_encoder.grid(match.game.overview(match.state))

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        """The numbers of `action_names`."""
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        """That of the seat's view as arrays, with its action mask."""
        return self.observation_spaces[agent]

    def render(self) -> Any:
        """The first seat's view, as `render_mode` says."""
        if self.render_mode is None:
            return None
        return self._task.render(self._started().view(0), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _start(self, seed: int | None, options: Info | None) -> Episode:
        if seed is not None:
            self._rng = np_random(checked_seed(seed))[0]
        # PettingZoo's own checks pass options that no environment has, so none is refused.
        options = checked_options(options, known=None)
        self._episode = Episode(self._task, self._rng, options, fog=False)
        self.agents = list(self._seats)
        return self._episode

    def _started(self) -> Episode:
        if self._episode is None:
            raise ResetNeeded("no episode has begun. Call reset() first.")
        return self._episode

    def _under_way(self) -> Episode:
        if not self.agents:
            raise ResetNeeded("no episode is under way. Call reset() first.")
        return self._started()

    def _new_observation_space(self) -> spaces.Dict:
        view: Any = self._task.encoder.space(self._task.first_view)
        mask = spaces.Box(0, 1, (len(self.action_names),), np.int8)
        return spaces.Dict(**view, observation=spaces.flatten_space(view), action_mask=mask)

    def _observation(self, episode: Episode, seat: int) -> Arrays:
        """The libraries that train on PettingZoo look for "observation" and "action_mask"."""
        arrays = episode.arrays(seat)
        flat = np.concatenate([each.ravel() for each in arrays.values()])
        return arrays | {"observation": flat, "action_mask": episode.info(seat)["action_mask"]}

    def _infos(self, episode: Episode) -> dict[str, Info]:
        movers = episode.match.waiting_for
        return {
            agent: episode.info(seat) | episode.identity | {"to_move": seat in movers}
            for agent, seat in self._seats.items()
        }

    def _endings(self, episode: Episode) -> tuple[dict[str, bool], dict[str, bool]]:
        ended = {agent: episode.ended(seat) for agent, seat in self._seats.items()}
        return {a: each[0] for a, each in ended.items()}, {a: each[1] for a, each in ended.items()}

    def _play(self, episode: Episode, actions: list[str]) -> dict[str, float]:
        """A whole turn, with an action for each mover. It returns the rewards."""
        episode.events = ()
        for action in actions:
            episode.play(action)
        return {agent: episode.reward(seat) for agent, seat in self._seats.items()}


class GameParallelEnv(_Seats, ParallelEnv):
    """A step is a turn. It ignores the action of a seat whose `info["to_move"]` is False."""

    agents: list[str]
    """One for each seat, until the match is over."""

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, Arrays], dict[str, Info]]:
        """Start a match. `options` may name its "map"."""
        episode = self._start(seed, options)
        return self._arrays(episode), self._infos(episode)

    def step(self, actions: Mapping[str, Any]) -> tuple[dict[str, Any], ...]:
        """Play a turn, from the number of an action for each agent that is to move."""
        episode = self._under_way()
        movers = [self.possible_agents[seat] for seat in episode.match.waiting_for]
        if missing := [agent for agent in movers if agent not in actions]:
            raise BadAction(f"there is no action for {missing[0]}, which is to move.")
        rewards = self._play(episode, [self._task.action_name(actions[each]) for each in movers])
        if episode.match.result is not None:
            self.agents = []
        return self._arrays(episode), rewards, *self._endings(episode), self._infos(episode)

    def _arrays(self, episode: Episode) -> dict[str, Arrays]:
        return {agent: self._observation(episode, seat) for agent, seat in self._seats.items()}


class GameAECEnv(_Seats, AECEnv):
    """A step is one seat's answer. The movers of one turn do not see each other's."""

    agent_selection: str
    """The agent whose answer is due."""
    rewards: dict[str, float]
    terminations: dict[str, bool]
    truncations: dict[str, bool]
    infos: dict[str, Info]

    def reset(self, seed: int | None = None, options: Info | None = None) -> None:
        """Start a match. `options` may name its "map"."""
        episode = self._start(seed, options)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self._skip_agent_selection = None
        self._held: list[str] = []
        self._select_agent(episode)

    def observe(self, agent: str) -> Arrays:
        """That seat's view as arrays, with its action mask."""
        return self._observation(self._started(), self._seats[agent])

    def step(self, action: Any) -> None:
        """Answer for `agent_selection`: the number of an action, or None once it is done."""
        episode = self._under_way()
        if episode.match.result is not None:
            self._was_dead_step(action)
            return
        self._held.append(self._task.action_name(action))
        self._cumulative_rewards[self.agent_selection] = 0
        self._clear_rewards()
        if len(self._held) == len(episode.match.waiting_for):
            self.rewards, self._held = self._play(episode, self._held), []
            self._accumulate_rewards()
        self._select_agent(episode)

    def _select_agent(self, episode: Episode) -> None:
        self.terminations, self.truncations = self._endings(episode)
        self.infos = self._infos(episode)
        waiting = episode.match.waiting_for[len(self._held) :]
        self.agent_selection = self.possible_agents[waiting[0] if waiting else 0]
