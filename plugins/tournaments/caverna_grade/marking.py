"""Turns a task's matches into points."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from caverna import MatchRow, Results
from caverna_grade.assignment import Task
from caverna_grade.students import Student


@dataclass(frozen=True, kw_only=True)
class TaskMark:
    task: Task
    points: float = 0
    results: Results | None = None
    matches: Sequence[MatchRow] = ()
    failures: dict[str, str] = field(default_factory=dict)
    """Why each match that did not pass did not, by its id."""


@dataclass(frozen=True, kw_only=True)
class Mark:
    student: Student
    tasks: Sequence[TaskMark]

    @property
    def points(self) -> float:
        return round(sum(each.points for each in self.tasks), 4)

    @property
    def max_points(self) -> float:
        return round(sum(each.task.points for each in self.tasks), 4)

    @property
    def reason(self) -> str:
        """Why nothing ran. An agent writes its own errors, so hidden tasks give none."""
        shown = [row for each in self.tasks if not each.task.hidden for row in each.matches]
        if shown and all(row.outcome == "forfeit" for row in shown):
            return f"Forfeited every match that is shown: {shown[0].reason}"
        return self.student.problem


class Marker:
    def __init__(self, task: Task, results: Results, reference: Sequence[MatchRow]) -> None:
        self._task, self._results = task, results
        self._par = {_same_match(row): row.turns for row in reference if row.outcome == "won"}

    def mark(self, matches: Sequence[MatchRow]) -> TaskMark:
        task = self._task
        failures = {row.id: why for row in matches if (why := self._why_not(row))}
        share = (len(matches) - len(failures)) / len(matches)
        # Rounding lets 0.667 stand for two matches of three, but never 1 for less than all.
        generous = max(share, min(round(share, 3), 0.999))
        reached = (points for least, points in task.tiers if generous >= least)
        points = max(reached, default=0) if task.tiers else task.points * share
        return TaskMark(
            task=task,
            points=round(points, 4),
            results=self._results,
            matches=matches,
            failures=failures,
        )

    def _why_not(self, row: MatchRow) -> str:
        task = self._task
        needs_win = task.min_score is None or task.turns_within is not None
        if row.outcome == "forfeit":
            return f"Forfeited: {row.reason}"
        if needs_win and row.outcome != "won":
            return f"Not won: {row.outcome} after {row.turns} turns. {row.reason}".rstrip()
        if task.min_score is not None and row.score < task.min_score:
            return f"Scored {figure(row.score)}, and {figure(task.min_score)} are needed."
        if task.turns_within is not None and (par := self._par.get(_same_match(row))) is not None:
            allowed = math.floor(round(task.turns_within * par, 6))
            if row.turns > allowed:
                return f"Won in {row.turns} turns, and {allowed} are allowed."
        return ""


def rule_in_words(task: Task) -> str:
    needs = []
    if task.turns_within is not None:
        needs.append(f"a win in at most {figure(task.turns_within)} times the reference's turns")
    if task.min_score is not None:
        needs.append(f"a score of at least {figure(task.min_score)}")
    tiers = ", ".join(f"{figure(points)} for {share:.0%}" for share, points in sorted(task.tiers))
    scale = f"Points by the share passed: {tiers}." if tiers else "Each match counts the same."
    return f"A match passes with {' and '.join(needs) or 'a win'}. {scale}"


def figure(number: float) -> str:
    return f"{round(number, 4):.12g}"


def _same_match(row: MatchRow) -> tuple[object, ...]:
    """What a student's match has in common with the reference's."""
    return row.map, row.repeat, row.player, row.opponent
