"""Hands jobs to worker processes, and replaces a worker that dies.

The standard pools will not do: one lost worker breaks them, and their workers outlive a killed
parent and import modules from the current folder, where a student's random.py may lie.
"""

import contextlib
import subprocess
import sys
from collections.abc import Callable, Generator, Iterator
from itertools import islice
from multiprocessing.connection import Pipe, wait
from typing import Any

from caverna import CavernaError
from caverna_local.cores import Cores, confine, share_out

_TRIES = 3
_STANDARD_ERROR = 2

Job = Callable[[], Any]


class _Worker:
    def __init__(self, job: Job, cores: Cores, tries: int = 1) -> None:
        self.cores = cores
        self._connection, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "caverna_local.worker"],
                stdin=theirs.fileno(),
                stdout=_STANDARD_ERROR,  # what a plugin prints must not get into the results
                start_new_session=True,  # Ctrl-C and Ctrl-Z must not look like an agent's fault
            )
        confine(self._process.pid, cores)
        self.give(job, tries)

    def fileno(self) -> int:
        return self._connection.fileno()

    def give(self, job: Job, tries: int = 1) -> None:
        self.job, self.tries = job, tries
        with contextlib.suppress(ConnectionError):  # `take` will find that it is dead
            self._connection.send(job)

    def take(self) -> tuple[Any, BaseException | None] | None:
        """The job's value and what it raised, or None if the worker has died."""
        try:
            value, error = self._connection.recv()
        except (EOFError, OSError):
            return None
        return value, error

    def dismiss(self) -> None:
        self._connection.close()

    def wait(self) -> int:
        return self._process.wait()


def run_jobs(jobs: Iterator[Job], size: int) -> Generator[Any, None, None]:
    busy: list[Any] = []
    dismissed: list[_Worker] = []
    try:
        first_jobs = list(islice(jobs, size))
        busy.extend(map(_Worker, first_jobs, share_out(len(first_jobs))))
        while busy:
            for worker in wait(busy):
                assert isinstance(worker, _Worker)
                if (answer := worker.take()) is None:
                    busy[busy.index(worker)] = _replacement(worker)
                    continue
                value, error = answer
                if error is not None:
                    raise error
                # Before the value is passed on, so that the worker does not wait for the disk.
                if (job := next(jobs, None)) is not None:
                    worker.give(job)
                else:
                    worker.dismiss()
                    dismissed.append(worker)
                    busy.remove(worker)
                yield value
    finally:
        for worker in busy:
            worker.dismiss()
        for worker in busy + dismissed:
            worker.wait()


def _replacement(dead: _Worker) -> _Worker:
    dead.dismiss()
    status = dead.wait()
    if dead.tries == _TRIES:
        raise CavernaError(f"{_TRIES} workers died on the same job, the last with status {status}.")
    return _Worker(dead.job, dead.cores, dead.tries + 1)
