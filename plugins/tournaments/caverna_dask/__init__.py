"""Runs a tournament's matches on a Dask cluster."""

from collections.abc import Callable, Generator, Iterable
from importlib.util import find_spec
from typing import TypeVar

from caverna import CavernaError, Executor, hookimpl

Value = TypeVar("Value")


class DaskExecutor(Executor):
    name = "dask"
    summary = "A Dask cluster: the one at --scheduler, or a new one on this machine"

    def __init__(self, *, workers: int, address: str | None = None) -> None:
        # A cluster of its own also needs a library to make its keys with.
        for module in ["distributed"] if address else ["distributed", "cryptography"]:
            if find_spec(module) is None:
                cause = f"--executor dask needs {module}: install Caverna with its dask extra."
                raise CavernaError(cause)
        super().__init__(workers=workers, address=address)

    def run_everywhere(self, job: Callable[[], object]) -> None:
        if self.address is not None:
            from caverna_dask.cluster import connect, run_on_workers

            with connect(self.address, self.workers) as client:
                run_on_workers(client, job)

    def run(self, jobs: Iterable[Callable[[], Value]]) -> Generator[Value, None, None]:
        from caverna_dask.cluster import connect, run_jobs

        with connect(self.address, self.workers) as client:
            yield from run_jobs(client, iter(jobs))


@hookimpl
def caverna_executors() -> list[type[Executor]]:
    return [DaskExecutor]
