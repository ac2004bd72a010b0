"""Runs a tournament's matches in processes on this machine."""

from collections.abc import Callable, Generator, Iterable
from typing import TypeVar

from caverna import CavernaError, Executor, hookimpl

Value = TypeVar("Value")


class LocalExecutor(Executor):
    name = "local"
    summary = "Processes on this machine"

    def __init__(self, *, workers: int, address: str | None = None) -> None:
        if address is not None:
            raise CavernaError("--scheduler needs an executor for clusters: add --executor dask.")
        super().__init__(workers=workers)

    def run(self, jobs: Iterable[Callable[[], Value]]) -> Generator[Value, None, None]:
        from caverna_local.pool import run_jobs

        return run_jobs(iter(jobs), self.workers)


@hookimpl
def caverna_executors() -> list[type[Executor]]:
    return [LocalExecutor]
