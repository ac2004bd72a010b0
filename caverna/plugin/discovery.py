"""Loads plugins so that a broken one is set aside with its reason and the rest still work."""

import inspect
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import pluggy

from caverna.plugin import hookspecs
from caverna.support.errors import CavernaError, describe, did_you_mean


@dataclass(frozen=True, kw_only=True)
class Failure:
    plugin: str
    reason: str


class PluginSource(NamedTuple):
    name: str
    origin: str
    load: Callable[[], object]


def installed_plugins() -> list[PluginSource]:
    from importlib.metadata import entry_points  # slow, and an agent's process may not need it

    points = sorted(entry_points(group="caverna"), key=lambda point: (point.name, point.value))
    return [PluginSource(point.name, point.value, point.load) for point in points]


def bundled_plugins() -> set[str]:
    """The names of the plugins that come with Caverna."""
    from importlib.metadata import distribution

    return distribution("caverna").entry_points.select(group="caverna").names


def load_plugins(sources: Iterable[PluginSource]) -> tuple[pluggy.PluginManager, list[Failure]]:
    manager = pluggy.PluginManager("caverna")
    manager.add_hookspecs(hookspecs)
    failures: list[Failure] = []

    def each(plugins: dict[str, object], stage: Callable[[str, object], object]) -> None:
        for name, plugin in list(plugins.items()):
            try:
                plugins[name] = stage(name, plugin) or plugin
            except (Exception, SystemExit) as error:
                failures.append(Failure(plugin=name, reason=describe(error)))
                del plugins[name]
                # A plugin that fails validation stays half registered.
                if manager.has_plugin(name):
                    manager.unregister(name=name)

    sources = list(sources)
    uses = Counter(source.name for source in sources)
    for name in (name for name in uses if uses[name] > 1):
        origins = " and ".join(source.origin for source in sources if source.name == name)
        failures.append(Failure(plugin=name, reason=f"{origins} both have this plugin name"))
    loaders = {source.name: source.load for source in sources if uses[source.name] == 1}
    plugins: dict[str, object] = dict.fromkeys(loaders)
    each(plugins, lambda name, _: loaders[name]())
    implemented: dict[str, dict[str, bool]] = {}
    each(plugins, lambda name, plugin: implemented.update({name: _hooks_of(manager, plugin)}))
    # All hooks are declared before any is implemented, so that load order cannot matter.
    each(plugins, lambda name, plugin: _declare_hooks(manager, plugin, implemented[name]))
    each(plugins, lambda name, plugin: _register(manager, name, plugin, implemented[name]))
    return manager, failures


def _hooks_of(manager: pluggy.PluginManager, plugin: object) -> dict[str, bool]:
    """Each hook that the plugin implements, and whether it may be one that nobody declares."""
    hooks = {}
    for attribute in dir(plugin):
        if (options := manager.parse_hookimpl_opts(plugin, attribute)) is not None:
            hooks[options.get("specname") or attribute] = bool(options.get("optionalhook"))
        elif attribute.startswith("caverna_") and inspect.isroutine(getattr(plugin, attribute)):
            raise CavernaError(f"{attribute} is not marked with @caverna.hookimpl")
    return hooks


def _declare_hooks(manager: pluggy.PluginManager, plugin: object, hooks: dict[str, bool]) -> None:
    if "caverna_hookspecs" in hooks:
        # Use a separate manager, because the plugin's other hooks may not be declared yet.
        alone = pluggy.PluginManager("caverna")
        alone.register(plugin)
        for module in chain.from_iterable(alone.hook.caverna_hookspecs()):
            manager.add_hookspecs(module)


def _register(
    manager: pluggy.PluginManager, name: str, plugin: object, hooks: dict[str, bool]
) -> None:
    declared = [hook for hook, caller in vars(manager.hook).items() if caller.has_spec()]
    for hook, optional in hooks.items():
        if hook not in declared and not optional:
            raise CavernaError(f"there is no hook {hook}.{did_you_mean(hook, declared)}")
    manager.register(plugin, name)
