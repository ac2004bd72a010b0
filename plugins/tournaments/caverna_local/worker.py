"""A worker process: calls the jobs that come on its standard input, and ends when that closes."""

import contextlib
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from multiprocessing.connection import Connection
from queue import SimpleQueue

_SECONDS_TO_CLEAR_UP = 15


def _listen(connection: Connection, jobs: "SimpleQueue[bytes]") -> None:
    """On a thread, so that the end of the parent is noticed in the middle of a job too."""
    with contextlib.suppress(EOFError, OSError):
        while True:
            jobs.put(connection.recv_bytes())
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGUSR1)
    time.sleep(_SECONDS_TO_CLEAR_UP)
    os._exit(1)


def _call(job: bytes) -> tuple[object, Exception | None]:
    try:
        return pickle.loads(job)(), None
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return None, error


def _leave(*_: object) -> None:
    raise KeyboardInterrupt  # a SystemExit could be taken for an agent's


def main() -> None:
    connection = Connection(sys.stdin.fileno())
    jobs: SimpleQueue[bytes] = SimpleQueue()
    signal.signal(signal.SIGUSR1, _leave)
    with contextlib.suppress(KeyboardInterrupt, ConnectionError):
        try:
            threading.Thread(target=_listen, args=(connection, jobs), daemon=True).start()
            while True:
                connection.send(_call(jobs.get()))
        finally:
            signal.signal(signal.SIGUSR1, lambda *_: None)


if __name__ == "__main__":
    main()
