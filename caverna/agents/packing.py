"""Reads the files that an agent takes into isolation. docs/agent-files.md states the rule."""

import os
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from caverna.agents.borrowing import withheld_except
from caverna.agents.command import named_by
from caverna.agents.files import AgentFiles, Content, PackedAgent, digest_files, read_content
from caverna.agents.folders import contents, is_python, named_after, source_name
from caverna.agents.source_scan import defines_agent, helpers_of, parses, python_files
from caverna.agents.spec import AgentSpec, ProgramAgent, SourceAgent
from caverna.maps.levels import locate
from caverna.plugin.registry import Registry
from caverna.support.errors import InputError
from caverna.support.textfile import real_path

_RESULTS_FILE = "results.sqlite"
_MAX_FILES, _MAX_BYTES = 2000, 500_000_000


def pack(
    specs: Iterable[AgentSpec],
    registry: Registry,
    maps: Iterable[Path] = (),
    *,
    sandboxed: bool = False,
) -> list[PackedAgent]:
    """The agents with their `files`, or with a `problem`. None of them gets these `maps`."""
    packer = _Packer(registry, {locate(path)[0].resolve() for path in maps}, sandboxed)
    return [packer.pack(spec) for spec in specs]


def brought_by(
    main: Path, without: Collection[Path] = (), beside: Sequence[Path] | None = None
) -> list[Path]:
    """What comes with a lone file: the modules that it imports, and what is named after it.

    Another agent stays behind with what is named after that, as `ann_lee.py` does beside `ann.py`.
    """
    beside = _beside(main.parent) if beside is None else beside
    stem = main.stem
    named = [path for path in beside if named_after(path.name, stem) and path != main]
    others = [path for path in named if path in without or _holds_agent(path)]
    longer = [name for name in map(source_name, others) if len(name) > len(stem)]
    theirs = {*others, *(path for path in named for n in longer if named_after(path.name, n))}
    found = [*helpers_of(main, never=without), *(path for path in named if path not in theirs)]
    return list(dict.fromkeys(found))


def _beside(folder: Path) -> list[Path]:
    try:
        return contents(folder)
    except InputError:  # a file can be readable in a folder that cannot be listed
        return []


def _holds_agent(path: Path) -> bool:
    """Python that does not parse counts too, since it may be somebody's broken agent."""
    files = python_files(path) if os.path.isdir(path) else filter(is_python, [path])
    return any(defines_agent(file) or not parses(file) for file in files)


class _Packer:
    def __init__(self, registry: Registry, maps: set[Path], sandboxed: bool) -> None:
        self._registry, self._maps, self._sandboxed = registry, maps, sandboxed
        # The agents of a class ask for the same things.
        self._read, self._beside = cache(read_content), cache(_beside)
        self._withheld = cache(partial(withheld_except, registry=registry))
        self._spare_names = cache(self._find_spare_names)

    def pack(self, spec: AgentSpec) -> PackedAgent:
        files, problem = AgentFiles(), spec.problem
        try:
            files = files if problem else self._files_of(spec)
        except InputError as error:
            problem = error.cause
        except OSError as error:
            problem = f"{Path(error.filename or spec.name).name}: {error.strerror}."
        if spec.allow is not None:
            files = replace(files, withheld=self._withheld(spec.allow))
        if isinstance(spec, SourceAgent):
            spec = replace(spec, without=frozenset())  # or every job would carry those paths
        return PackedAgent.of(spec, files, problem)

    def _files_of(self, spec: AgentSpec) -> AgentFiles:
        if isinstance(spec, ProgramAgent):
            return self._program(spec.command)
        if not isinstance(spec, SourceAgent):
            return AgentFiles(digest=_plugin_digest(self._registry.controllers[spec.source]))
        own, root = spec.path.resolve(), spec.root
        is_folder, without = os.path.isdir(own), spec.without - {own}
        paths = self._walk([own], own, without) if is_folder else self._lone_file(own, without)
        files = self._gather({path.relative_to(root).as_posix(): path for path in _limited(paths)})
        if (main := Path(os.path.relpath(spec.main, root)).as_posix()) not in files.contents:
            raise InputError(f"{main} is a link that leads out of its folder.", spec.source)
        left = spec.left_behind
        if not is_folder:
            left = self._left_behind(own, files.contents, spec.without)
        return replace(files, main=main, left_behind=left)

    def _lone_file(self, main: Path, without: frozenset[Path] = frozenset()) -> Iterator[Path]:
        yield main
        for path in brought_by(main, without, self._beside(main.parent)):
            if not os.path.exists(path / _RESULTS_FILE):
                yield from self._walk([path], path, without)

    def _left_behind(
        self, main: Path, brought: Iterable[str], without: frozenset[Path] = frozenset()
    ) -> tuple[str, ...]:
        came = {name.partition("/")[0] for name in brought}
        return tuple(name for name in self._spare_names(main.parent, without) if name not in came)

    def _find_spare_names(self, folder: Path, without: frozenset[Path]) -> list[str]:
        """Of what an agent could have had, by being a folder."""
        private = without | self._maps
        return [path.name for path in self._beside(folder) if path not in private][:_MAX_FILES]

    def _program(self, command: tuple[str, ...]) -> AgentFiles:
        """What its command names. The first such file is the program, and counts as a lone file."""
        named = named_by(command)
        script = next(filter(os.path.isfile, named), None)
        places: dict[str, str] = {}
        copies: dict[str, Path] = {}
        for number, word in enumerate(named):
            given, real = Path(word), Path(word).resolve()
            outside = given.anchor or ".." in given.parts
            place = (Path(str(number), real.name) if outside else given).as_posix()
            found = self._lone_file(real) if word == script else self._walk([real], real)
            with suppress(InputError):  # too large to copy, so it must be on each worker
                paths = list(_limited(found))
                names = (os.path.normpath(Path(place, os.path.relpath(p, real))) for p in paths)
                copies |= {Path(name).as_posix(): p for name, p in zip(names, paths, strict=True)}
                places[word] = f"./{place}" if word == command[0] else place
        files = self._gather(copies)
        if not self._sandboxed:
            # What it writes beside itself then outlasts a match, so only its code counts.
            code = {name: path for name, path in copies.items() if is_python(path)}
            code |= {word: Path(word).resolve() for word in places if os.path.isfile(word)}
            digest = _digest({name: self._read(path) for name, path in code.items()})
            files = replace(files, digest=digest)
        elif script:
            main = Path(script).resolve()
            came = [p for p in copies.values() if p.is_relative_to(main.parent)]
            names = (path.relative_to(main.parent).as_posix() for path in came)
            files = replace(files, left_behind=self._left_behind(main, names))
        return replace(files, command=command, places=places, home=str(Path.cwd()))

    def _walk(
        self, paths: Iterable[Path], root: Path, without: frozenset[Path] = frozenset()
    ) -> Iterator[Path]:
        """The files at and below these paths, but for the maps in play and any results."""
        for path in paths:
            real = real_path(path)
            if real in self._maps or path in without or path.name.startswith(_RESULTS_FILE):
                continue
            if real != path and not self._may_follow(path, real, root, without):
                continue
            if os.path.isfile(path):
                yield path
            elif os.path.isdir(path) and (path == root or not os.path.exists(path / _RESULTS_FILE)):
                yield from self._walk(contents(path), root, without)

    def _may_follow(self, link: Path, real: Path, root: Path, without: frozenset[Path]) -> bool:
        """A link must not lead back up, nor fetch what the sandbox is there to hide."""
        if any(os.path.realpath(parent) == str(real) for parent in link.parents):
            return False
        is_private = not without.isdisjoint([real, *real.parents])
        return not is_private and (real.is_relative_to(root) or not self._sandboxed)

    def _gather(self, paths: Mapping[str, Path]) -> AgentFiles:
        found = {name: self._read(path) for name, path in paths.items()}
        executables = frozenset(name for name, path in paths.items() if os.access(path, os.X_OK))
        # An empty file may be the one to which a shell is sending this command's output.
        digest = _digest({name: content for name, content in found.items() if content})
        return AgentFiles(digest=digest, contents=found, executables=executables)


def _limited(paths: Iterable[Path]) -> Iterator[Path]:
    size = 0
    for count, path in enumerate(paths):
        size += path.stat().st_size
        if size > _MAX_BYTES or count == _MAX_FILES:
            limit = f"{_MAX_BYTES // 1_000_000} MB in {_MAX_FILES:,} files"
            raise InputError(f"it is too large: an agent may hold {limit}.", str(path))
        yield path


def _plugin_digest(controller: type) -> str:
    """Of the source of the package that defines a controller, by which to notice a change to it."""
    top = sys.modules[controller.__module__.partition(".")[0]]
    origin = Path(getattr(top, "__file__", None) or "")
    paths = python_files(origin.parent) if origin.name == "__init__.py" else [origin]
    files = {p.relative_to(origin.parent).as_posix(): p for p in paths if os.path.isfile(p)}
    return _digest({name: path.read_bytes() for name, path in files.items()})


def _digest(files: Mapping[str, Content]) -> str:
    """The same for text with Windows' line ends, which Git may have given it there."""
    texts = {n: c for n, c in files.items() if isinstance(c, bytes) and b"\0" not in c}
    return digest_files({**files, **{n: c.replace(b"\r\n", b"\n") for n, c in texts.items()}})
