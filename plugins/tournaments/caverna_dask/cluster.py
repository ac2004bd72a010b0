"""Reaches or starts a cluster, and keeps it fed with jobs."""

import asyncio
import logging
import os
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from importlib.metadata import version
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any
from uuid import uuid4

import dask
from distributed import Client, Future, KilledWorker, LocalCluster, Security, rpc
from distributed.comm.core import CommClosedError
from distributed.versions import VersionMismatchWarning

from caverna import CavernaError

# mypy: disable-error-code="no-untyped-call"

_LOOPBACK = "127.0.0.1"
_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_COUNTS = 2
_JOBS_A_THREAD = 3  # so that a worker need not wait for the scheduler between two
_TRIES = 3
# Workers leave the terminal's process group, so that Ctrl-C reaches only this process.
_OWN_GROUP = ["import os; os.setpgrp()"] if os.name == "posix" else []

Job = Callable[[], Any]


@contextmanager
def connect(address: str | None, workers: int) -> Iterator[Client]:
    # It logs a traceback for each failure that we go on to report in a line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    # It also prints a table of every library whose version differs, of which only Dask matters.
    warnings.filterwarnings("ignore", category=VersionMismatchWarning)
    with ExitStack() as stack:
        cluster = address or stack.enter_context(_local_cluster(workers))
        try:
            if address:
                asyncio.run(_refuse_another_version(address))
            client = Client(cluster, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise CavernaError(f"cannot reach the Dask scheduler at {cluster}: {error}") from None
        stack.callback(client.close)
        yield client


async def _refuse_another_version(address: str) -> None:
    """Ask before a client connects, since that can fail in any way between two versions."""
    arguments = Security().get_connection_args("client")
    async with rpc(address, connection_args=arguments, timeout=_SECONDS_TO_CONNECT) as scheduler:
        answer = await asyncio.wait_for(scheduler.versions(), 2 * _SECONDS_TO_CONNECT)
    if (theirs := answer["packages"]["distributed"]) != (ours := version("distributed")):
        raise CavernaError(
            f"the scheduler at {address} has Dask {theirs}, and this machine has {ours}. "
            "Install the same version on both."
        )


@contextmanager
def _local_cluster(workers: int) -> Iterator[LocalCluster]:
    """A scheduler runs any code that it is sent, so only the holder of a new key may reach it."""
    # Workers start in the current folder, where a student's random.py may lie.
    os.environ["PYTHONSAFEPATH"] = "1"
    no_pages: dict[str, list[str]] = {
        f"distributed.{node}.http.routes": [] for node in ("scheduler", "worker")
    }
    with (
        dask.config.set(no_pages),
        LocalCluster(
            host=_LOOPBACK,
            security=True,
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": f"{_LOOPBACK}:0"},
            n_workers=workers,
            threads_per_worker=1,
            memory_limit=0,
            preload=_OWN_GROUP,
            silence_logs=logging.CRITICAL,
        ) as cluster,
    ):
        yield cluster


def run_on_workers(client: Client, job: Job) -> None:
    with _naming_a_lost_scheduler(client):
        threads = _ThreadCount(client)
        while not threads.count():
            time.sleep(_SECONDS_BETWEEN_COUNTS)
        for worker, answer in client.run(job, on_error="return").items():
            if isinstance(answer, Exception):
                raise CavernaError(f"on the Dask worker {worker}: {answer}")


def run_jobs(client: Client, jobs: Iterator[Job]) -> Iterator[Any]:
    running: dict[Future[Any], tuple[Job, int]] = {}
    finished: SimpleQueue[Future[Any]] = SimpleQueue()
    threads = _ThreadCount(client)

    def submit(job: Job, tries: int = 1) -> None:
        future = client.submit(job, key=f"caverna-{uuid4().hex}")
        running[future] = job, tries
        future.add_done_callback(finished.put)

    with _naming_a_lost_scheduler(client):
        while True:
            size = _JOBS_A_THREAD * (threads.count() or 1)
            for job in islice(jobs, max(size - len(running), 0)):
                submit(job)
            if not running:
                return
            try:
                future = finished.get(timeout=_SECONDS_BETWEEN_COUNTS)
            except Empty:
                continue
            job, tries = running.pop(future)
            try:
                value = future.result()
            except KilledWorker:  # Dask itself has tried several workers by now
                if tries == _TRIES:
                    raise CavernaError("Dask workers keep dying on the same job.") from None
                submit(job, tries + 1)
            else:
                future.release()
                yield value


@contextmanager
def _naming_a_lost_scheduler(client: Client) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if client.status == "running" and not isinstance(error, CancelledError | CommClosedError):
            raise
        raise CavernaError("the Dask scheduler was lost. The same command goes on.") from None


class _ThreadCount:
    """Counts the threads of the cluster, whose workers may come and go."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._threads: int | None = None
        self._next_count = 0.0

    def count(self) -> int:
        if time.monotonic() >= self._next_count:
            before, self._threads = self._threads, sum(self._client.nthreads().values())
            self._next_count = time.monotonic() + _SECONDS_BETWEEN_COUNTS
            if self._threads == 0 and before != 0:
                print("The Dask scheduler has no workers. Waiting for one.", file=sys.stderr)
        return self._threads or 0
