"""Shows how far a tournament has come: a bar on a terminal, a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from caverna.support.errors import printable

_SECONDS_BETWEEN_LINES = 30


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


@contextmanager
def progress(total: int, *, quiet: bool) -> Iterator[Callable[[], None]]:
    """Call what it gives after each match."""
    count = _Count(total)
    if quiet or not sys.stderr.isatty():
        yield (lambda: None) if quiet else count.add_and_log
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress

    with Progress(
        BarColumn(),
        "{task.description}",
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(str(count), total=total)

        def advance() -> None:
            count.done += 1
            bar.update(task, completed=count.done, description=str(count))

        yield advance


class _Count:
    """The time left comes from the whole run's pace, since one slow agent would skew a part."""

    def __init__(self, total: int) -> None:
        self.done, self._total = 0, total
        self._began = self._logged = time.monotonic()

    def __str__(self) -> str:
        done = f"{self.done:,} of {self._total:,} matches"
        if not self.done:
            return done
        seconds = (time.monotonic() - self._began) / self.done * (self._total - self.done)
        return f"{done}, {timedelta(seconds=round(seconds))} left"

    def add_and_log(self) -> None:
        self.done += 1
        if time.monotonic() - self._logged >= _SECONDS_BETWEEN_LINES:
            self._logged = time.monotonic()
            tell(str(self))
