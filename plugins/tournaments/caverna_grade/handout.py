"""The students' copy of an assignment: its public tasks, with no code of the teacher's."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from caverna import (
    Executor,
    InputError,
    Registry,
    Tournament,
    derive_seed,
    open_results,
    shell_command,
    warn,
    write_text,
)
from caverna_grade.assignment import (
    VERSION,
    Assignment,
    Task,
    TaskTable,
    as_list,
    path_from,
    read_assignment,
)
from caverna_grade.marking import check_teachers_agents, turns_of
from caverna_grade.playing import LEAST_SECRET_SEED


def write_handout(file: Path, out: Path, executor: Executor, registry: Registry) -> None:
    # A map that an earlier copy holds may have become a hidden one since.
    if os.path.lexists(out) and (not os.path.isdir(out) or any(out.iterdir())):
        raise InputError("this is not an empty folder. Delete it, or use another --out.", str(out))
    assignment = read_assignment(file, registry)
    tasks = [task for task in assignment.tasks if _may_be_shown(task)]
    if not tasks:
        raise InputError("it has no task that students may see.", str(file))
    folder = _absolute(file.parent)
    paths = [path for task in tasks for path in _files(task, assignment)]
    root = Path(os.path.commonpath([folder, *(path.parent for path in paths)]))

    def moved(name: str) -> str:
        """The path in the copy, or else the name of a bundled map."""
        path = _absolute(path_from(folder, name))
        is_copied = any(each.is_relative_to(path) for each in paths) or "#" in path.name
        return path.relative_to(root).as_posix() if is_copied else name

    tables = [
        msgspec.structs.replace(
            _without_secrets(task, executor, registry),
            maps=list(map(moved, as_list(task.table.maps))),
            config=task.table.config and moved(task.table.config),
        )
        for task in tasks
    ]
    for path in paths:
        copy = out / path.relative_to(root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    command = shell_command(["caverna", "grade", file.name, "YOUR_WORK", "--student", "me"])
    content = {"version": VERSION, "title": assignment.title, "task": tables}
    text = msgspec.toml.encode(content).decode()
    write_text(out / file.name, f"# To try your file or folder: {command}\n{text}")


def _may_be_shown(task: Task) -> bool:
    if task.table.hidden:
        return False
    if any(each.path for each in task.rules["opponents"]):
        warn(f"'{task.name}' is left out, as students would need your opponent's code.")
        return False
    return True


def _files(task: Task, assignment: Assignment) -> list[Path]:
    """Those of its settings and its maps, apart from the bundled ones."""
    bundled = {each.path for each in task.rules["maps"] if each.map_set}
    files = {file for path, file in task.map_files.items() if path not in bundled}
    for hidden in (each for each in assignment.tasks if each.table.hidden):
        for level, file in hidden.map_files.items():
            if file in files and level not in task.map_files:
                cause = f"{file} also holds the hidden {level.name}. Move that to another file."
                raise task.place.error(cause, "maps")
    return list(map(_absolute, [*sorted(files), *filter(None, [task.rules["config"]])]))


def _without_secrets(task: Task, executor: Executor, registry: Registry) -> TaskTable:
    """A secret seed is left out, and the reference gives way to the turns that it takes."""
    seed = task.table.seed
    seed = None if seed is None or abs(seed) >= LEAST_SECRET_SEED else seed
    if not task.reference:
        return msgspec.structs.replace(task.table, seed=seed)
    # The turns hold only for the matches of one seed.
    seed = LEAST_SECRET_SEED | derive_seed(task.name) if seed is None else seed
    with task.place.blaming("name"):
        rules: dict[str, Any] = task.rules | {"seed": seed}
        tournament = Tournament(agents=[task.reference], registry=registry, **rules)
    with TemporaryDirectory() as folder:
        tournament.play(folder, executor, quiet=True)
        with open_results(folder) as results:
            [entry] = (each for each in results.agents if each.name == tournament.agent_names[0])
            rows = list(results.matches_of(entry))
            check_teachers_agents(task, results, rows)
    turns = turns_of(task, rows)
    return msgspec.structs.replace(task.table, seed=seed, reference=None, reference_turns=turns)


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100  (a link keeps its own name)
