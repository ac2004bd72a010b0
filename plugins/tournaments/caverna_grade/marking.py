"""Turns a task's matches into points."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from caverna import CavernaError, MatchRow, Results, Student, listed, warn
from caverna_grade.adjustments import Adjustment
from caverna_grade.assignment import Task

NOTHING = "Nothing was handed in."
_OUT_OF_TIME = ("slow-start", "busy", "asleep")

Turns = Mapping[str, Sequence[int]]
"""The reference's turns in each match on each map, in playing order, with 0 for no win."""


@dataclass(frozen=True, kw_only=True)
class TaskMark:
    task: Task
    points: float = 0
    file: str = ""
    """Which of the student's files played."""
    problem: str = ""
    """Why none did."""
    results: Results | None = None
    matches: Sequence[MatchRow] = ()
    failures: dict[str, str] = field(default_factory=dict)
    """Why each match that did not pass did not, by its id."""

    @property
    def forfeited_all(self) -> bool:
        return bool(self.matches) and all(row.outcome == "forfeit" for row in self.matches)

    @property
    def cause(self) -> str:
        """Why the agent did not run in any match, if so."""
        if self.forfeited_all:
            return f"Forfeited every match: {self.matches[0].reason}"
        return self.problem


@dataclass(frozen=True, kw_only=True)
class Mark:
    student: Student
    tasks: Sequence[TaskMark]
    notes: Sequence[str] = ()
    adjustments: Sequence[Adjustment] = ()

    @property
    def earned(self) -> float:
        return round(sum(each.points for each in self.tasks), 4)

    @property
    def points(self) -> float:
        changes = sum(each.points(self.earned) for each in self.adjustments)
        return max(0, round(self.earned + changes, 4))

    @property
    def max_points(self) -> float:
        return round(sum(each.task.table.points for each in self.tasks), 4)

    @property
    def problem(self) -> str:
        """Why nothing was played, if the cause is the same for all tasks."""
        first, *others = (each.problem for each in self.tasks)
        return first if all(other == first for other in others) else ""

    @property
    def reason(self) -> str:
        """Why an agent did not run, for the teacher only: its error may quote a hidden map."""
        if self.problem or all(each.forfeited_all for each in self.tasks):
            return self.tasks[0].cause
        return " ".join(f"{each.task.name}: {each.cause}" for each in self.tasks if each.cause)


def check_teachers_agents(task: Task, results: Results, reference: Sequence[MatchRow]) -> None:
    """A reference or an opponent that fails would hand out points for nothing."""
    for row in reference:
        if row.outcome == "forfeit":
            raise _failure(task, "reference", results, row)
    for opponent in results.opponents:
        forfeits = [row for row in results.matches_of(opponent) if row.outcome == "forfeit"]
        for row in (each for each in forfeits if each.fault not in _OUT_OF_TIME):
            raise _failure(task, "opponents", results, row)
        if forfeits:
            warn(f"{task.name}: {opponent.name} ran out of time, and lost {len(forfeits)} matches.")


def _failure(task: Task, key: str, results: Results, row: MatchRow) -> CavernaError:
    what = "the reference" if key == "reference" else "the opponent"
    log = "".join(f"\n  {line}" for line in results.log(row).splitlines()[-20:])
    cause = f"nothing was written, as {what} {row.agent} failed on {row.map}: {row.reason}{log}"
    return task.place.error(cause, key)


def turns_of(task: Task, reference: Sequence[MatchRow]) -> dict[str, list[int]]:
    turns: dict[str, list[int]] = {}
    for row in reference:
        turns.setdefault(row.map, []).append(row.turns if row.outcome == "won" else 0)
    if unwon := [name for name, each in turns.items() if 0 in each]:
        warn(f"{task.name}: any win passes where the reference did not win: {listed(unwon)}.")
    return turns


def mark_task(
    task: Task, matches: Sequence[MatchRow], turns: Turns
) -> tuple[float, dict[str, str]]:
    """The points, and why each match that did not pass did not."""
    failures, played = {}, Counter[str]()
    for row in matches:
        if turns and row.map not in turns:
            raise task.place.error(f"there are no turns for {row.map}.", "reference_turns")
        on_map = turns.get(row.map, [0])
        if why := _why_not(task, row, on_map[played[row.map] % len(on_map)]):
            failures[row.id] = why
        played[row.map] += 1
    share = (len(matches) - len(failures)) / len(matches)
    # Rounding lets 0.667 stand for two matches of three, but never 1 for less than all.
    generous = max(share, min(round(share, 3), 0.999))
    reached = (tier.points for tier in task.table.tiers if generous >= tier.share)
    points = max(reached, default=0) if task.table.tiers else task.table.points * share
    return round(points, 4), failures


def _why_not(task: Task, row: MatchRow, reference_turns: int) -> str:
    min_score, turns_within = task.table.min_score, task.table.turns_within
    turns = f"{row.turns} turn" + "s" * (row.turns != 1)
    needs_win = min_score is None or turns_within is not None
    if row.outcome == "forfeit":
        return f"Forfeited: {row.reason}"
    if needs_win and row.outcome != "won":
        return f"Not won: {row.outcome} after {turns}. {row.reason}".rstrip()
    if min_score is not None and row.score < min_score:
        return f"Scored {figure(row.score)}, and {figure(min_score)} are needed."
    if turns_within is not None and reference_turns:
        allowed = math.floor(round(turns_within * reference_turns, 6))
        if row.turns > allowed:
            return f"Won in {turns}, and {allowed} are allowed."
    return ""


def figure(number: float) -> str:
    return f"{round(number, 4) + 0:.12g}"
