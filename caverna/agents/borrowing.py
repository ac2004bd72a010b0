"""Keeps installed agents and solvers from an agent that must do its own work.

The agent's process refuses to import them, and a sandbox also makes their files unreadable.
"""

import pkgutil
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from caverna.engine.controller import InteractiveController
from caverna.plugin import hookspecs
from caverna.plugin.registry import Registry
from caverna.support.errors import CavernaError, did_you_mean

_SOLVE = "solve"
_SEARCH_MODULE = "caverna.engine.search.astar"
# How asking for an agent by its name fails, and running `caverna solve`.
_SIGNS = ("there is no agent '", "command 'solve'", "caverna', 'solve'")
_RULE = "Borrowing an installed agent or solver is not allowed in this task."


class NotAllowed(ImportError):
    """It is an ImportError so that an agent with a fallback of its own goes on to that."""


@dataclass(frozen=True, kw_only=True)
class Withheld:
    """What an agent may not borrow. By default, nothing."""

    modules: tuple[str, ...] = ()
    methods: tuple[tuple[str, str], ...] = ()
    """Each class, as "module:name", with its method. Its module may have to stay importable."""

    def enforce(self) -> None:
        """Restrict this process for good. Call it before the plugins are loaded."""
        if self.modules or self.methods:
            _enforce(self)

    def paths(self) -> Iterator[Path]:
        """Where the modules lie on this machine, as source and as bytecode."""
        for spec in filter(None, map(find_spec, self.modules)):
            if spec.submodule_search_locations:
                yield from map(Path, spec.submodule_search_locations)
            elif spec.origin:
                yield from (Path(spec.origin), Path(spec.origin).with_name("__pycache__"))

    def advice(self, failure: str) -> str:
        """The rule, if the text of this failure shows that the agent ran into it."""
        paths = (module.replace(".", "/") for module in self.modules)
        ran_into_it = any(sign in failure for sign in (*_SIGNS, *self.modules, *paths))
        return _RULE if self.methods and ran_into_it else ""


def withheld_except(allow: Collection[str], registry: Registry) -> Withheld:
    agents = {a.name: a for a in registry.controllers if not issubclass(a, InteractiveController)}
    for name in sorted(set(allow) - {*agents, _SOLVE}):
        cause = f"cannot allow '{name}': it is neither an installed agent nor '{_SOLVE}'."
        raise CavernaError(cause + did_you_mean(name, [*agents, _SOLVE]))
    lent = {base for name in agents.keys() & allow for base in agents[name].__mro__}
    refused = [agent for agent in agents.values() if agent not in lent]
    needed = _packages_of_games(registry)
    # A game's package must still import, with the base classes of its own agents.
    games_own = [agent for agent in agents.values() if _package(agent) in needed]
    needed |= {_package(base) for agent in games_own for base in agent.__mro__}
    needed |= set(map(_package, lent))
    # The agent that comes with the `solve` command cannot play without the solvers.
    solver = {_package(each.callback) for each in registry.commands if each.name == _SOLVE}
    may_solve = _SOLVE in allow or not solver.isdisjoint(map(_package, lent))
    modules = set(map(_package, refused)) - needed - (solver if may_solve else set())
    methods = {(_reference(agent), "act") for agent in refused}
    if not may_solve:
        bases = (base for game in registry.games for base in game.__mro__)
        games = [base for base in bases if "search_problem" in vars(base)]
        methods |= {(_reference(game), "search_problem") for game in games}
        modules |= {_SEARCH_MODULE, *(module for game in games for module in _solvers_of(game))}
    return Withheld(modules=tuple(sorted(modules)), methods=tuple(sorted(methods)))


def _packages_of_games(registry: Registry) -> set[str]:
    """Those that offer a game, or a part of one, such as a ghost's behaviour."""
    hooks = vars(registry.hooks).items()
    ours = [hook for name, hook in hooks if name == "caverna_games" or name not in vars(hookspecs)]
    offers = [each.function for hook in ours for each in hook.get_hookimpls()]
    return {"caverna", *map(_package, [*offers, *registry.games])}


def _solvers_of(game: type) -> list[str]:
    """The modules of its own package that the game imports inside `search_problem`."""
    code = getattr(vars(game)["search_problem"], "__code__", None)
    names = code.co_names if code and _package(game) != "caverna" else ()
    return [name for name in names if name.startswith(f"{_package(game)}.")]


def _package(thing: object) -> str:
    return thing.__module__.partition(".")[0]


def _reference(kind: type) -> str:
    return f"{kind.__module__}:{kind.__qualname__}"


@cache
def _enforce(withheld: Withheld) -> None:
    refuser = _Refuser(withheld.modules)
    sys.meta_path.insert(0, refuser)
    for reference, method in withheld.methods:
        # It may lie in a withheld module, or be made at run time.
        with suppress(ImportError, AttributeError, ValueError):
            kind = pkgutil.resolve_name(reference)
            setattr(kind, method, staticmethod(partial(_refuse, f"{kind.__name__}.{method}")))
    for name in list(filter(refuser.covers, sys.modules)):
        del sys.modules[name]


def _refuse(name: str, *_: object, **__: object) -> NoReturn:
    raise NotAllowed(f"{name} is out of reach. {_RULE}")


class _Refuser(MetaPathFinder, Loader):
    def __init__(self, modules: Sequence[str]) -> None:
        self._prefixes = tuple(f"{name}." for name in modules)

    def covers(self, name: str) -> bool:
        return f"{name}.".startswith(self._prefixes)

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if self.covers(name) else None

    def exec_module(self, module: ModuleType) -> None:
        _refuse(module.__name__)
