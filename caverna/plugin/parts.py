"""Calls a hook that offers named parts, and finds the plugin at fault when that goes wrong."""

import inspect
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import pluggy

from caverna.plugin.discovery import Failure, bundled_plugins
from caverna.support.errors import CavernaError, describe, did_you_mean

Part = TypeVar("Part")


class Catalogue(Generic[Part]):
    """The parts of one kind, in name order. If two plugins offer one name, neither is used."""

    def __init__(self, noun: str, offers: Mapping[str, list[tuple[str, Part]]]) -> None:
        self._noun = noun
        self._offers = dict(sorted(offers.items()))
        self._parts = {name: by[0][1] for name, by in self._offers.items() if len(by) == 1}

    @property
    def names(self) -> list[str]:
        """Those of the parts that can be used, sorted."""
        return list(self._parts)

    def __iter__(self) -> Iterator[Part]:
        return iter(self._parts.values())

    def __contains__(self, name: object) -> bool:
        return name in self._offers

    def __getitem__(self, name: str) -> Part:
        """The part, or a `CavernaError` that says what there is."""
        if name in self._parts:
            return self._parts[name]
        if name in self._offers:
            raise CavernaError(_clash(self._noun, name, [by for by, _ in self._offers[name]]))
        raise CavernaError(
            f"there is no {self._noun} '{name}'.{did_you_mean(name, self._parts)} "
            f"Installed: {', '.join(self._parts) or 'none'}. "
            "`caverna list` shows plugins that failed to load."
        )

    def _changed(self, change: Callable[[Part], Part]) -> "Catalogue[Part]":
        offers = self._offers.items()
        return Catalogue(self._noun, {n: [(p, change(part)) for p, part in by] for n, by in offers})


@dataclass(frozen=True, kw_only=True)
class PartsHook:
    manager: pluggy.PluginManager
    name: str
    arguments: Mapping[str, object]
    noun: str
    base: type
    classes: bool
    """Whether the parts are subclasses of `base`, or else its instances."""
    reserved: Collection[str] = ()
    """Names that no part may have."""

    def collect(self) -> tuple[Catalogue[Any], list[Failure]]:
        """Call the hook once. If that fails or a name is used twice, find the plugin at fault."""
        with suppress(Exception, SystemExit):
            parts = self._call(getattr(self.manager.hook, self.name))
            offers = {part.name: [("", part)] for part in parts}
            if len(offers) == len(parts) and offers.keys().isdisjoint(self.reserved):
                return Catalogue(self.noun, offers), []
        return self._collect_with_blame()

    def _collect_with_blame(self) -> tuple[Catalogue[Any], list[Failure]]:
        """pluggy does not say whose result is whose, so add the plugins one at a time."""
        implementations = getattr(self.manager.hook, self.name).get_hookimpls()
        sound: list[str] = []
        failures: list[Failure] = []
        parts: list[Any] = []
        owners: dict[str, list[str]] = {}
        # Wrappers come last, and so see all the others' parts.
        for name in dict.fromkeys(each.plugin_name for each in implementations):
            try:
                before, parts = parts, self._call(self._hook_of([*sound, name]))
            except (Exception, SystemExit) as error:
                failures.append(Failure(plugin=name, reason=f"{self.name}: {describe(error)}"))
                continue
            sound.append(name)
            added = Counter(part.name for part in parts) - Counter(part.name for part in before)
            for offered in added.elements():
                owners.setdefault(offered, []).append(name)

        # Another plugin's part wins over a bundled part of the same name.
        bundled = bundled_plugins()
        theirs = self._call(self._hook_of([name for name in sound if name not in bundled]))
        winners = {part.name: part for part in theirs}
        offers = {}
        for name, part in {part.name: part for part in parts}.items():
            plugins = [each for each in owners[name] if each not in bundled] or owners[name]
            if plugins != owners[name]:
                part = winners.get(name, part)
            if name in self.reserved:
                reason = f"its {self.noun} '{name}' is not used: Caverna has its own. Rename it."
                failures += [Failure(plugin=plugin, reason=reason) for plugin in plugins]
                continue
            offers[name] = [(plugin, part) for plugin in plugins]
            if len(plugins) > 1:
                reason = _clash(self.noun, name, plugins)
                failures += [Failure(plugin=plugin, reason=reason) for plugin in plugins]
        return Catalogue(self.noun, offers), failures

    def _hook_of(self, plugins: list[str]) -> Any:
        """The hook with only these plugins. `subset_hook_caller` would need hashable plugins."""
        manager = pluggy.PluginManager(self.manager.project_name)
        manager.add_hookspecs(getattr(self.manager.hook, self.name).spec.namespace)
        for name in plugins:
            manager.register(self.manager.get_plugin(name), name)
        return getattr(manager.hook, self.name)

    def _call(self, hook: pluggy.HookCaller) -> list[Any]:
        results = hook(**self.arguments)
        if hook.spec and hook.spec.opts["firstresult"]:
            results = [results or ()]
        return [self._checked(part) for parts in _listed(results) for part in _listed(parts)]

    def _checked(self, part: Any) -> Any:
        base = self.base
        if self.classes and not (isinstance(part, type) and issubclass(part, base)):
            raise CavernaError(f"{part!r} is not a subclass of {base.__name__}")
        if not self.classes and not isinstance(part, base):
            raise CavernaError(f"{part!r} is not an instance of {base.__name__}")
        label = getattr(part, "__name__", repr(part))
        if inspect.isabstract(part):
            raise CavernaError(f"{label} lacks {', '.join(sorted(part.__abstractmethods__))}")
        # A class variable that the base declares and gives no value is one that a part must set.
        declared = (name for parent in base.__mro__ for name in inspect.get_annotations(parent))
        required = dict.fromkeys(["name", *declared] if self.classes else ["name"])
        if missing := [name for name in required if not hasattr(part, name)]:
            raise CavernaError(f"{label} does not set {', '.join(missing)}")
        return part


def _listed(parts: Any) -> list[Any]:
    if isinstance(parts, type) or not hasattr(parts, "__iter__"):
        raise CavernaError(f"must return a list, not {parts!r}")
    return list(parts)


def _clash(noun: str, name: str, plugins: list[str]) -> str:
    both = " and ".join(plugins)
    return f"the plugins {both} both offer the {noun} '{name}'. Remove or rename one."
