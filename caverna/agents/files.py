"""An agent's files as they travel to the process, or the machine, that plays it."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from caverna.agents.borrowing import Withheld
from caverna.agents.spec import AgentSpec
from caverna.support.errors import CavernaError, unreadable

_LARGE_BYTES = 100_000
_END_OF_LOG = 2000
_FOR_A_FILE = "To bring it, make a folder that holds both, and give that as the agent."
_FOR_A_PROGRAM = "To bring it, make a folder that holds both, and add that to the command."


@dataclass(frozen=True)
class LargeFile:
    """Left on the disk until it is needed. A pickle holds its bytes, except to a local worker."""

    path: Path
    sha256: str
    data: bytes | None = field(default=None, repr=False, compare=False)

    def read(self) -> bytes:
        if self.data is not None:
            return self.data
        try:
            data = self.path.read_bytes()
        except OSError as error:
            raise unreadable(self.path, error) from None
        if hashlib.sha256(data).hexdigest() != self.sha256:
            raise CavernaError(f"{self.path} changed during the run. Give the same command again.")
        return data

    def __reduce__(self) -> tuple[Any, ...]:
        return LargeFile, (self.path, self.sha256, self.read())


Content = bytes | LargeFile


@dataclass(frozen=True, kw_only=True)
class AgentFiles:
    digest: str = ""
    contents: dict[str, Content] = field(default_factory=dict)
    """By path inside the work folder, with forward slashes on every system."""
    executables: frozenset[str] = frozenset()
    main: str = ""
    """The path of the Python file to run."""
    left_behind: tuple[str, ...] = ()
    """The names of what lay beside a lone file and did not come."""
    withheld: Withheld = field(default_factory=Withheld)
    command: tuple[str, ...] = ()
    """For a program, its words."""
    home: str = ""
    """For a program, the folder in which its command was given."""
    places: dict[str, str] = field(default_factory=dict)
    """For a program, the path of the copy for each word of its command that names something."""


@dataclass(frozen=True, kw_only=True)
class PackedAgent(AgentSpec):
    """An agent that is ready to play in another process."""

    parsed: AgentSpec
    files: AgentFiles = field(repr=False, compare=False)

    @classmethod
    def of(cls, spec: AgentSpec, files: AgentFiles, problem: str = "") -> "PackedAgent":
        name, source, path = spec.name, spec.source, spec.path
        return cls(name=name, source=source, path=path, problem=problem, parsed=spec, files=files)

    @property
    def digest(self) -> str:
        """A tournament plays it again when this changes."""
        return self.problem or self.files.digest

    def advice(self, reason: str, log: str) -> str:
        """What to add to a forfeit's reason, if the agent missed a file or tried to borrow."""
        # The paths in a traceback's frames are those of files that were there.
        failure = reason + "\n" + re.sub(r'File ".*", line', "", log[-_END_OF_LOG:])
        gap = " " if reason.endswith(".") else ". "
        for name in self.files.left_behind:
            if _mentions(failure, name):
                mend = _FOR_A_PROGRAM if self.files.command else _FOR_A_FILE
                return f"{gap}{name} lay beside the agent, and did not come with it. {mend}"
        rule = self.files.withheld.advice(failure)
        return "" if rule in reason else gap + rule


def _mentions(failure: str, name: str) -> bool:
    if name.endswith(".py"):
        return f"No module named '{name.removesuffix('.py')}" in failure or f"{name}'" in failure
    # A name such as "data" may be any word, so it counts only where it looks like a path.
    after = r"(?![\w-]|\.\w)" if "." in name else r"[/\\]"
    as_path = re.search(rf"(?<![\w.-]){re.escape(name)}{after}", failure)
    return bool(as_path) or f"directory: '{name}'" in failure or f"named '{name}" in failure


def read_content(path: Path) -> Content:
    with path.open("rb") as file:
        if len(data := file.read(_LARGE_BYTES)) < _LARGE_BYTES:
            return data
        file.seek(0)
        sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    from multiprocessing.reduction import ForkingPickler  # which serves processes on one machine

    ForkingPickler.register(LargeFile, lambda each: (LargeFile, (each.path, each.sha256)))
    return LargeFile(path, sha256)


def digest_files(contents: Mapping[str, Content]) -> str:
    digest = hashlib.sha256()
    for name in sorted(contents):
        content = contents[name]
        data = content if isinstance(content, bytes) else content.sha256.encode()
        digest.update(repr((name, len(data))).encode() + data)
    return digest.hexdigest()
