"""What is in an agent's folder, and which file of it to run."""

import codecs
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from caverna.agents.source_scan import (
    cannot_be_agent,
    defines_agent,
    helpers_of,
    only_imports_agent,
    parses,
)
from caverna.support.errors import InputError, listed, unreadable

MAIN_FILES = ("agent.py", "main.py", "__init__.py")
PROJECT_FILES = ("__init__.py", "__main__.py", "conftest.py", "setup.py")
_LITTER = ("__pycache__", "__MACOSX", "node_modules")
_MAX_DEPTH = 6


def is_litter(name: str) -> bool:
    """It is hidden, or a folder that some tool has made."""
    return name.startswith(".") or name in _LITTER


def contents(folder: Path) -> list[Path]:
    """What is in the folder, without litter and virtual environments."""
    try:
        paths = [path for path in folder.iterdir() if not is_litter(path.name)]
    except OSError as error:
        raise unreadable(folder, error) from None
    kept = (path for path in paths if not os.path.exists(path / "pyvenv.cfg"))
    return sorted(kept, key=lambda path: path.name)


def named_after(name: str, stem: str) -> bool:
    """As `ann.npz`, `Ann_table.csv` and `ann` are after `ann`, and `anna.npz` is not."""
    name, stem = name.lower(), stem.lower()
    return name.startswith(stem) and not name[len(stem) :][:1].isalnum()


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and not os.path.isdir(path)


def files_below(folder: Path, depth: int = _MAX_DEPTH) -> Iterator[Path]:
    """Lazily, and without following a link to a folder."""
    for path in contents(folder):
        if not os.path.isdir(path):
            yield path
        elif depth and not os.path.islink(path):
            yield from files_below(path, depth - 1)


def main_file(folder: Path) -> Path:
    """The file to run for an agent that is a folder."""
    choices = _choices(folder, _MAX_DEPTH)
    if len(choices) == 1:
        return choices[0]
    raise InputError(_why_not(folder, choices), str(folder))


def _choices(folder: Path, depth: int) -> list[Path]:
    """The files with the best claim to be the agent."""
    paths = contents(folder)
    files = [path for path in paths if is_python(path) and os.path.isfile(path)]
    usual = [folder / name for name in (*MAIN_FILES, f"{folder.name}.py") if folder / name in files]
    # agent.py counts even if it does not parse, or an old draft would play in its place.
    if usual and usual[0].name == MAIN_FILES[0]:
        return usual[:1]
    if defining := [path for path in files if defines_agent(path)]:
        own = [path for path in defining if not only_imports_agent(path)] or defining
        imported = {helper for path in own for helper in helpers_of(path)}
        outermost = [path for path in own if path not in imported] or own
        return [path for path in usual if path in defining][:1] or outermost
    others = usual[:1] or [path for path in files if path.name not in PROJECT_FILES]
    if len(others) == 1 and not cannot_be_agent(others[0]):
        return others
    below: list[Path] = []
    for path in paths:
        if depth and os.path.isdir(path) and not os.path.islink(path):
            with suppress(InputError):
                below += _choices(path, depth - 1)
    evident = [path for path in below if path.name == MAIN_FILES[0] or defines_agent(path)]
    return evident or others or below


def _why_not(folder: Path, choices: list[Path]) -> str:
    if choices:
        names = listed((path.relative_to(folder).as_posix() for path in choices), 5)
        return f"cannot tell which file is the agent, of {names}. Call it {MAIN_FILES[0]}."
    files = list(files_below(folder))
    if notebooks := [path for path in files if path.suffix.lower() == ".ipynb"]:
        return file_problem(notebooks[0])
    return "it holds no Python file." if files else "it is empty."


def file_problem(path: Path) -> str:
    """Why this file is not worth running, or nothing."""
    if not os.path.isfile(path):
        return "it is a broken link, or no ordinary file."
    if path.suffix.lower() == ".ipynb":
        return f"{path.name} is a notebook, which cannot play. Save its code as {MAIN_FILES[0]}."
    try:
        with path.open("rb") as file:
            head = file.read(2)
    except OSError as error:
        return f"{path.name}: {error.strerror}."
    if not head:
        return f"{path.name} is empty: define `act(observation)` in it."
    if head in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return f"{path.name} is saved as UTF-16, which Python cannot read. Save it as UTF-8."
    return "" if is_python(path) or parses(path) else f"{path.name} is no Python file."


def source_name(path: Path) -> str:
    if not os.path.isdir(path):
        return path.stem if is_python(path) else path.name
    return path.name if path.name not in ("", "..") else path.resolve().name
