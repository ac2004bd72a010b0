"""What all the environments share: their arguments, maps, encoding and actions."""

import operator
import reprlib
from collections.abc import Mapping
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.error import InvalidAction
from numpy.typing import NDArray

from caverna import CavernaError, Game, View
from caverna_gym.encoder import Encoder
from caverna_gym.maps import Maps, load_maps
from caverna_gym.rewards import REWARDS, weights

if TYPE_CHECKING:
    from caverna_gym.pixels import Painter

Info = dict[str, Any]

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 8}


class BadAction(InvalidAction, CavernaError):
    """It can be caught as Gymnasium's error, or as Caverna's."""


class TaskEnv:
    """The base of every environment. It checks the arguments that they have in common."""

    def __init__(
        self,
        *,
        game: str,
        maps: Maps,
        settings: Mapping[str, object] | None = None,
        config: str | Path | None = None,
        max_turns: int | None = None,
        reward: str = "score",
        shape: tuple[int, int] | None = None,
        fog: bool = True,
        render_mode: str | None = None,
        **unknown: object,
    ) -> None:
        if unknown:
            raise CavernaError(f"{type(self).__name__} has no argument {min(unknown)!r}.")
        require("game", game, isinstance(game, str), "the name of a game")
        named = isinstance(settings, Mapping) and all(isinstance(key, str) for key in settings)
        require("settings", settings, settings is None or named, "a dict of settings by name")
        require("config", config, isinstance(config, str | Path | None), "the path of a file")
        require("reward", reward, reward in REWARDS, "score or shaped")
        require("fog", fog, isinstance(fog, bool | np.bool_), "True or False")
        modes = None, *METADATA["render_modes"]
        require("render_mode", render_mode, render_mode in modes, "ansi or rgb_array")
        if max_turns is not None:
            max_turns = whole_number("max_turns", max_turns, least=1)
        if shape is not None:
            is_pair = isinstance(shape, tuple | list) and len(shape) == 2
            require("shape", shape, is_pair, "a pair of rows and columns")
            shape = whole_number("shape", shape[0], 1), whole_number("shape", shape[1], 1)

        path = None if config is None else Path(config)
        task = self._task = Task(game, maps, settings or {}, path, max_turns, reward, shape, fog)
        self.render_mode = render_mode
        self.game_name = game
        """What `--game` calls the game."""
        self.action_names = task.action_names
        """The game's action for each number."""
        self.fact_names = tuple(task.first_view.facts)
        """What each of the observation's facts is."""
        self.map_names = task.maps.names
        """The maps that `reset` chooses from. It is empty if `maps` is a function."""
        self.tile_names = tuple(tile.meaning for tile in task.encoder.tiles)
        """The meaning of each number in the observation's grid."""


class Task:
    """What stays the same from one episode to the next."""

    def __init__(
        self,
        game: str,
        maps: Maps,
        settings: Mapping[str, object],
        config: Path | None,
        max_turns: int | None,
        reward: str,
        shape: tuple[int, int] | None,
        fog: bool,
    ) -> None:
        self.maps = load_maps(game, maps, settings, config)
        self.max_turns, self.fog = max_turns, fog
        first = self.maps.games[0]
        self.action_names, self.players = first.actions, first.players
        self.is_shaped, self.weights = reward == "shaped", weights(first.name, reward)
        views = [self.view(each.for_player(0), each.start()) for each in self.maps.games]
        self.first_view = views[0]
        largest = shape_for([view.rows for view in views])
        if shape and (shape[0] < largest[0] or shape[1] < largest[1]):
            raise CavernaError(f"shape is {shape}, but these maps need at least {largest}.")
        self.shape = shape or largest
        self.encoder = Encoder(type(first), self.shape)
        self._masks: dict[tuple[str, ...], NDArray[np.int8]] = {}

    def view(self, seat: Game[Any], state: Any) -> View:
        return seat.view(state) if self.fog else seat.view_without_fog(state)

    def turn_limit(self, game: Game[Any]) -> int:
        return self.max_turns or game.turn_limit

    def action_name(self, action: Any) -> str:
        names = self.action_names
        try:
            if action >= 0:
                return names[operator.index(action)]
        except (IndexError, TypeError, ValueError):
            pass
        choices = ", ".join(f"{number} {name}" for number, name in enumerate(names))
        raise BadAction(f"{reprlib.repr(action)} is not an action. The actions are: {choices}.")

    def mask(self, useful: tuple[str, ...]) -> NDArray[np.int8]:
        if useful not in self._masks:
            self._masks[useful] = np.isin(self.action_names, useful).astype(np.int8)
        return self._masks[useful].copy()

    def render(self, view: View, mode: str) -> Any:
        if mode == "rgb_array":
            return self._painter.paint(self.encoder.grid(view.rows))
        facts = "  ".join(f"{name}: {value}" for name, value in view.facts.items())
        return "\n".join([*view.rows, facts, ""])

    @cached_property
    def _painter(self) -> "Painter":
        from caverna_gym.pixels import Painter

        return Painter(self.encoder.tiles)


def shape_for(grids: list[tuple[str, ...]]) -> tuple[int, int]:
    """The rows and columns that hold any of the grids."""
    return max(len(rows) for rows in grids), max(len(rows[0]) for rows in grids)


def require(name: str, value: object, holds: bool, wanted: str) -> None:
    if not holds:
        raise CavernaError(f"{name} is {reprlib.repr(value)}, but must be {wanted}.")


def whole_number(name: str, value: Any, least: int) -> int:
    """NumPy's integers count too."""
    is_whole = isinstance(value, Integral) and not isinstance(value, bool)
    require(name, value, is_whole and value >= least, f"a whole number from {least}")
    return int(value)


def checked_seed(seed: object) -> int | None:
    return None if seed is None else whole_number("seed", seed, least=0)


def checked_options(options: Info | None, known: tuple[str, ...] | None) -> Info:
    """The options of `reset`. If `known` is None, any name is allowed."""
    require("options", options, isinstance(options, Mapping | None), "a dict")
    for name in options or {}:
        if known and name not in known:
            raise CavernaError(f"reset() has no option {name!r}. It has: {', '.join(known)}.")
    return options or {}
