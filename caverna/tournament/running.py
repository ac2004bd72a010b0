"""Plays the matches that results files lack."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from threading import Event

from caverna.isolation.sandbox import check_sandbox
from caverna.plugin.executor import Executor
from caverna.tournament.job import MatchJob
from caverna.tournament.progress import progress, tell
from caverna.tournament.schedule import Schedule
from caverna.tournament.store.rows import PlayedMatch
from caverna.tournament.store.writer import Store

_SECONDS_BETWEEN_COMMITS = 0.2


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
        with (
            _saving([schedule.store for schedule in schedules]) as save,
            progress(due, quiet=quiet) as advance,
            closing(executor.run(jobs)) as matches,
        ):
            for number, match in matches:
                save(number, match)
                advance()
    except KeyboardInterrupt:
        if not quiet:
            tell("Stopped. Finished matches are kept, and the same command goes on from here.")
        raise
    return due


@contextmanager
def _saving(stores: Sequence[Store]) -> Iterator[Callable[[int, PlayedMatch], None]]:
    """Gives a function that takes a store's number and a match, and returns at once.

    A commit can take far longer than a match, so a thread commits several matches together.
    """
    waiting = [deque[PlayedMatch]() for _ in stores]
    ended = Event()

    def commit_until_ended() -> None:
        last_time = False
        while not last_time:
            last_time = ended.wait(_SECONDS_BETWEEN_COMMITS)
            for store, queue in zip(stores, waiting, strict=True):
                if queue:
                    store.add([queue.popleft() for _ in range(len(queue))])

    def save(number: int, match: PlayedMatch) -> None:
        if committing.done():
            committing.result()  # raises the error that stopped it
        waiting[number].append(match)

    with ThreadPoolExecutor(1) as thread:
        committing = thread.submit(commit_until_ended)
        try:
            yield save
        finally:
            ended.set()
    committing.result()


def _numbered(number: int, job: MatchJob) -> tuple[int, PlayedMatch]:
    return number, job()
