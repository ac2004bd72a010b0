"""The digests by which results of versions 1 and 2 know an agent, so that they can be resumed.

In those versions a lone file brought whatever looked like data beside it. This is only used to
recognise stored agents, and so it must never change.
"""

import os
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from itertools import islice
from pathlib import Path

from caverna.agents.command import named_by
from caverna.agents.files import PackedAgent, digest_files, read_content
from caverna.agents.folders import contents, is_python, named_after
from caverna.agents.source_scan import defines_agent, helpers_of, parses
from caverna.agents.spec import ProgramAgent, SourceAgent
from caverna.game_loading import load_game
from caverna.plugin.registry import Registry
from caverna.support.errors import CavernaError

_UNCLEAR = "cannot tell which file is the agent. Call it agent.py."
_MAX_FILES, _MAX_DATA_BYTES, _MAX_NAMED_BYTES, _MAX_MAP_BYTES = 200, 10**8, 64 * 10**6, 10**6
_NOT_DATA = re.compile(
    r"(\.(pyc?|ipynb|java|class|jar|cc?|cpp|cs|go|hs|jl|js|kt|lua|m|pl|r|rb|rs|sh|swift|ts|7z|rar"
    r"|tar\.(bz2|gz|xz)|tgz|cave|pacmap|lay|layout|trails)|results\.sqlite)$",
    re.IGNORECASE,
)
_DOCUMENT = re.compile(r"(\.(cast|docx?|htm|log|md|odt|out|pdf|pptx)|~)$", re.IGNORECASE)
_OUTPUT = re.compile(
    rb'\{\s*"format":\s*"caverna-|\{"agent":.*"map":.*"seed":|[\w-]+, \d+ agents?,'
    rb"|(\xef\xbb\xbf)?(rank,agent,matches|id,agent,map),"
)


class OldDigests:
    """Looks through each folder once, for all the agents in it."""

    def __init__(self) -> None:
        self._data_in = cache(self._find_data)

    def of(self, agent: PackedAgent, version: int) -> str:
        with suppress(OSError, CavernaError):
            return self._version_1(agent) if version == 1 else self._version_2(agent)
        return agent.digest

    def data_of(self, agent: PackedAgent) -> dict[str, Path]:
        """What a lone file used to bring besides its modules."""
        spec = agent.parsed
        if not isinstance(spec, SourceAgent) or os.path.isdir(spec.path):
            return {}
        data = self._data_in(spec.main.parent)
        return _by_name(data.get(spec.main.name, []) + data[None], spec.main.parent)

    def _version_1(self, agent: PackedAgent) -> str:
        spec = agent.parsed
        if isinstance(spec, ProgramAgent):
            named = {word: Path(word) for word in named_by(spec.command) if os.path.isfile(word)}
            files = {
                n: path for n, path in named.items() if path.stat().st_size <= _MAX_NAMED_BYTES
            }
        elif not isinstance(spec, SourceAgent):
            return _UNCLEAR if spec.path and os.path.isdir(spec.path) else agent.digest
        elif os.path.isdir(spec.path):
            files = _by_name(_below([spec.main.parent]), spec.main.parent)
        else:  # data counted only if its name stood in quotes in the code
            helpers = [h for h in helpers_of(spec.main) if h.stem not in sys.stdlib_module_names]
            files = _by_name(_below([spec.main, *helpers]), spec.main.parent)
            source = b"".join(path.read_bytes() for path in files.values() if is_python(path))
            source = source.replace(b"'", b'"').replace(b'"./', b'"')
            data = ((n, p) for n, p in self.data_of(agent).items() if n.isascii() and p.suffix)
            files |= {name: path for name, path in data if f'"{name}"'.encode() in source}
        return digest_files({name: path.read_bytes() for name, path in files.items()})

    def _version_2(self, agent: PackedAgent) -> str:
        spec, files = agent.parsed, agent.files.contents
        if isinstance(spec, ProgramAgent):
            code = {name: content for name, content in files.items() if is_python(Path(name))}
            named = filter(os.path.isfile, agent.files.places)
            return digest_files(code | {word: read_content(Path(word)) for word in named})
        if agent.problem or not isinstance(spec, SourceAgent):
            return agent.digest
        if not os.path.isdir(spec.path):
            modules = {path.name for path in [spec.main, *helpers_of(spec.main)]}
            files = {name: files[name] for name in files if name.partition("/")[0] in modules}
            files |= {name: read_content(path) for name, path in self.data_of(agent).items()}
        return digest_files({n: c for n, c in files.items() if c and not _is_output(spec.root / n)})

    def _find_data(self, folder: Path) -> dict[str | None, list[Path]]:
        """By the name of the agent's file that it is named after, or else under None."""
        paths = contents(folder)
        agents = [p for p in paths if is_python(p) and (defines_agent(p) or not parses(p))]
        agents.sort(key=lambda path: -len(path.name))
        data: dict[str | None, list[Path]] = {None: []}
        for path in paths:
            if not _DOCUMENT.search(path.name) and (files := self._data_at(path)):
                owner = next((a.name for a in agents if named_after(path.name, a.stem)), None)
                if owner or _size(files) <= _MAX_DATA_BYTES:
                    data.setdefault(owner, []).extend(files)
        if len(data[None]) > _MAX_FILES or _size(data[None]) > _MAX_DATA_BYTES:
            data[None] = []
        return data

    def _data_at(self, path: Path) -> list[Path]:
        with suppress(OSError, CavernaError):
            files = list(islice(_below([path]), _MAX_FILES))
            if len(files) < _MAX_FILES and not any(map(self._is_private, files)):
                return [f for f in files if not (_DOCUMENT.search(f.name) or _is_output(f))]
        return []

    def _is_private(self, file: Path) -> bool:
        if file.suffix.lower() == ".zip" and zipfile.is_zipfile(file):
            with suppress(zipfile.BadZipFile), zipfile.ZipFile(file) as archive:
                return any(map(_NOT_DATA.search, archive.namelist()))
        if file.suffix.lower() in ("", ".map", ".txt") and _size([file]) <= _MAX_MAP_BYTES:
            with suppress(CavernaError):
                layout = load_game(file, registry=self._registry).layout
                return any(wall in "".join(layout.rows) for wall in layout.format.marks_for("wall"))
        return bool(_NOT_DATA.search(file.name))

    @cached_property
    def _registry(self) -> Registry:
        return Registry()


def _is_output(path: Path) -> bool:
    if path.suffix.lower() in (".csv", ".json", ".txt"):
        with path.open("rb") as file:
            return bool(_OUTPUT.match(file.read(1000)))
    return path.suffix.lower() == ".html" or path.name.startswith("results.sqlite")


def _below(paths: Iterable[Path], above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    for path in paths:
        if os.path.isfile(path):
            yield path
        elif os.path.isdir(path) and (real := path.resolve()) not in above:
            yield from _below(contents(path), above | {real})


def _by_name(paths: Iterable[Path], folder: Path) -> dict[str, Path]:
    return {path.relative_to(folder).as_posix(): path for path in paths}


def _size(files: Iterable[Path]) -> int:
    return sum(map(os.path.getsize, files))
