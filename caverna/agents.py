"""Finds what `--agent` names: a registered controller, Python source, or a command."""

import importlib.util
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from caverna.controller import Controller, InteractiveController, Observation
from caverna.errors import CavernaError, InputError
from caverna.game import Game
from caverna.registry import Registry


@dataclass(frozen=True, kw_only=True)
class Agent:
    name: str
    create: Callable[[], Controller]
    """Makes a fresh controller. It runs the author's code, so it may raise anything."""


def find_agent(wanted: str, registry: Registry) -> Agent:
    path = Path(wanted)
    if wanted in registry.controllers or not (path.suffix == ".py" or path.is_file()):
        controller = registry.controllers[wanted]
        if issubclass(controller, InteractiveController):
            raise CavernaError(f"{wanted} needs a person. Use `caverna play` with no --agent.")
        return Agent(name=wanted, create=controller)
    if not path.is_file():
        raise InputError("no such file.", wanted)
    return Agent(name=path.stem, create=lambda: _controller_in(_run_source(path), path))


def check_suits(
    controller: Controller | type[Controller], name: str, game: Game[Any], *, fog: bool
) -> None:
    """Refuse, before the first turn, an agent that cannot play this match."""
    if controller.games and game.name not in controller.games:
        raise CavernaError(f"{name} plays {' and '.join(controller.games)}, not {game.name}.")
    if fog and controller.needs_state:
        raise CavernaError(f"{name} needs the whole state, which --fog hides.")


class _FunctionController(Controller):
    name = "function"

    def __init__(self, module: ModuleType) -> None:
        self._act = module.act
        self.needs_state = getattr(module, "needs_state", False) is True

    def act(self, observation: Observation) -> Any:
        return self._act(observation)


def _run_source(path: Path) -> ModuleType:
    from importlib.machinery import SourceFileLoader

    # A private name, so that an agent called random.py does not replace the library's module.
    loader = SourceFileLoader("_caverna_agent", str(path))
    spec = importlib.util.spec_from_loader(loader.name, loader)
    assert spec is not None
    module = sys.modules[loader.name] = importlib.util.module_from_spec(spec)
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


def _controller_in(module: ModuleType, path: Path) -> Controller:
    if callable(getattr(module, "act", None)):
        return _FunctionController(module)
    classes = [
        value
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, Controller)
        and value.__module__ == module.__name__
    ]
    if len(classes) != 1:
        raise InputError("define `act(observation)`, or one subclass of Controller.", str(path))
    return classes[0]()
