import os
from functools import partial

import pytest

from caverna_local.cores import share_out

pytestmark = pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="Linux only")


def cores_of_workers(registry, workers):
    jobs = [partial(os.sched_getaffinity, 0)] * workers
    return list(registry.executors["local"](workers=workers).run(jobs))


@pytest.mark.parametrize("workers", [1, 2])
def test_local_workers_share_the_cores_out(registry, workers):
    available = sorted(os.sched_getaffinity(0))
    shares = cores_of_workers(registry, min(workers, len(available)))
    assert sorted(core for share in shares for core in share) == available


def test_more_workers_than_cores_are_left_to_the_system():
    workers = len(os.sched_getaffinity(0)) + 1
    assert share_out(workers) == [[]] * workers
