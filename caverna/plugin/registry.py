"""The parts that the plugins offer, by kind and name."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pluggy

from caverna.engine.controller import Controller
from caverna.engine.game import Game
from caverna.engine.navigator import Navigator
from caverna.frontend.input_source import InputSource
from caverna.frontend.random_maps import RandomMaps
from caverna.frontend.renderer import Renderer
from caverna.frontend.tool import Tool
from caverna.maps.levels import level_paths
from caverna.maps.sets import MapSet
from caverna.plugin.discovery import Failure, PluginSource, installed_plugins, load_plugins
from caverna.plugin.executor import Executor
from caverna.plugin.hookspecs import BUILT_IN_COMMANDS
from caverna.plugin.parts import Catalogue, PartsHook
from caverna.plugin.sandbox import Sandbox

if TYPE_CHECKING:
    import click


class Registry:
    """The installed plugins, unless `installed` is False, and the `extra` ones given by name."""

    def __init__(
        self, extra: Mapping[str, object] | None = None, *, installed: bool = True
    ) -> None:
        sources = installed_plugins() if installed else []
        sources += [_given(name, plugin) for name, plugin in (extra or {}).items()]
        self._manager, self._failures = load_plugins(sources)

    @property
    def hooks(self) -> pluggy.HookRelay:
        """pluggy's callers of every hook."""
        return self._manager.hook

    @property
    def plugins(self) -> list[str]:
        """The names of those that loaded."""
        return sorted(name for name, _ in self._manager.list_name_plugin())

    @property
    def failures(self) -> list[Failure]:
        """Plugins that failed to load or to offer their parts, and names used twice."""
        for name, attribute in vars(Registry).items():
            if isinstance(attribute, cached_property):
                getattr(self, name)
        return list(dict.fromkeys(self._failures))

    @cached_property
    def games(self) -> Catalogue[type[Game[Any]]]:
        """From `caverna_games`."""
        return self.collect("caverna_games", "game", Game)

    @cached_property
    def controllers(self) -> Catalogue[type[Controller]]:
        """From `caverna_controllers`."""
        return self.collect("caverna_controllers", "agent", Controller)

    @cached_property
    def renderers(self) -> Catalogue[type[Renderer]]:
        """From `caverna_renderers`."""
        return self.collect("caverna_renderers", "renderer", Renderer)

    @cached_property
    def input_sources(self) -> Catalogue[type[InputSource]]:
        """From `caverna_input_sources`."""
        return self.collect("caverna_input_sources", "input source", InputSource)

    @cached_property
    def navigators(self) -> Catalogue[type[Navigator]]:
        """From `caverna_navigators`."""
        return self.collect("caverna_navigators", "navigator", Navigator)

    @cached_property
    def random_maps(self) -> Catalogue[type[RandomMaps]]:
        """From `caverna_random_maps`."""
        return self.collect("caverna_random_maps", "maker of random maps", RandomMaps)

    @cached_property
    def tools(self) -> Catalogue[type[Tool]]:
        """From `caverna_tools`."""
        return self.collect("caverna_tools", "tool", Tool)

    @cached_property
    def executors(self) -> Catalogue[type[Executor]]:
        """From `caverna_executors`."""
        return self.collect("caverna_executors", "executor", Executor)

    @cached_property
    def sandboxes(self) -> Catalogue[type[Sandbox]]:
        """From `caverna_sandboxes`."""
        return self.collect("caverna_sandboxes", "sandbox", Sandbox)

    @cached_property
    def map_sets(self) -> Catalogue[MapSet]:
        """From `caverna_map_sets`, with a path for each level of a file that holds many."""
        sets = self.collect("caverna_map_sets", "map set", MapSet, classes=False)
        return sets._changed(self._with_levels)

    @cached_property
    def commands(self) -> Catalogue["click.Command"]:
        """From `caverna_commands`."""
        import click

        return self.collect(
            "caverna_commands", "command", click.Command, classes=False, reserved=BUILT_IN_COMMANDS
        )

    def collect(
        self,
        hook: str,
        noun: str,
        base: type,
        *,
        classes: bool = True,
        arguments: Mapping[str, object] | None = None,
        reserved: Collection[str] = (),
    ) -> Catalogue[Any]:
        """Call a hook that returns named parts: subclasses of `base`, or else its instances.

        The hook is given `registry`, and any other `arguments`. A plugin that fails, or that gives
        a part one of the `reserved` names, goes into `failures`.
        """
        arguments = {"registry": self, **(arguments or {})}
        if missing := set(getattr(self.hooks, hook).spec.argnames) - arguments.keys():
            raise TypeError(f"{hook} needs `arguments` for {', '.join(sorted(missing))}")
        catalogue, failures = PartsHook(
            manager=self._manager,
            name=hook,
            arguments=arguments,
            noun=noun,
            base=base,
            classes=classes,
            reserved=reserved,
        ).collect()
        self._failures += failures
        return catalogue

    def _with_levels(self, map_set: MapSet) -> MapSet:
        games = [game for game in self.games if game.name == map_set.game]
        paths = (level for path in map_set.paths for level in level_paths(path, games))
        return replace(map_set, paths=tuple(paths))


def _given(name: str, plugin: object) -> PluginSource:
    return PluginSource(name, repr(plugin), lambda: plugin)
