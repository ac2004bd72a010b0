"""Any installed game as a Gymnasium environment."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from caverna import CavernaError, Controller, seat_count
from caverna_gym.encoder import Arrays
from caverna_gym.episode import Episode, Info
from caverna_gym.task import RENDER_MODES, Maps, Task, check_render_mode


class GameEnv(gymnasium.Env[Arrays, Any]):
    """An episode is a match on one of `maps`, and its rewards add up to the match's score.

    In a game with seats the learner has seat 0, and the installed agent `opponent` the others.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 8}  # noqa: RUF012

    def __init__(
        self,
        *,
        game: str,
        maps: Maps,
        settings: Mapping[str, object] | None = None,
        config: str | Path | None = None,
        max_turns: int | None = None,
        render_mode: str | None = None,
        opponent: str | None = None,
    ) -> None:
        check_render_mode(render_mode)
        self.render_mode = render_mode
        task = self._task = Task.load(game, maps, settings, config, max_turns)
        self._opponent_kinds = _opponent_kinds(task, opponent)
        self._opponents: list[Controller] = []
        self._episode: Episode | None = None

        self.action_names = task.action_names
        """The game's action for each number."""
        self.fact_names = task.fact_names
        """What each of the observation's facts is."""
        self.map_names = task.map_names
        """The maps that `reset` chooses from."""
        self.tile_names = task.tile_names
        """The meaning of each number in the observation's grid."""
        self.action_space = gymnasium.spaces.Discrete(len(self.action_names))
        self.observation_space = task.encoder.space(task.first_view)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Arrays, Info]:
        """Start a match. `options` may name its "map"."""
        super().reset(seed=seed)
        if unknown := (options or {}).keys() - {"map"}:
            raise CavernaError(f"reset() has one option, 'map', and no {min(unknown)!r}.")
        episode = self._episode = Episode(self._task, self.np_random, options or {})
        self._close_opponents()
        self._opponents = [kind() for kind in self._opponent_kinds]
        self._play_opponents(episode)
        arrays, info = episode.observe(0)
        return arrays, info | episode.identity

    def step(self, action: Any) -> tuple[Arrays, float, bool, bool, Info]:
        """Play the action with that number, and then any opponent until the learner is next."""
        episode = self._episode
        if episode is None or episode.match.result is not None:
            raise ResetNeeded("no episode is under way. Call reset() first.")
        episode.match.play(self._task.action_name(action))
        if self._opponents:
            self._play_opponents(episode)
        return episode.arrays(0), episode.reward(0), *episode.ended(0), episode.info(0)

    def action_masks(self) -> NDArray[np.bool_]:
        """`info["action_mask"]` in the form for which maskable learners ask."""
        return self._task.mask(self._started().match.observe(0).actions).astype(np.bool_)

    def render(self) -> Any:
        """The learner's view, as `render_mode` says."""
        if self.render_mode is None:
            return None
        return self._task.render(self._started().view(0), self.render_mode)

    def close(self) -> None:
        """Close the opponents."""
        self._close_opponents()

    def _close_opponents(self) -> None:
        while self._opponents:
            self._opponents.pop().close()

    def _play_opponents(self, episode: Episode) -> None:
        match = episode.match
        while match.waiting_for and (player := match.waiting_for[0]):
            match.play(self._opponents[player - 1].act(match.observe()))

    def _started(self) -> Episode:
        if self._episode is None:
            raise ResetNeeded("no episode has begun. Call reset() first.")
        return self._episode


def _opponent_kinds(task: Task, name: str | None) -> list[type[Controller]]:
    game = task.games[0]
    if seat_count(game) == 1:
        if name is not None:
            raise CavernaError(f"{game.name} is played by one agent, so it takes no opponent.")
        return []
    kind = task.registry.controllers[name or game.default_agent]
    if kind.games and game.name not in kind.games:
        raise CavernaError(f"{kind.name} plays {', '.join(kind.games)}, not {game.name}.")
    return [kind] * (seat_count(game) - 1)
