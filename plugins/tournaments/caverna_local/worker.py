"""A worker process: calls the jobs that come on its standard input, and ends when that closes."""

import _thread
import contextlib
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from queue import SimpleQueue
from typing import IO

_SECONDS_TO_CLEAR_UP = 15


def write_message(pipe: IO[bytes], message: bytes) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def read_messages(pipe: IO[bytes]) -> Iterator[bytes]:
    """Until the pipe closes, which it may do in the middle of a message."""
    with contextlib.suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)


def _listen(inbox: IO[bytes], jobs: "SimpleQueue[bytes]") -> None:
    """On a thread, so that the end of the parent is noticed in the middle of a job too."""
    for job in read_messages(inbox):
        jobs.put(job)
    _thread.interrupt_main()
    jobs.put(b"")  # wakes the main thread if it is idle
    time.sleep(_SECONDS_TO_CLEAR_UP)
    os._exit(1)


def _call(job: bytes) -> tuple[object, Exception | None]:
    try:
        return pickle.loads(job)(), None
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return None, error


def _take_own_cores(number: int, workers: int) -> None:
    """Otherwise Linux often puts two matches on one core, while another core is idle."""
    if sys.platform == "linux" and workers <= len(cores := sorted(os.sched_getaffinity(0))):
        with contextlib.suppress(OSError):  # the system does not allow it
            os.sched_setaffinity(0, cores[number::workers])


def main(number: int, workers: int) -> None:
    _take_own_cores(number, workers)
    # What a plugin or its child process reads or prints must not get mixed with the messages.
    inbox, outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    jobs: SimpleQueue[bytes] = SimpleQueue()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # it may be inherited as ignored
    with contextlib.suppress(KeyboardInterrupt, OSError), outbox:
        try:
            threading.Thread(target=_listen, args=(inbox, jobs), daemon=True).start()
            while job := jobs.get():
                write_message(outbox, pickle.dumps(_call(job)))
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
