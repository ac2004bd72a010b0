"""Every executor keeps the contract."""

import operator
import os
import subprocess
import sys
from contextlib import closing
from functools import partial
from itertools import count, islice

import pytest

from caverna import CavernaError


@pytest.fixture(params=["local", pytest.param("dask", marks=pytest.mark.system)])
def executor(request, registry):
    return registry.executors[request.param](workers=2)


def test_each_value_comes_once(executor):
    jobs = [partial(operator.neg, number) for number in range(30)]
    assert sorted(executor.run(jobs)) == list(range(-29, 1))


def test_jobs_are_drawn_only_as_needed(executor):
    numbers = count()
    with closing(executor.run(partial(abs, number) for number in numbers)) as values:
        assert len(list(islice(values, 5))) == 5
    assert next(numbers) < 20


def test_what_a_job_raises_is_raised(executor):
    with pytest.raises(FileNotFoundError):
        list(executor.run([partial(os.stat, "no such file")]))


@pytest.mark.unix
def test_a_job_is_run_again_when_its_worker_dies(executor, tmp_path):
    once = f"mkdir '{tmp_path}/tried' 2>/dev/null && kill -9 $PPID; echo done"
    assert list(executor.run([partial(subprocess.check_output, once, shell=True)])) == [b"done\n"]


def test_a_job_that_kills_every_worker_is_an_error(registry):
    with pytest.raises(CavernaError, match="3 workers died"):
        list(registry.executors["local"](workers=1).run([partial(os._exit, 9)]))


def test_dask_says_how_to_install_it(registry, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(CavernaError, match="dask extra"):
        registry.executors["dask"](workers=1)
