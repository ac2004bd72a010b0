"""A line on the terminal that shows how the search is going."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from caverna import Solution
from caverna_astar.planning import in_turns

# Most searches are over sooner, and need not pay for importing rich.
_SECONDS_BETWEEN_UPDATES = 0.25


@contextmanager
def progress_line(seconds: float) -> Iterator[Callable[[Solution], None] | None]:
    """Gives the `on_progress` for `solve`; nothing if stderr is no terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    line = _Line(seconds)
    line.start()
    try:
        yield line.hear
    finally:
        line.finished.set()
        line.join()


class _Line(threading.Thread):
    def __init__(self, seconds: float) -> None:
        super().__init__(daemon=True)
        self._seconds = seconds
        self._began = time.monotonic()
        self._solution = Solution(status="unknown")
        self.finished = threading.Event()

    def hear(self, solution: Solution) -> None:
        self._solution = solution

    def run(self) -> None:
        if self.finished.wait(_SECONDS_BETWEEN_UPDATES):
            return
        from rich.console import Console

        with Console(stderr=True, highlight=False).status(self._text(), spinner="line") as status:
            while not self.finished.wait(_SECONDS_BETWEEN_UPDATES):
                status.update(self._text())

    def _text(self) -> str:
        turns, bound = self._solution.turns, self._solution.lower_bound
        found = "no plan yet" if turns is None else f"best {in_turns(turns)}, at least {bound:,}"
        clock = f"{time.monotonic() - self._began:.0f} of {self._seconds:g} s"
        return f"{clock}: {found}. Ctrl-C stops here."
