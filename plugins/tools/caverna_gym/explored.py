"""The map that the player has explored, as one-hot planes round the player."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv, VectorWrapper
from gymnasium.vector.utils import batch_space
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from caverna import DIRECTIONS, CavernaError, Game, View
from caverna_cave import Cave
from caverna_gym.encoder import Arrays, Encoder
from caverna_gym.maps import plugins
from caverna_gym.task import Info, TaskEnv, require, whole_number

_VISITS = np.array([1, 2, 4, 8], np.uint8)
_NEVER_SEEN = 255
_GROWTH = 8


class MapMemory:
    """Gives an agent in a match the observations that `ExploredMap` gave it in training.

    It remembers the views of one match, so make a new one for each.
    """

    def __init__(self, game: type[Game[Any]], radius: int = 6) -> None:
        self._game, self._encoder = game, Encoder(game)
        self._memory = _Memories(game, radius, size=1)
        self._has_begun = False

    def encode(self, view: View, last_action: str | int | None) -> Arrays:
        """Call it once in each turn. `last_action` is a name or a number, and None at the start."""
        return self._encode(self._encoder.encode(view), last_action)

    def _encode(self, arrays: Arrays, action: str | int | None) -> Arrays:
        names = self._game.actions
        if action is None or not self._has_begun:
            self._memory.forget(np.array([True]))
            self._has_begun = True
        else:
            number = names.index(action) if isinstance(action, str) and action in names else action
            require("last_action", action, number in range(len(names)), "an action of the game")
            self._memory.move(np.array([number], np.intp))
        batch = self._memory.see({key: each[None] for key, each in arrays.items()})
        return {key: each[0] for key, each in batch.items()}


class ExploredMap(
    gymnasium.Wrapper[Arrays, Any, Arrays, Any], gymnasium.utils.RecordConstructorArgs
):
    """Observations become the "facts", and "planes" of the map within `radius` of the player.

    There is a plane for each tile number, and four for cells visited 1, 2, 4 and 8 times or more.
    """

    def __init__(self, env: gymnasium.Env[Arrays, Any], radius: int = 6) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self, radius=radius)
        gymnasium.Wrapper.__init__(self, env)
        game = plugins().games[env.get_wrapper_attr("game_name")]
        self._memory = MapMemory(game, radius)
        self.observation_space = _space(game, radius, env.observation_space)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Arrays, Info]:
        """Start with nothing explored."""
        arrays, info = self.env.reset(seed=seed, options=options)
        return self._memory._encode(arrays, None), info

    def step(self, action: Any) -> Any:
        """Play the action, and add the new view to the map."""
        arrays, *rest = self.env.step(action)
        return self._memory._encode(arrays, int(action)), *rest


class VectorExploredMap(VectorWrapper):
    """`ExploredMap` for the batched cave."""

    def __init__(self, env: VectorEnv[Any, Any, Any], radius: int = 6) -> None:
        super().__init__(env)
        if not isinstance(env.unwrapped, TaskEnv):
            raise CavernaError(
                "VectorExploredMap needs the batched cave. "
                "For any other vector, pass wrappers=[ExploredMap] to make_vec."
            )
        if env.metadata["autoreset_mode"] is AutoresetMode.SAME_STEP:
            raise CavernaError("VectorExploredMap needs the autoreset mode NextStep or Disabled.")
        self._memory = _Memories(Cave, radius, env.num_envs)
        self._ended = np.zeros(env.num_envs, np.bool_)
        self.single_observation_space = _space(Cave, radius, env.single_observation_space)
        self.observation_space = batch_space(self.single_observation_space, env.num_envs)

    def reset(self, *, seed: Any = None, options: Info | None = None) -> tuple[Arrays, Info]:
        """Start with nothing explored, in the caves that are reset."""
        arrays, info = self.env.reset(seed=seed, options=options)
        self._memory.forget(info["_map"])
        self._ended &= ~info["_map"]
        return self._memory.see(arrays), info

    def step(self, actions: Any) -> Any:
        """Play the actions, and add the new views to the maps."""
        arrays, rewards, terminated, truncated, info = self.env.step(actions)
        self._memory.move(np.asarray(actions, np.intp))
        self._memory.forget(self._ended)
        self._ended = terminated | truncated
        return self._memory.see(arrays), rewards, terminated, truncated, info


class _Memories:
    """A sheet for each player, on which the views are pasted. The sheets grow as players roam.

    The cave's window scrolls and tells no position, so its place on the sheet is worked out from
    the actions. Other games show the whole board, which stays in one place.
    """

    def __init__(self, game: type[Game[Any]], radius: int, size: int) -> None:
        tiles = Encoder(game).tiles
        self._radius, self._each = whole_number("radius", radius, least=1), np.arange(size)
        self._numbers = np.arange(len(tiles), dtype=np.uint8)
        self._is_solid = np.array([tile.solid for tile in tiles])
        self._is_unseen = np.array([tile.unseen for tile in tiles])
        ways = DIRECTIONS if issubclass(game, Cave) else {}
        self._moves = np.array([ways.get(action, (0, 0))[::-1] for action in game.actions])
        self._tiles = np.full((size, 1, 1), _NEVER_SEEN, np.uint8)
        self._visits = np.zeros((size, 1, 1), np.uint8)
        # Places on the sheet, as (row, column): the view's top left corner, and the player.
        self._corner, self._player = np.zeros((2, size, 2), np.intp)
        self._first_corner = 0

    def forget(self, players: NDArray[np.bool_]) -> None:
        self._tiles[players], self._visits[players] = _NEVER_SEEN, 0
        self._corner[players] = self._first_corner

    def move(self, actions: NDArray[np.intp]) -> None:
        """Count a visit to each player's cell, and scroll the view unless a wall is in the way."""
        here, moves = (self._each, *self._player.T), self._moves[actions]
        self._visits[here] = np.minimum(self._visits[here] + 1, _VISITS[-1])
        blocked = self._is_solid[self._tiles[self._each, *(self._player + moves).T]]
        self._corner += moves * ~blocked[:, None]

    def see(self, arrays: Arrays) -> Arrays:
        grids, side = arrays["grid"], 2 * self._radius + 1
        self._make_room(grids.shape[1:])
        self._player = self._corner + arrays["position"][:, ::-1]
        sheets, place = _cuts(self._tiles, grids.shape[1:]), (self._each, *self._corner.T)
        known = sheets[place]
        sheets[place] = np.where(self._is_unseen.take(grids) & (known != _NEVER_SEEN), known, grids)

        around = self._each, *(self._player - self._radius).T
        tiles, visits = (_cuts(each, (side, side))[around] for each in (self._tiles, self._visits))
        planes = (
            tiles[:, None] == self._numbers[:, None, None],
            visits[:, None] >= _VISITS[:, None, None],
        )
        return {"facts": arrays["facts"], "planes": np.concatenate(planes, axis=1).view(np.uint8)}

    def _make_room(self, view: tuple[int, ...]) -> None:
        """Grow the sheets until `radius` cells fit on every side of each view."""
        before = self._radius - self._corner.min()
        after = (self._corner + view + self._radius - self._tiles.shape[1:]).max()
        before, after = (short + _GROWTH if short > 0 else 0 for short in (before, after))
        if before or after:
            more = (0, 0), (before, after), (before, after)
            self._tiles = np.pad(self._tiles, more, constant_values=_NEVER_SEEN)
            self._visits = np.pad(self._visits, more)
            self._corner += before
            self._first_corner += before


def _cuts(sheets: NDArray[np.uint8], shape: tuple[int, ...]) -> NDArray[np.uint8]:
    """Every rectangle of that shape, indexed by its sheet and its corner. It is not a copy."""
    return sliding_window_view(sheets, shape, axis=(1, 2), writeable=True)


def _space(game: type[Game[Any]], radius: int, inner: Any) -> spaces.Space[Any]:
    shape = len(Encoder(game).tiles) + len(_VISITS), 2 * radius + 1, 2 * radius + 1
    return spaces.Dict(facts=inner["facts"], planes=spaces.Box(0, 1, shape, np.uint8))
