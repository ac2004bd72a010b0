"""Plays one tournament for each task, and marks each submission's matches."""

import os
import re
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from caverna import (
    AgentSpec,
    Executor,
    Registry,
    SandboxSpec,
    Submission,
    Tournament,
    derive_seed,
    open_results,
    play_tournaments,
    warn,
)
from caverna_grade.assignment import Task
from caverna_grade.marking import TaskMark, check_teachers_agents, mark_task, turns_of

LEAST_SECRET_SEED = 1 << 52
"""A tournament warns that an agent could guess a seed below this."""


def play_tasks(
    agents: Mapping[Task, Mapping[Submission, AgentSpec]],
    out: Path,
    *,
    first_seed: int | None,
    sandbox: SandboxSpec | None,
    executor: Executor,
    registry: Registry,
    resources: ExitStack,
) -> dict[tuple[Task, Submission], TaskMark]:
    """`first_seed` serves each task that has no seed and has not been played in this folder.

    The marks' results stay open until `resources` is closed.
    """
    marks, entered, tournaments = {}, {}, {}
    for task, specs in agents.items():
        for work, spec in specs.items():
            marks[task, work] = TaskMark(task=task, problem=spec.problem)
        if playing := {work: spec for work, spec in specs.items() if not spec.problem}:
            folder = _matches_folder(task, bool(sandbox), out)
            is_new = task.table.seed is None and not os.path.exists(folder)
            rules: dict[str, Any] = task.rules | ({"seed": first_seed} if is_new else {})
            # A teacher may try the task with an installed agent, which has to import itself.
            own = [
                spec if spec.source in registry.controllers else spec.allowing(task.allow)
                for spec in playing.values()
            ]
            with task.place.blaming("name"):
                tournaments[folder] = Tournament(
                    agents=[*own, *filter(None, [task.reference])],
                    sandbox=sandbox,
                    registry=registry,
                    **rules,
                )
            entered[folder] = task, playing
    for warning in dict.fromkeys(w for each in tournaments.values() for w in each.warnings):
        warn(warning)
    play_tournaments(tournaments, executor)

    for folder, (task, playing) in entered.items():
        results = resources.enter_context(open_results(folder))
        entries = {entry.name: entry for entry in results.agents}
        rows = [list(results.matches_of(entries[n])) for n in tournaments[folder].agent_names]
        reference = rows.pop() if task.reference else []
        check_teachers_agents(task, results, reference)
        turns = task.table.reference_turns or turns_of(task, reference)
        for (work, spec), matches in zip(playing.items(), rows, strict=True):
            points, failures = mark_task(task, matches, turns)
            marks[task, work] = TaskMark(
                task=task,
                points=points,
                file=work.file_of(spec),
                results=results,
                matches=matches,
                failures=failures,
            )
    return marks


def was_played(task_name: str, out: Path) -> bool:
    return any(out.glob(f"matches/{_words(task_name)}-????????"))


def _matches_folder(task: Task, sandboxed: bool, out: Path) -> Path:
    """It changes with the task's rules, since a tournament keeps to those that it began with."""
    # Caverna 0.1 put the sandbox's own name in the digest, and had these two.
    kinds = ["landlock", "landlock-no-namespaces"] if sandboxed else [""]
    digests = (derive_seed(task.name, task.fingerprint, kind) % 16**8 for kind in kinds)
    folders = [out / "matches" / f"{_words(task.name)}-{digest:08x}" for digest in digests]
    return next(filter(os.path.exists, folders), folders[0])


def _words(task_name: str) -> str:
    return "-".join(re.findall(r"\w+", task_name.lower()))[:40]
