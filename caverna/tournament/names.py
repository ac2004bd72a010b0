"""Names agents and maps, and tells apart those with the same name or the same content."""

import hashlib
import json
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from caverna.support.errors import printable


def short_digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def distinct_names(named: Sequence[tuple[str, Path | None]]) -> list[str]:
    """Files that share a name are called by as much of their paths as differs."""
    uses = Counter(name for name, _ in named)
    folders = defaultdict(list)
    for name, path in named:
        if path:
            folders[name].append(_absolute(path).parent.parts)
    names: dict[str, None] = {}
    for name, path in named:
        if path and uses[name] > 1:
            shared = len(os.path.commonprefix(folders[name]))  # noqa: RUF071  (whole parts)
            name = Path(*_absolute(path).parts[shared:]).as_posix() + "/" * os.path.isdir(path)
        name = printable(name)
        while name in names:
            name += "'"
        names[name] = None
    return list(names)


def distinct_keys(contents: Iterable[str]) -> list[str]:
    """Copies are interchangeable, so it does not matter which of them gets which key."""
    copies: Counter[str] = Counter()
    keys = []
    for content in contents:
        keys.append(short_digest(content, copies[content]))
        copies[content] += 1
    return keys


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100  (a link keeps its own name)
