"""Gives each worker cores of its own.

A referee and its agent take turns, and Linux often stacks two such pairs on one core while another
idles. Sharing the cores out stops that, and keeps one agent's threads off another's core.
"""

import contextlib
import os

Cores = list[int]
"""Empty means any."""


def share_out(workers: int) -> list[Cores]:
    cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
    return [cores[number::workers] if workers <= len(cores) else [] for number in range(workers)]


def confine(pid: int, cores: Cores) -> None:
    """The processes that it goes on to start inherit this."""
    if cores:
        with contextlib.suppress(OSError):  # it has died, or the system does not allow it
            os.sched_setaffinity(pid, cores)
