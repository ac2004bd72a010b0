"""Sorts out a class's folder: which entries are agents, and which only help them."""

import os
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from caverna.agents.folders import MAIN_FILES, PROJECT_FILES, files_below, is_python
from caverna.agents.source_scan import bases_of, defines_agent, helpers_of, is_installed, parses
from caverna.support.errors import InputError, listed


class ClassFolder(NamedTuple):
    agents: list[Path]
    """The folder itself, if all of it is one agent."""
    helpers: Collection[Path] = ()
    borrowers: Collection[Path] = ()
    """The agents that import another."""

    def warnings(self, unused: Iterable[Path]) -> list[str]:
        notes = {
            "not entered, as agents only import them": self.helpers,
            "not entered, as they are no Python agents": set(unused) - set(self.helpers),
            "these import another submission, which will not come with them": self.borrowers,
        }
        return [
            f"{note}: {listed(sorted(path.name for path in paths), 20)}."
            for note, paths in notes.items()
            if paths
        ]


def sort_folder(
    folder: Path, entries: Sequence[Path], certain: Collection[Path] = ()
) -> ClassFolder:
    """Sorts these `entries` of the folder. Those in `certain` are known to be somebody's work.

    Python that nobody imports is an agent even if it is broken: a forfeit shows, a gap does not.
    """
    python = {entry: files for entry in entries if (files := _python_in(entry))}
    evident = {entry for entry, files in python.items() if any(map(defines_agent, files))}
    if not certain and _is_one_agent(folder, set(python), evident):
        return ClassFolder([folder])
    # Nobody can turn a submission into a helper by importing it, or slip a numpy.py to classmates.
    own = {*certain, *evident, *(e for e, files in python.items() if _is_no_helper(e, files))}
    imports = {entry: helpers_of(entry) for entry in python if is_python(entry)}
    helpers = {helper for found in imports.values() for helper in found} - own
    code = {entry for entry in python if entry not in helpers and entry.name not in PROJECT_FILES}
    borrowers = [
        entry
        for entry, found in imports.items()
        if any(each in own and not is_installed(each.stem, folder) for each in found)
    ]
    return ClassFolder(
        [each for each in entries if each in code or each in certain], helpers, borrowers
    )


def _is_one_agent(folder: Path, python: set[Path], evident: set[Path]) -> bool:
    """It has a main file, and no agent beside it that this does not import.

    A file that derives its controller from one beside it is a main file, whatever its name.
    """
    mains = [folder / name for name in MAIN_FILES if folder / name in python]
    mains = [main for main in mains if main in evident or main.name == MAIN_FILES[0]]
    mains += [entry for entry in sorted(evident) if set(bases_of(entry)) & evident]
    rivals = {entry for entry in evident if entry.name != "tests"}
    return bool(mains) and rivals <= {*mains, *helpers_of(mains[0])}


def _is_no_helper(entry: Path, files: list[Path]) -> bool:
    named_as_agent = any(file.name == MAIN_FILES[0] for file in files)
    return named_as_agent or not all(map(parses, files)) or is_installed(entry.stem, entry.parent)


def _python_in(entry: Path) -> list[Path]:
    try:
        return list(filter(is_python, files_below(entry) if os.path.isdir(entry) else [entry]))
    except InputError:
        return [entry]  # it cannot be read, and its forfeit will say so
