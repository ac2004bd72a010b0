"""Any installed game as a PettingZoo environment, with an agent for each seat."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import gymnasium
from gymnasium.error import InvalidAction, ResetNeeded
from gymnasium.utils.seeding import np_random
from pettingzoo import AECEnv, ParallelEnv

from caverna import seat_count
from caverna_gym.encoder import Arrays
from caverna_gym.episode import Episode, Info
from caverna_gym.task import RENDER_MODES, Maps, Task, check_render_mode

__all__ = ["GameAECEnv", "GameParallelEnv"]

# mypy: disable-error-code="misc"


class _Seats:
    """What the two kinds of environment share."""

    def __init__(
        self,
        *,
        game: str,
        maps: Maps,
        settings: Mapping[str, object] | None = None,
        config: str | Path | None = None,
        max_turns: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        check_render_mode(render_mode)
        self.render_mode = render_mode
        task = self._task = Task.load(game, maps, settings, config, max_turns)
        self.metadata = {
            "name": f"caverna_{game}_v0",
            "render_modes": RENDER_MODES,
            "render_fps": 8,
        }
        self.action_names, self.fact_names = task.action_names, task.fact_names
        self.map_names, self.tile_names = task.map_names, task.tile_names
        self._seats = {f"player_{seat}": seat for seat in range(seat_count(task.games[0]))}
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        actions = len(task.action_names)
        self.action_spaces = {agent: gymnasium.spaces.Discrete(actions) for agent in self._seats}
        self.observation_spaces = {
            agent: task.encoder.space(task.first_view) for agent in self._seats
        }
        self._rng = np_random()[0]
        self._episode: Episode | None = None

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        """The numbers of `action_names`."""
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        """That of the seat's view, as arrays."""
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
            self._rng = np_random(seed)[0]
        self._episode = Episode(self._task, self._rng, options or {})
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
        for action in actions:
            episode.match.play(action)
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
            raise InvalidAction(f"there is no action for {missing[0]}, which is to move.")
        rewards = self._play(episode, [self._task.action_name(actions[each]) for each in movers])
        if episode.match.result is not None:
            self.agents = []
        return self._arrays(episode), rewards, *self._endings(episode), self._infos(episode)

    def _arrays(self, episode: Episode) -> dict[str, Arrays]:
        return {agent: episode.arrays(seat) for agent, seat in self._seats.items()}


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
        """That seat's view, as arrays."""
        return self._started().arrays(self._seats[agent])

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
