"""What `--agent` names: a registered controller, Python source, or a program.

Only `AgentSpec` is public. Its subclass for each of the three is the core's own.
"""

import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from caverna.agents.class_folder import sort_folder
from caverna.agents.command import EXEC_PREFIX, command_words
from caverna.agents.crash import crash_report
from caverna.agents.folders import contents, file_problem, main_file, source_name
from caverna.agents.loading import LoadedAgent, Unsuited, load_source, why_unsuited
from caverna.engine.controller import Controller, InteractiveController
from caverna.engine.match import Match
from caverna.plugin.registry import Registry
from caverna.support.errors import CavernaError, InputError
from caverna.support.shell import as_argument
from caverna.support.textfile import real_path, refuse_forbidden


@dataclass(frozen=True, kw_only=True)
class AgentSpec:
    """One agent, as `parse` finds it. It can be pickled, and only `load` runs the agent's code."""

    name: str
    """What results call it."""
    source: str
    """What `--agent` takes for it."""
    path: Path | None = None
    """The file or folder of an agent in Python source."""
    problem: str = ""
    """Why there is nothing to run, if so. In a tournament such an agent forfeits."""
    allow: tuple[str, ...] | None = None
    """The installed agents, and "solve", that it may borrow when isolated. None allows all."""

    @classmethod
    def parse(
        cls,
        wanted: str | Path,
        registry: Registry | None = None,
        *,
        name: str | None = None,
        main: str | None = None,
        without: Iterable[Path] = (),
    ) -> "AgentSpec":
        """A registered name, `exec:COMMAND`, a file or a folder. A `Path` is never a name.

        `main` is the file to run inside a folder, which is otherwise looked for. The paths in
        `without`, such as other students' files, never come with the agent.
        """
        spec: AgentSpec
        if isinstance(wanted, Path) or main:
            spec = _from_path(Path(wanted), main, _places(without))
        elif wanted.startswith(EXEC_PREFIX):
            spec = ProgramAgent(name=wanted, source=wanted, command=command_words(wanted))
        else:
            spec = _from_name_or_path(wanted, registry or Registry(), _places(without))
        return replace(spec, name=name) if name else spec

    @classmethod
    def parse_all(
        cls,
        wanted: str | Path,
        registry: Registry | None = None,
        *,
        warn: Callable[[str], None] | None = None,
    ) -> list["AgentSpec"]:
        """The same, but a class's folder gives each hand-in. `warn` hears what is left out."""
        spec = cls.parse(wanted, registry)
        if spec.path is None or not os.path.isdir(spec.path):
            return [spec]
        entries = contents(spec.path)
        found = sort_folder(spec.path, entries)
        if not found.agents:
            raise InputError("there are no Python agents in this folder.", str(spec.path))
        if warn and found.agents != [spec.path]:
            for warning in found.warnings(set(entries) - set(found.agents)):
                warn(f"{spec.path}: {warning}")
        classmates = _places(found.agents)
        return [_from_path(path, without=classmates) for path in found.agents]

    def allowing(self, names: Iterable[str]) -> "AgentSpec":
        """A copy that may borrow only these installed agents, and the solvers if "solve" is one."""
        return replace(self, allow=tuple(sorted(names)))

    def check(self, game: str, *, fog: bool) -> None:
        """Refuse a registered agent that cannot play this game. Source is checked by `load`."""

    def load(
        self, game: str = "", *, fog: bool = False, registry: Registry | None = None
    ) -> Controller:
        """A fresh controller in this process, to be closed after one match.

        One that cannot play the `game` is a `CavernaError`. The agent's own exceptions pass on.
        """
        if self.problem:
            raise InputError(self.problem, self.source)
        with ExitStack() as resources:
            controller = self._create(resources, registry)
            agent = LoadedAgent(controller, resources.pop_all())
        try:
            self._check(controller, game, fog)
        except Unsuited:
            agent.close()
            raise
        return agent

    def crash_report(
        self, error: BaseException, match: Match[Any], repeat: list[str] | None = None
    ) -> str:
        """The agent's own traceback, the turn, and the command that shows it again."""
        return crash_report(self.name, error, match, repeat)

    def _create(self, resources: ExitStack, registry: Registry | None) -> Controller:
        raise InputError("it runs in a process of its own.", self.source)

    def _check(self, controller: Controller | type[Controller], game: str, fog: bool) -> None:
        if game and (reason := why_unsuited(controller, game, fog=fog)):
            raise Unsuited(self.name, reason)


@dataclass(frozen=True, kw_only=True)
class RegisteredAgent(AgentSpec):
    factory: Callable[[], Controller] | None = field(default=None, compare=False)
    """Without one, as after pickling, the controller is looked up by `source`."""

    def check(self, game: str, *, fog: bool) -> None:
        if isinstance(self.factory, type) and issubclass(self.factory, Controller):
            self._check(self.factory, game, fog)

    def _create(self, resources: ExitStack, registry: Registry | None) -> Controller:
        return (self.factory or (registry or Registry()).controllers[self.source])()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"factory": None}  # a plugin may make its classes at run time


@dataclass(frozen=True, kw_only=True)
class SourceAgent(AgentSpec):
    path: Path
    main: Path
    """The Python file to run."""
    without: frozenset[Path] = field(default=frozenset(), repr=False)
    """What never comes with it, such as the other submissions in a class's folder."""
    left_behind: tuple[str, ...] = field(default=(), repr=False)
    """For a lone file that was copied into a folder, what lay beside it and was not copied."""

    @property
    def root(self) -> Path:
        """Where the names of its files and modules begin. A package imports itself by its name."""
        if not os.path.isdir(self.path):
            return self.main.parent
        folder = self.path.resolve()
        return folder.parent if os.path.isfile(folder / "__init__.py") else folder

    def _create(self, resources: ExitStack, registry: Registry | None) -> Controller:
        return load_source(self.main, self.root, resources)


@dataclass(frozen=True, kw_only=True)
class ProgramAgent(AgentSpec):
    command: tuple[str, ...]


def _places(paths: Iterable[Path]) -> frozenset[Path]:
    """As absolute paths, in which a link keeps its own name."""
    return _resolved(frozenset(paths), Path.cwd())


@lru_cache(maxsize=1)  # every submission of a class is given the same paths
def _resolved(paths: frozenset[Path], current: Path) -> frozenset[Path]:
    return frozenset((current / path.parent).resolve() / path.name for path in paths)


def _from_name_or_path(wanted: str, registry: Registry, without: frozenset[Path]) -> AgentSpec:
    has_folder = "/" in wanted or os.sep in wanted
    looks_like_path = has_folder or wanted.lower().endswith(".py") or os.path.exists(wanted)
    if looks_like_path and wanted not in registry.controllers:
        return _from_path(Path(wanted), without=without)
    controller = registry.controllers[wanted]
    if issubclass(controller, InteractiveController):
        raise CavernaError(f"{wanted} needs a person. Use `caverna play` with no --agent.")
    return RegisteredAgent(name=wanted, source=wanted, factory=controller)


def _from_path(
    path: Path, main: str | None = None, without: frozenset[Path] = frozenset()
) -> AgentSpec:
    if not os.path.lexists(path):
        refuse_forbidden(path)
        raise InputError("no such file or folder.", str(path))
    name, source = source_name(path), as_argument(path)
    file = real_path(path) / (main or "")
    try:
        file = main_file(file) if os.path.isdir(file) else file
    except InputError as error:
        return AgentSpec(name=name, source=source, path=path, problem=error.cause)
    problem = file_problem(file)
    return SourceAgent(
        name=name, source=source, path=path, problem=problem, main=file, without=without
    )
