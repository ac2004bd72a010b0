import os
from functools import partial

import pytest

pytestmark = pytest.mark.linux


def cores_of_workers(registry, workers):
    jobs = [partial(os.sched_getaffinity, 0)] * workers
    return list(registry.executors["local"](workers=workers).run(jobs))


@pytest.mark.parametrize("workers", [1, 2])
def test_the_workers_share_out_the_cores(registry, workers):
    available = sorted(os.sched_getaffinity(0))
    shares = cores_of_workers(registry, min(workers, len(available)))
    assert sorted(core for share in shares for core in share) == available
