"""Turns the `--agent` arguments of a tournament into agents, named as `grade` names them."""

import os
import shutil
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from caverna.agents.folders import contents
from caverna.agents.spec import AgentSpec
from caverna.plugin.registry import Registry
from caverna.submissions.finding import Finder
from caverna.submissions.roster import Roster
from caverna.submissions.students import name_students
from caverna.submissions.submission import Submission
from caverna.support.errors import InputError
from caverna.support.file_names import safe_file_name

_NEW = ".new"  # where submissions wait until it is clear whose they are
_MARKER = ".caverna-unpacked"


def find_agents(
    wanted: Iterable[str],
    registry: Registry,
    warn: Callable[[str], None],
    *,
    roster: Roster | None = None,
    unpack_to: Path | None = None,
) -> list[AgentSpec]:
    """All that these arguments name, each once. Zips and downloads need `unpack_to`."""
    if unpack_to is None:
        specs = [each for text in wanted for each in AgentSpec.parse_all(text, registry, warn=warn)]
    else:
        try:
            specs = _with_classes(list(dict.fromkeys(wanted)), registry, warn, roster, unpack_to)
        finally:
            shutil.rmtree(unpack_to / _NEW, ignore_errors=True)
            with suppress(OSError):
                unpack_to.rmdir()  # only if it is empty
    unique: dict[object, AgentSpec] = {}
    for spec in specs:
        place = spec.path and spec.path.parent.resolve() / spec.path.name
        unique.setdefault(place or spec.name, spec)
    return list(unique.values())


def _with_classes(
    wanted: Sequence[str],
    registry: Registry,
    warn: Callable[[str], None],
    roster: Roster | None,
    unpack_to: Path,
) -> list[AgentSpec]:
    private = [Path(roster.sheet.source)] if roster else []
    real = set(map(os.path.realpath, [*private, unpack_to, unpack_to.parent]))
    finder = Finder(registry=registry, roster=roster, warn=warn, private=real, for_tournament=True)
    entered: list[AgentSpec | Submission] = []
    for batch, text in enumerate(wanted):
        is_folder = os.path.isdir(text) and text not in registry.controllers
        if not is_folder and not text.lower().endswith(".zip"):
            entered.append(AgentSpec.parse(text, registry))
        elif found := finder.find(text, unpack_to / _NEW):
            entered += found
            for each in found:
                each.batch = batch
        else:
            raise InputError("there are no Python agents in it.", text)
    submissions = [each for each in entered if isinstance(each, Submission)]
    # A folder that is one agent, such as the teacher's own, keeps its name.
    to_name = [each for each in submissions if each.digest or (roster and each.entry)]
    students = name_students(to_name, roster) if to_name else []
    names = {each.submission: each.group or each.name for each in students}
    without = [*private, *(Path(each.source) for each in submissions if each.entry)]
    specs, folders = [], list[str]()
    if any(each.digest for each in submissions):
        _claim(unpack_to)
    for item in entered:
        if isinstance(item, AgentSpec):
            specs.append(item)
        elif item in names and item.digest:
            folders.append(safe_file_name(names[item], folders))
            item.move_to(unpack_to / folders[-1])
            specs.append(item.agent(names[item], registry))
        elif item in names or item not in to_name:
            specs.append(AgentSpec.parse(Path(item.source), name=names.get(item), without=without))
    return specs


def _claim(folder: Path) -> None:
    """What is in the folder may be replaced, so it must not be the user's own."""
    if contents(folder) and not os.path.exists(folder / _MARKER):
        raise InputError("unpacking would replace what is in it. Use another --out.", str(folder))
    (folder / _MARKER).touch()
