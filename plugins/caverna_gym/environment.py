"""Any installed game as a Gymnasium environment."""

import operator
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium.error import InvalidAction, ResetNeeded
from numpy.typing import NDArray

from caverna import CavernaError, Game, Match, Registry, find_maps, load_game
from caverna_gym.encoder import Arrays, Encoder

if TYPE_CHECKING:
    from caverna_gym.pixels import Painter

Info = dict[str, Any]

_MATCH_SEEDS = 1_000_000_000


class GameEnv(gymnasium.Env[Arrays, Any]):
    """An episode is a match on one of `maps`, and its rewards add up to the match's score."""

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 8}  # noqa: RUF012

    def __init__(
        self,
        *,
        game: str,
        maps: str | Path | Iterable[str | Path],
        settings: Mapping[str, object] | None = None,
        config: str | Path | None = None,
        max_turns: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise CavernaError(f"render_mode is {render_mode!r}, but must be ansi or rgb_array.")
        if max_turns is not None and not (isinstance(max_turns, int) and max_turns >= 1):
            raise CavernaError(f"max_turns is {max_turns!r}, but must be a whole number from 1.")
        self.render_mode, self._max_turns = render_mode, max_turns
        self._registry = Registry()
        self._kind = self._registry.games[game]
        self._games = self._load([maps] if isinstance(maps, str | Path) else maps, settings, config)
        views = [each.view(each.start()) for each in self._games]
        shape = max(len(view.rows) for view in views), max(len(view.rows[0]) for view in views)
        self._encoder = Encoder(self._kind, shape)
        self._match: Match[Any] | None = None
        self._score = 0.0
        self._masks: dict[tuple[str, ...], NDArray[np.int8]] = {}

        self.action_names = self._kind.actions
        self.fact_names = tuple(views[0].facts)
        self.map_names = tuple(each.layout.name for each in self._games)
        self.tile_names = tuple(tile.meaning for tile in self._encoder.tiles)
        self.action_space = gymnasium.spaces.Discrete(len(self.action_names))
        self.observation_space = self._encoder.space(views[0])

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Arrays, Info]:
        super().reset(seed=seed)
        game = self._choose_map(options or {})
        match = self._match = Match(
            game,
            seed=int(self.np_random.integers(_MATCH_SEEDS)),
            max_turns=self._max_turns or game.turn_limit,
            registry=self._registry,
        )
        self._score = 0.0
        arrays, info = self._observe(match)
        return arrays, info | {"map": game.layout.name, "seed": match.seed}

    def step(self, action: Any) -> tuple[Arrays, float, bool, bool, Info]:
        match = self._match
        if match is None or match.result is not None:
            raise ResetNeeded("no episode is under way. Call reset() first.")
        match.play(self._name_of(action))
        before, self._score = self._score, float(match.game.score(match.state, match.turn))
        arrays, info = self._observe(match)
        terminated = truncated = False
        if result := match.result:
            info |= {"outcome": result.outcome, "reason": result.reason}
            truncated = result.outcome == "turn-limit"
            terminated = not truncated
        return arrays, self._score - before, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """`info["action_mask"]` in the form for which maskable learners ask."""
        return self._mask(self._started().observe().actions).astype(np.bool_)

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        view = self._started().observe().view
        if self.render_mode == "rgb_array":
            return self._painter.paint(self._encoder.encode(view)["grid"])
        facts = "  ".join(f"{name}: {value}" for name, value in view.facts.items())
        return "\n".join([*view.rows, facts, ""])

    def _load(
        self,
        maps: Iterable[str | Path],
        settings: Mapping[str, object] | None,
        config: str | Path | None,
    ) -> list[Game[Any]]:
        registry, name = self._registry, self._kind.name
        files = [file for wanted in maps for file in find_maps(wanted, registry.map_sets)]
        if not files:
            raise CavernaError("maps is empty. Name a map, a map set or a folder.")
        for file in files:
            if file.map_set and file.map_set.game != name:
                raise CavernaError(f"{file.name} is a map for {file.map_set.game}, not {name}.")
        path = None if config is None else Path(config)
        return [
            load_game(file, game=name, settings=settings, config=path, registry=registry)
            for file in files
        ]

    def _choose_map(self, options: Info) -> Game[Any]:
        if unknown := options.keys() - {"map"}:
            raise CavernaError(f"reset() has one option, 'map', and no {min(unknown)!r}.")
        if "map" not in options:
            return self._games[self.np_random.integers(len(self._games))]
        if options["map"] not in self.map_names:
            names = ", ".join(self.map_names)
            raise CavernaError(f"{options['map']!r} is not among this environment's maps: {names}.")
        return self._games[self.map_names.index(options["map"])]

    def _name_of(self, action: Any) -> str:
        names = self.action_names
        try:
            if action >= 0:
                return names[operator.index(action)]
        except (IndexError, TypeError, ValueError):
            pass
        choices = ", ".join(f"{number} {name}" for number, name in enumerate(names))
        raise InvalidAction(f"{action!r} is not an action. The actions are: {choices}.")

    def _observe(self, match: Match[Any]) -> tuple[Arrays, Info]:
        observation = match.observe()
        mask = self._mask(observation.actions)
        return self._encoder.encode(observation.view), {"action_mask": mask}

    def _mask(self, useful: tuple[str, ...]) -> NDArray[np.int8]:
        if useful not in self._masks:
            self._masks[useful] = np.isin(self.action_names, useful).astype(np.int8)
        return self._masks[useful].copy()

    def _started(self) -> Match[Any]:
        if self._match is None:
            raise ResetNeeded("no episode has begun. Call reset() first.")
        return self._match

    @cached_property
    def _painter(self) -> "Painter":
        from caverna_gym.pixels import Painter

        return Painter(self._encoder.tiles)
