"""Hands jobs to worker processes, and replaces a worker that dies.

The standard pools will not do: one lost worker breaks them, and their workers outlive a killed
parent and import modules from the current folder, where a student's random.py may lie.
"""

import contextlib
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from itertools import islice
from multiprocessing.reduction import ForkingPickler
from queue import Empty, SimpleQueue
from typing import Any

from caverna import CavernaError
from caverna_local.worker import read_messages, write_message

_TRIES = 3
_SECONDS_DEAF = 0.2  # on Windows, Ctrl-C does not interrupt a wait for a queue

Job = Callable[[], Any]
Answers = SimpleQueue[tuple["_Worker", bytes | None]]
"""Each with its worker. None says that the worker has ended."""


class _Worker:
    def __init__(self, answers: Answers, job: Job, place: tuple[int, int], tries: int = 1) -> None:
        self.place = place
        """Its number, and how many workers there are."""
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "caverna_local.worker", *map(str, place)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Ctrl-C and Ctrl-Z must not look like an agent's fault. Each system ignores one line.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        threading.Thread(target=self._listen, args=[answers], daemon=True).start()
        self.give(job, tries)

    def give(self, job: Job, tries: int = 1) -> None:
        self.job, self.tries = job, tries
        message = bytes(ForkingPickler.dumps(job))  # it leaves an agent's large files on the disk
        assert self._process.stdin
        with contextlib.suppress(OSError):  # `_listen` will find that it is dead
            write_message(self._process.stdin, message)

    def dismiss(self) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):
            self._process.stdin.close()

    def wait(self) -> int:
        return self._process.wait()

    def _listen(self, answers: Answers) -> None:
        """On a thread, since Windows cannot wait for several pipes at once."""
        assert self._process.stdout
        with self._process.stdout as pipe:
            for message in read_messages(pipe):
                answers.put((self, message))
        answers.put((self, None))


def run_jobs(jobs: Iterator[Job], size: int) -> Generator[Any, None, None]:
    answers = Answers()
    busy: set[_Worker] = set()
    dismissed: set[_Worker] = set()
    try:
        first = list(islice(jobs, size))
        busy.update(_Worker(answers, job, (n, len(first))) for n, job in enumerate(first))
        while busy:
            worker, answer = _next_answer(answers)
            if worker in dismissed:
                continue
            if answer is None:
                busy.add(_replacement(worker, answers))
                busy.remove(worker)
                continue
            value, error = pickle.loads(answer)
            if error is not None:
                raise error
            # Before the value is passed on, so that the worker does not wait for the disk.
            if (job := next(jobs, None)) is not None:
                worker.give(job)
            else:
                worker.dismiss()
                dismissed.add(worker)
                busy.remove(worker)
            yield value
    finally:
        for worker in busy:
            worker.dismiss()
        for worker in busy | dismissed:
            worker.wait()


def _next_answer(answers: Answers) -> tuple[_Worker, bytes | None]:
    while True:
        with contextlib.suppress(Empty):
            return answers.get(timeout=_SECONDS_DEAF)


def _replacement(dead: _Worker, answers: Answers) -> _Worker:
    dead.dismiss()
    status = dead.wait()
    if dead.tries == _TRIES:
        raise CavernaError(f"{_TRIES} workers died on the same job, the last with status {status}.")
    return _Worker(answers, dead.job, dead.place, dead.tries + 1)
