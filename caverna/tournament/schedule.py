"""Which matches a results file still lacks, and playing them."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import product
from threading import Event

from caverna.isolation.sandbox import SandboxSpec, check_sandbox
from caverna.plugin.executor import Executor
from caverna.support.seeds import match_seed
from caverna.tournament.entrants import Entrant
from caverna.tournament.job import MatchJob
from caverna.tournament.maps import TournamentMap
from caverna.tournament.progress import progress, tell
from caverna.tournament.store.metadata import Facts
from caverna.tournament.store.rows import PlayedMatch
from caverna.tournament.store.writer import Store, seating

_SECONDS_BETWEEN_COMMITS = 0.2


@dataclass(frozen=True, kw_only=True)
class Schedule:
    store: Store
    facts: Facts
    seatings: Sequence[Sequence[Entrant]]
    """Who sits where, in each match on one map and seed."""
    maps: Sequence[TournamentMap]
    sandbox: SandboxSpec | None

    def __len__(self) -> int:
        return len(self.seatings) * len(self.maps) * self.facts.repeats

    def due(self) -> int:
        return len(self) - self.store.count_played(self.facts.repeats)

    def unplayed(self) -> Iterator[MatchJob]:
        """Map by map, so that a run that stops early has tried all agents on the same ones."""
        rules, sandbox = self.facts.rules, self.sandbox
        for map, repeat in product(self.maps, range(self.facts.repeats)):
            played = self.store.played(map, repeat)
            # A late entrant gets the seed that the others had, whichever Caverna derived it.
            seed = min(played.values()) if played else match_seed(rules.seed, map.content, repeat)
            for seats in self.seatings:
                if seating(seats) not in played:
                    yield MatchJob(
                        rules=rules, sandbox=sandbox, seats=seats, map=map, repeat=repeat, seed=seed
                    )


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
