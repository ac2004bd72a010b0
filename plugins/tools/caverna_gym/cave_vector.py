"""The batched cave as a Gymnasium vector environment: seeds, rewards, `info` and autoreset."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from caverna import Game, View
from caverna_gym.cave_batch import EATEN, ESCAPED, EVENTS, NOTHING, CaveBatch, Ints
from caverna_gym.encoder import Arrays
from caverna_gym.episode import MATCH_SEEDS
from caverna_gym.maps import MapFunction
from caverna_gym.task import (
    METADATA,
    BadAction,
    Info,
    TaskEnv,
    checked_options,
    checked_seed,
    require,
    whole_number,
)

Flags = NDArray[np.bool_]

_DRAWN_AHEAD = 32
_NO_LIMIT = np.iinfo(np.int64).max
_EVENT_NAMES = np.fromiter(((name,) if name else () for name in EVENTS), object)
_ENDINGS = {
    ESCAPED: ("won", "You found the way out."),
    EATEN: ("lost", "You walked into a monster."),
}


class CaveVectorEnv(TaskEnv, VectorEnv[Arrays, Any, Any]):
    """Many caves in one set of arrays. It is what `gymnasium.make_vec` gives for Cave-v0.

    From the same seed and actions it returns what `vectorization_mode="sync"` does.
    """

    def __init__(
        self,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **arguments: Any,
    ) -> None:
        super().__init__(**{"game": "cave", "maps": "lessons", **arguments})
        task = self._task
        size = self.num_envs = whole_number("num_envs", num_envs, least=1)
        modes = [*AutoresetMode, *(mode.value for mode in AutoresetMode)]
        require("autoreset_mode", autoreset_mode, autoreset_mode in modes, "an AutoresetMode")
        self._mode = AutoresetMode(autoreset_mode)
        self.metadata = METADATA | {"autoreset_mode": self._mode}
        self._caves = CaveBatch(size, task.maps.games)
        require("shape", task.shape, task.shape == (9, 9), "the cave's window, (9, 9)")
        self.single_action_space = spaces.Discrete(len(self.action_names))
        self.single_observation_space = task.encoder.space(task.first_view)
        self.action_space = batch_space(self.single_action_space, size)
        self.observation_space = batch_space(self.single_observation_space, size)

        self._most_steps = _NO_LIMIT
        if max_episode_steps is not None:
            self._most_steps = whole_number("max_episode_steps", max_episode_steps, least=1)
        self._describe(task.maps.games)
        self._draws: _Draws | None = None
        self._turns, self._limits = np.zeros(size, np.int64), np.zeros(size, np.int64)
        self._all = np.ones(size, np.bool_)
        self._ended: Ints = np.zeros(0, np.intp)
        """The caves whose episode is over, and which have not been reset."""
        weight = task.weights.get
        self._pay = np.array([weight("step", 0.0) + weight(name, 0.0) for name in EVENTS])
        """By event, what a step is paid, apart from the score and a new cell."""
        for event, (outcome, _) in _ENDINGS.items():
            self._pay[event] += weight(outcome, 0.0)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Arrays, Info]:
        """Start every cave, or those in the "reset_mask" of `options`, which may name a "map"."""
        size, options = self.num_envs, checked_options(options, ("map", "reset_mask"))
        chosen = np.asarray(options.get("reset_mask", self._all))
        fits = chosen.shape == (size,) and chosen.dtype == np.bool_
        require("reset_mask", chosen, fits, f"an array of {size} booleans")
        index = self._task.maps.index(options["map"]) if "map" in options else None
        if isinstance(seed, list | tuple):
            require("seed", seed, len(seed) == size, f"one number, or a list of {size}")
            seeds = [checked_seed(each) for each in seed]
        else:
            super().reset(seed=(first := checked_seed(seed)))
            seeds = [None if first is None else first + cave for cave in range(size)]
        if self._draws is None:
            require("reset_mask", chosen, bool(chosen.all()), "left out of the first reset")
            self._draws = _Draws(size, len(self._task.maps.games))
        caves = chosen.nonzero()[0]
        self._draws.seed(caves, seeds)
        self._ended = np.setdiff1d(self._ended, caves)
        info = self._start(caves, index)
        return self._observe(np.full(size, NOTHING), info)

    def step(self, actions: Any) -> tuple[Arrays, NDArray[np.float64], Flags, Flags, Info]:
        """Play an action in each cave. `autoreset_mode` says when one that ends starts again."""
        restarted = self._ended
        if self._draws is None or (restarted.size and self._mode is AutoresetMode.DISABLED):
            raise ResetNeeded("a cave has no episode under way. Call reset() first.")
        # Caves that have ended play this turn too, which is harmless since they start again.
        events = self._caves.play(self._checked(actions))
        self._turns += 1
        info = self._start(restarted) if restarted.size else {}
        events[restarted] = NOTHING

        terminated = (events == ESCAPED) | (events == EATEN)
        truncated = (self._turns == self._limits) & ~terminated
        rewards = self._rewards(events)
        rewards[restarted] = 0
        ended = self._ended = (terminated | truncated).nonzero()[0]
        if ended.size:
            info |= self._endings(ended, events)
        arrays, info = self._observe(events, info)
        if ended.size and self._mode is AutoresetMode.SAME_STEP:
            arrays, info = self._restart_at_once(events, arrays, info)
        return arrays, rewards, terminated, truncated, info

    def action_masks(self) -> Flags:
        """`info["action_mask"]` as booleans."""
        return self._seen()[1].astype(np.bool_)

    def render(self) -> tuple[Any, ...] | None:
        """Each cave's view, as `render_mode` says."""
        if self.render_mode is None:
            return None
        arrays = self._seen()[0]
        glyphs = np.array([tile.glyph for tile in self._task.encoder.tiles])[arrays["grid"]]
        views = (
            View(
                rows=tuple(map("".join, rows)),
                position=self._task.first_view.position,
                facts=dict(zip(self.fact_names, facts, strict=True)),
            )
            for rows, facts in zip(glyphs, arrays["facts"], strict=True)
        )
        return tuple(self._task.render(view, self.render_mode) for view in views)

    def _seen(self) -> tuple[Arrays, NDArray[np.int8]]:
        if self._draws is None:
            raise ResetNeeded("no episode has begun. Call reset() first.")
        return self._caves.observe()

    def _checked(self, actions: Any) -> Ints:
        actions = np.asarray(actions)
        if actions.shape != (self.num_envs,):
            raise BadAction(f"step() needs {self.num_envs} actions, not the shape {actions.shape}.")
        is_whole = actions.dtype.kind in "iu"
        if not is_whole or actions.min() < 0 or actions.max() >= len(self.action_names):
            for action in actions.tolist():
                self._task.action_name(action)  # which refuses the first bad one
        return np.asarray(actions, np.intp)

    def _describe(self, games: list[Game[Any]]) -> None:
        self._map_names = np.array([game.layout.name for game in games], object)
        self._map_limits = np.array(
            [min(self._task.turn_limit(game), self._most_steps) for game in games]
        )

    def _start(self, caves: Ints, index: int | None = None) -> Info:
        assert self._draws is not None
        maps, seeds = self._draws.take(caves)
        if index is not None:
            maps[:] = index
        if isinstance(self._task.maps, MapFunction) and caves.size:
            games = [self._task.maps.game(0, seed) for seed in seeds.tolist()]
            self._caves.load(games)
            self._describe(games)
            maps = np.arange(len(games))
        self._caves.start(caves, maps)
        self._turns[caves], self._limits[caves] = 0, self._map_limits[maps]
        return self._only_for(caves, {"map": self._map_names[maps], "seed": seeds})

    def _rewards(self, events: Ints) -> NDArray[np.float64]:
        rewards: NDArray[np.float64] = self._pay.take(events)
        if self._task.is_shaped:
            return rewards + self._task.weights["new-cell"] * self._caves.visit()
        for cave in (events == ESCAPED).nonzero()[0].tolist():
            rewards[cave] = round(100_000 / (100 + int(self._turns[cave])), 6)
        return rewards

    def _endings(self, ended: Ints, events: Ints) -> Info:
        lasts = zip(events[ended].tolist(), self._turns[ended].tolist(), strict=True)
        endings = np.array(
            [_ENDINGS.get(last) or _too_long(turns) for last, turns in lasts], object
        )
        return self._only_for(ended, {"outcome": endings[:, 0], "reason": endings[:, 1]})

    def _observe(self, events: Ints, info: Info) -> tuple[Arrays, Info]:
        arrays, masks = self._caves.observe()
        info.update(action_mask=masks, events=_EVENT_NAMES.take(events))
        info.update(_action_mask=self._all.copy(), _events=self._all.copy())
        return arrays, info

    def _restart_at_once(self, events: Ints, arrays: Arrays, info: Info) -> tuple[Arrays, Info]:
        """The last observation and `info` of the ended caves move into the new `info`."""
        ended, self._ended = self._ended, self._ended[:0]
        last_arrays = [{key: each[cave] for key, each in arrays.items()} for cave in ended]
        last_info = {key: each[ended] for key, each in info.items() if not key.startswith("_")}
        info = self._start(ended) | self._only_for(ended, {"final_obs": np.array(last_arrays)})
        info.update(final_info=self._only_for(ended, last_info), _final_info=info["_map"].copy())
        events[ended] = NOTHING
        return self._observe(events, info)

    def _only_for(self, caves: Ints, values: Arrays) -> Info:
        """Gymnasium's form for keys that only some caves have: `_key` says which caves."""
        info, present = {}, np.zeros(self.num_envs, np.bool_)
        present[caves] = True
        for key, each in values.items():
            make = np.empty if each.dtype == object else np.zeros  # an empty object is None
            info[key] = make((self.num_envs, *each.shape[1:]), each.dtype)
            info[key][caves], info[f"_{key}"] = each, present.copy()
        return info


class _Draws:
    """Each cave's next maps and seeds, as `Episode` would draw them from the cave's own seed.

    They are drawn many at a time, since a call to a generator costs more than the rest of a reset.
    """

    def __init__(self, size: int, maps: int) -> None:
        self._bounds = maps, MATCH_SEEDS
        self._generators: dict[int, np.random.Generator] = {}
        self._ahead = np.zeros((size, _DRAWN_AHEAD, 2), np.int64)
        self._used = np.zeros(size, np.intp)

    def seed(self, caves: Ints, seeds: list[int | None]) -> None:
        for cave in caves.tolist():
            if seeds[cave] is not None or cave not in self._generators:
                self._generators[cave] = np_random(seeds[cave])[0]
                self._refill(cave)

    def take(self, caves: Ints) -> tuple[Ints, Ints]:
        used = self._used[caves]
        drawn = self._ahead[caves, used]
        self._used[caves] = used + 1
        for cave in caves[used == _DRAWN_AHEAD - 1].tolist():
            self._refill(cave)
        return drawn[:, 0], drawn[:, 1]

    def _refill(self, cave: int) -> None:
        self._ahead[cave] = self._generators[cave].integers(self._bounds, size=(_DRAWN_AHEAD, 2))
        self._used[cave] = 0


def _too_long(turns: int) -> tuple[str, str]:
    return "turn-limit", f"Not finished after {turns} turns."
