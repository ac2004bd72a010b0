"""What stays the same from one episode to the next: the maps, the encoding and the actions."""

import operator
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from gymnasium.error import InvalidAction
from numpy.typing import NDArray

from caverna import CavernaError, Game, Layout, Registry, Settings, View, find_maps, load_game
from caverna_gym.encoder import Encoder

if TYPE_CHECKING:
    from caverna_gym.pixels import Painter

Maps = str | Path | Iterable[str | Path]

RENDER_MODES = ["ansi", "rgb_array"]


class Task:
    def __init__(self, games: list[Game[Any]], registry: Registry, max_turns: int | None) -> None:
        self.games, self.registry, self.max_turns = games, registry, max_turns
        views = [each.for_player(0).view(each.start()) for each in games]
        shape = max(len(view.rows) for view in views), max(len(view.rows[0]) for view in views)
        self.encoder = Encoder(type(games[0]), shape)
        self.first_view = views[0]
        self.action_names = games[0].actions
        self.fact_names = tuple(views[0].facts)
        self.map_names = tuple(each.layout.name for each in games)
        self.tile_names = tuple(tile.meaning for tile in self.encoder.tiles)
        self._masks: dict[tuple[str, ...], NDArray[np.int8]] = {}

    @classmethod
    def load(
        cls,
        game: str,
        maps: Maps,
        settings: Mapping[str, object] | None,
        config: str | Path | None,
        max_turns: int | None,
    ) -> Self:
        if max_turns is not None and not (isinstance(max_turns, int) and max_turns >= 1):
            raise CavernaError(f"max_turns is {max_turns!r}, but must be a whole number from 1.")
        registry = Registry()
        kind = registry.games[game]
        files = [
            file
            for wanted in ([maps] if isinstance(maps, str | Path) else maps)
            for file in find_maps(wanted, registry.map_sets, games=[kind])
        ]
        if not files:
            raise CavernaError("maps is empty. Name a map, a map set or a folder.")
        for file in files:
            if file.map_set and file.map_set.game != kind.name:
                owner = file.map_set.game
                raise CavernaError(f"{file.name} is a map for {owner}, not {kind.name}.")
        path = None if config is None else Path(config)
        games = [
            load_game(file, game=kind.name, settings=settings, config=path, registry=registry)
            for file in files
        ]
        return cls(games, registry, max_turns)

    def map_index(self, name: object) -> int:
        if name not in self.map_names:
            names = ", ".join(self.map_names)
            raise CavernaError(f"{name!r} is not among this environment's maps: {names}.")
        return self.map_names.index(name)

    def action_name(self, action: Any) -> str:
        names = self.action_names
        try:
            if action >= 0:
                return names[operator.index(action)]
        except (IndexError, TypeError, ValueError):
            pass
        choices = ", ".join(f"{number} {name}" for number, name in enumerate(names))
        raise InvalidAction(f"{action!r} is not an action. The actions are: {choices}.")

    def mask(self, useful: tuple[str, ...]) -> NDArray[np.int8]:
        if useful not in self._masks:
            self._masks[useful] = np.isin(self.action_names, useful).astype(np.int8)
        return self._masks[useful].copy()

    def render(self, view: View, mode: str) -> Any:
        if mode == "rgb_array":
            return self._painter.paint(self.encoder.encode(view)["grid"])
        facts = "  ".join(f"{name}: {value}" for name, value in view.facts.items())
        return "\n".join([*view.rows, facts, ""])

    @cached_property
    def _painter(self) -> "Painter":
        from caverna_gym.pixels import Painter

        return Painter(self.encoder.tiles)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """A game need not pickle, so each is made again from its map and settings."""
        parts = [(each.layout, dict(each.settings)) for each in self.games]
        return _rebuild, (self.games[0].name, parts, self.max_turns)


def check_render_mode(mode: str | None) -> None:
    if mode not in (None, *RENDER_MODES):
        raise CavernaError(f"render_mode is {mode!r}, but must be ansi or rgb_array.")


def _rebuild(name: str, parts: list[tuple[Layout, Settings]], max_turns: int | None) -> Task:
    registry = Registry()
    return Task([registry.games[name](*each) for each in parts], registry, max_turns)
