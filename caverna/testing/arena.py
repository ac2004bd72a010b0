"""What a plugin's tests are handed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from caverna.agents.loading import FunctionController
from caverna.agents.spec import AgentSpec, RegisteredAgent
from caverna.engine.controller import Controller, Observation
from caverna.engine.game import Game
from caverna.engine.headless import play_out
from caverna.engine.match import Match, Result
from caverna.frontend.renderer import Renderer
from caverna.game_loading import load_game, parse_game
from caverna.isolation.in_process import start_agent
from caverna.maps.levels import locate
from caverna.maps.sets import bundled_maps
from caverna.plugin.hookspecs import hookimpl
from caverna.plugin.registry import Registry
from caverna.testing import controllers, games, renderers, scenes
from caverna.testing.verdict import require

AnyAgent = str | Path | AgentSpec | type[Controller] | Callable[[Observation], str]
AnyGame = str | type[Game[Any]]
AnyMap = str | Game[Any]

_SAMPLE_MAPS = 3


class Arena:
    """Helpers for a plugin's tests.

    A map is a drawing in a string, or a loaded game. A game, an agent or a renderer is given by its
    name or as its class.
    """

    def __init__(self, registry: Registry | None = None) -> None:
        self.registry = registry or Registry()

    def match(
        self,
        map: AnyMap,
        actions: str | Iterable[str] = (),
        *,
        game: AnyGame | None = None,
        settings: Mapping[str, object] | None = None,
        seed: int = 0,
        fog: bool = False,
    ) -> Match[Any]:
        """A match in which `actions`, such as "right shoot-up", have been played."""
        match = Match(self._load(map, game, settings), seed=seed, fog=fog)
        for action in actions.split() if isinstance(actions, str) else actions:
            match.play(action)
        return match

    def play(
        self,
        map: AnyMap,
        agent: AnyAgent,
        *,
        game: AnyGame | None = None,
        settings: Mapping[str, object] | None = None,
        seed: int = 0,
        fog: bool = False,
        max_turns: int | None = None,
        opponents: Sequence[AnyAgent] = (),
    ) -> Result:
        """The agent's result in a whole match, as `caverna run` plays it. Exceptions pass on.

        `opponents` take the further seats, and copies of the agent any that are left.
        """
        loaded = self._load(map, game, settings)
        agents = [self._spec(each) for each in (agent, *opponents)]
        agents += agents[:1] * (loaded.players - len(agents))
        match = Match(
            loaded,
            seed=seed,
            fog=fog,
            max_turns=max_turns or loaded.turn_limit,
            agent=agents[0].name,
            opponents=[each.name for each in agents[1:]],
        )
        with ExitStack() as running:
            acts = [
                running.enter_context(closing(start_agent(each, match, player))).act
                for player, each in enumerate(agents)
            ]
            return play_out(match, acts[0], opponents=acts[1:])

    def check_controller(self, agent: AnyAgent, maps: Iterable[AnyMap] = ()) -> None:
        """Check an agent, by default on the smallest installed maps of its `games`.

        If it names no `games`, every game with one seat is used.
        """
        __tracebackhide__ = True
        spec = self._spec(agent)
        names = controllers.games_of(spec, self.registry.games)
        given = [self._load(each, names[0] if len(names) == 1 else None) for each in maps]
        for game in given or [game for name in names for game in self._samples(name)]:
            controllers.check_controller(spec, game)

    def check_renderer(
        self,
        renderer: str | type[Renderer],
        *,
        argument: str = "",
        output: Callable[[], object] | None = None,
    ) -> None:
        """Check a renderer with every installed game. If it does not print, pass `output`."""
        __tracebackhide__ = True
        kind = self.registry.renderers[renderer] if isinstance(renderer, str) else renderer
        samples = [game for name in self.registry.games.names for game in self._samples(name)[:1]]
        shown = [scene for game in samples for scene in scenes.scenes_of(game)]
        renderers.check_renderer(kind, shown, argument, output)

    def check_game(self, game: AnyGame, maps: Iterable[AnyMap] = ()) -> None:
        """Check a game, by default on its smallest installed maps."""
        __tracebackhide__ = True
        registry, name = self._offering(game)
        loaded = [self._load(each, game) for each in maps] or self._samples(name)
        require(loaded, f"{name} has no installed maps. Add a map set, or pass `maps`.")
        for each in loaded:
            games.check_game(each, registry)

    def _load(
        self, map: AnyMap, game: AnyGame | None, settings: Mapping[str, object] | None = None
    ) -> Game[Any]:
        if isinstance(map, Game):
            if settings:
                raise TypeError("this game is already loaded: give `settings` to `load_game`")
            return map
        registry, name = self._offering(game) if game else (self.registry, None)
        return parse_game(map, game=name, settings=settings, registry=registry)

    def _offering(self, game: AnyGame) -> tuple[Registry, str]:
        """A registry that has the game, which need not be installed."""
        if isinstance(game, str):
            return self.registry, game
        if any(issubclass(installed, game) for installed in self.registry.games):
            return self.registry, game.name
        plugin = SimpleNamespace(caverna_games=hookimpl(lambda: [game]))
        registry = Registry({game.__name__: plugin}, installed=False)
        require(not registry.failures, " ".join(each.reason for each in registry.failures))
        return registry, game.name

    def _samples(self, game: str) -> list[Game[Any]]:
        files = bundled_maps(each for each in self.registry.map_sets if each.game == game)
        files.sort(key=lambda file: locate(file.path)[0].stat().st_size)
        return [load_game(file, registry=self.registry) for file in files[:_SAMPLE_MAPS]]

    def _spec(self, agent: AnyAgent) -> AgentSpec:
        if isinstance(agent, AgentSpec):
            return agent
        if isinstance(agent, str | Path):
            return AgentSpec.parse(str(agent), self.registry)
        name = getattr(agent, "name", None) or getattr(agent, "__name__", "agent")
        if isinstance(agent, type):
            return RegisteredAgent(name=name, source=name, factory=agent)
        as_controller = partial(FunctionController, agent, getattr(agent, "__globals__", {}))
        return RegisteredAgent(name=name, source=name, factory=as_controller)
