"""Any installed game as a Gymnasium environment."""

from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from caverna import CavernaError
from caverna_gym.encoder import Arrays
from caverna_gym.episode import Episode
from caverna_gym.opponents import Opponents
from caverna_gym.task import (
    METADATA,
    Info,
    TaskEnv,
    checked_options,
    checked_seed,
    require,
)


class GameEnv(TaskEnv, gymnasium.Env[Arrays, Any]):
    """An episode is a match on one of `maps`. By default its rewards add up to the match's score.

    In a game with several seats the learner has `seat`, and `opponent` plays the others. Seats are
    counted from 0.
    """

    metadata = dict(METADATA)  # noqa: RUF012

    def __init__(
        self, *, opponent: str | Path | None = None, seat: int = 0, **arguments: Any
    ) -> None:
        super().__init__(**arguments)
        task = self._task
        seats = range(task.players)
        require("seat", seat, seat in seats, " or ".join(map(str, seats)))
        if task.players == 1 and opponent is not None:
            raise CavernaError(f"{self.game_name} is played by one agent, so it takes no opponent.")
        self._seat = int(seat)
        self._opponents = Opponents(task, opponent, self._seat) if task.players > 1 else None
        self._episode: Episode | None = None
        self._under_way = False
        self.action_space = gymnasium.spaces.Discrete(len(self.action_names))
        self.observation_space = task.encoder.space(task.first_view)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Arrays, Info]:
        """Start a match. `options` may name its "map"."""
        super().reset(seed=checked_seed(seed))
        options, opponents = checked_options(options, ("map",)), self._opponents
        fog = opponents is not None and opponents.fog
        self._under_way = False
        episode = self._episode = Episode(self._task, self.np_random, options, fog=fog)
        if opponents:
            opponents.close()
            opponents.play(episode)
        self._under_way = True
        return episode.arrays(self._seat), episode.info(self._seat) | episode.identity

    def step(self, action: Any) -> tuple[Arrays, float, bool, bool, Info]:
        """Play the action with that number, and then any opponent until the learner is next."""
        episode, seat = self._episode, self._seat
        if episode is None or not self._under_way:
            raise ResetNeeded("no episode is under way. Call reset() first.")
        name = self._task.action_name(action)
        episode.events = ()
        self._under_way = False  # and so it stays, if the opponent raises an exception
        if episode.match.result is None:  # an opponent that moves first may have resigned
            episode.play(name)
        if self._opponents:
            self._opponents.play(episode)
        self._under_way = episode.match.result is None
        return episode.arrays(seat), episode.reward(seat), *episode.ended(seat), episode.info(seat)

    def action_masks(self) -> NDArray[np.bool_]:
        """`info["action_mask"]` as booleans, which is what MaskablePPO asks for."""
        return np.array(self._started().info(self._seat)["action_mask"], np.bool_)

    def render(self) -> Any:
        """The learner's view, as `render_mode` says."""
        if self.render_mode is None:
            return None
        return self._task.render(self._started().view(self._seat), self.render_mode)

    def close(self) -> None:
        """Close the opponents."""
        if self._opponents:
            self._opponents.close()

    def _started(self) -> Episode:
        if self._episode is None:
            raise ResetNeeded("no episode has begun. Call reset() first.")
        return self._episode
