"""Tells the data beside a lone file from code, documents, maps, results and others' hand-ins."""

import os
import re
from collections.abc import Container, Iterator
from itertools import islice
from pathlib import Path

from caverna.agents.folders import entries
from caverna.agents.source_scan import defines_agent, parses
from caverna.game_loading import load_game
from caverna.plugin.registry import Registry
from caverna.support.errors import CavernaError

MAX_FILES, MAX_BYTES = 200, 100_000_000

RESULTS_FILE = "results.sqlite"
_CODE = (
    *(".py", ".pyc", ".ipynb", ".java", ".class", ".jar", ".c", ".cc", ".cpp", ".cs", ".go", ".hs"),
    *(".jl", ".js", ".kt", ".lua", ".m", ".pl", ".r", ".rb", ".rs", ".sh", ".swift", ".ts"),
    *(".7z", ".rar", ".tar.bz2", ".tar.gz", ".tar.xz", ".tgz"),
)
_DOCUMENTS = (".cast", ".doc", ".docx", ".htm", ".log", ".md", ".odt", ".out", ".pdf", ".pptx", "~")
_PLAIN_ENDINGS = ("", ".map", ".txt")
_MAX_MAP_BYTES = 1_000_000
_OUTPUT = re.compile(
    rb"""\{\s*"format":\s*"caverna-         # how a replay or a report in JSON begins,
       | \{"agent":.*"map":.*"seed":        # what `run --json` prints,
       | (\xef\xbb\xbf)?(rank,agent,matches|id,agent,map),  # a report in CSV,
       | [\w-]+,\ \d+\ agents?,             # and one as a table""",
    re.VERBOSE,
)


def is_output(path: Path) -> bool:
    """Caverna wrote it."""
    ending = path.suffix.lower()
    if ending in (".csv", ".json", ".txt"):
        with path.open("rb") as file:
            return bool(_OUTPUT.match(file.read(1000)))
    return ending == ".html" or path.name.startswith(RESULTS_FILE)


class DataBeside:
    """The data in one folder, which is looked through once for all the lone files in it."""

    def __init__(self, folder: Path, registry: Registry, maps: Container[Path]) -> None:
        self._folder, self._registry, self._maps = folder, registry, maps
        endings = {each.extension for game in registry.games for each in game.formats}
        self._not_data = (*_CODE, *endings.difference(_PLAIN_ENDINGS), RESULTS_FILE)
        try:
            names = [entry.name for entry in entries(folder)]
        except OSError:
            names = []
        self._scripts = {name[:-3].lower(): name for name in names if name.lower().endswith(".py")}
        self._by_owner: dict[str | None, list[str]] = {}
        for name in names:
            if not name.lower().endswith(self._not_data + _DOCUMENTS):
                self._by_owner.setdefault(self._owner(name), []).append(name)
        self.shared = self._shared()
        """What is named after no agent."""

    def files_for(self, main: Path) -> list[Path]:
        named_after_it = self._by_owner.get(main.name, [])
        return [file for name in named_after_it for file in self._data_in(name)] + self.shared

    def _shared(self) -> list[Path]:
        found: list[Path] = []
        total = 0
        for name in self._by_owner.get(None, []):
            files = self._data_in(name)
            if (size := sum(map(os.path.getsize, files))) <= MAX_BYTES:
                found += files
                total += size
            if len(found) > MAX_FILES or total > MAX_BYTES:
                return []  # a home folder, say, in which there is no telling what is the agent's
        return found

    def _owner(self, name: str) -> str | None:
        """The agent that it is named after, as ann.npz and ann_weights.pt are after ann.py."""
        ends = [gap.start() for gap in re.finditer(r"[\W_]|$", name)]
        for script in filter(None, (self._scripts.get(name[:end].lower()) for end in ends[::-1])):
            if defines_agent(self._folder / script) or not parses(self._folder / script):
                return script
        return None

    def _data_in(self, name: str) -> list[Path]:
        """The files of a file or folder. None if it is large, or holds anything that is private."""
        files = []
        try:
            for number, file in enumerate(_walk(self._folder / name)):
                if number == MAX_FILES or file.name.lower().endswith(self._not_data):
                    return []
                files.append(file)
            files = [file for file in files if os.path.isfile(file) and os.access(file, os.R_OK)]
            if any(map(self._is_private, files)):
                return []
            return [f for f in files if not (f.name.lower().endswith(_DOCUMENTS) or is_output(f))]
        except OSError:
            return []

    def _is_private(self, file: Path) -> bool:
        """It is a map, or an archive of code, maps or results."""
        ending = file.suffix.lower()
        if file in self._maps:
            return True
        if ending in (".zip", ".tar"):
            return any(name.lower().endswith(self._not_data) for name in _archived_names(file))
        if ending not in _PLAIN_ENDINGS or file.stat().st_size > _MAX_MAP_BYTES:
            return False
        try:
            layout = load_game(file, registry=self._registry).layout
        except CavernaError:
            return False
        return any(wall in row for wall in layout.format.marks_for("wall") for row in layout.rows)


def _walk(path: Path) -> Iterator[Path]:
    """Folders too, so that the caller's count bounds the work whatever the tree."""
    yield path
    if os.path.isdir(path):
        for entry in entries(path):
            yield from _walk(path / entry.name)


def _archived_names(file: Path) -> list[str]:
    import tarfile
    import zipfile

    try:
        if file.suffix.lower() == ".tar":
            with tarfile.open(file, "r:") as tar:
                return [member.name for member in islice(tar, MAX_FILES)]
        with zipfile.ZipFile(file) as archive:
            return archive.namelist()
    except (tarfile.TarError, zipfile.BadZipFile, ValueError, NotImplementedError):
        return []
