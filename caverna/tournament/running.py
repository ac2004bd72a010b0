"""Plays the matches that results files lack."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial

from caverna.isolation.linux.launcher import check_sandbox
from caverna.plugin.executor import Executor
from caverna.tournament.job import MatchJob
from caverna.tournament.progress import progress, tell
from caverna.tournament.records import MatchRecord
from caverna.tournament.schedule import Schedule


def play_unplayed(schedules: Sequence[Schedule], executor: Executor, *, quiet: bool) -> int:
    """All in one run of the executor. Returns how many that were."""
    due = sum(schedule.due() for schedule in schedules)
    if not quiet:
        tell(f"Matches to play: {due:,} of {sum(map(len, schedules)):,}.")
    if not due:
        return 0
    for sandbox in {schedule.sandbox for schedule in schedules if schedule.sandbox}:
        executor.run_everywhere(partial(check_sandbox, sandbox))
    jobs = (
        partial(_numbered, number, job)
        for number, schedule in enumerate(schedules)
        for job in schedule.unplayed()
    )
    try:
        with progress(due, quiet=quiet) as advance, closing(executor.run(jobs)) as matches:
            for number, match in matches:
                schedules[number].store.add(match)
                advance()
    except KeyboardInterrupt:
        if not quiet:
            tell("Stopped. Finished matches are kept, and the same command goes on from here.")
        raise
    return due


def _numbered(number: int, job: MatchJob) -> tuple[int, list[MatchRecord]]:
    return number, job()
