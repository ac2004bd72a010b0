"""A real Dask cluster on loopback."""

import os
import shutil
import socket
from contextlib import suppress

import pytest

from tests.command import refusal
from tests.tournament.contest import (
    GATED_RULES,
    alive,
    arguments,
    gated_contest,
    pids_in,
    running,
    stored,
    timeless,
    tournament,
    wait_until,
    write,
)

pytestmark = pytest.mark.system
DASK = (*GATED_RULES, "--executor", "dask", "--jobs", 2)


@pytest.fixture
def folder(tmp_path):
    return gated_contest(tmp_path)


@pytest.fixture
def cluster():
    from distributed import LocalCluster

    with LocalCluster(
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        n_workers=2,
        threads_per_worker=2,
    ) as cluster:
        yield cluster


def test_one_job_two_jobs_and_dask_give_the_same_matches(folder):
    write(folder, {"random.py": "1 / 0", "agents/broken.py": "def act("})
    one = tournament(folder, *GATED_RULES, "--jobs", 1, out="one")
    two = tournament(folder, *GATED_RULES, "--jobs", 2, out="two")
    assert len(one["matches"]) == 30
    assert timeless(one) == timeless(two) == timeless(tournament(folder, *DASK))
    assert stored(folder / "one", "log, replay") == stored(folder / "out", "log, replay")


@pytest.mark.unix
def test_workers_need_no_files_and_one_can_be_lost(folder, cluster):
    import psutil

    tournament(folder, *GATED_RULES, out="local")
    write(folder, {"gate": ""})
    with running(folder, *DASK, "--scheduler", cluster.scheduler_address) as process:
        agent, child, server = wait_until(lambda: pids_in(folder / "pids"))[:3]
        shutil.rmtree(folder / "agents")
        shutil.rmtree(folder / "maps")
        worker = psutil.Process(server).parent()
        assert worker.pid in [nanny.pid for nanny in cluster.workers.values()]
        worker.kill()
        wait_until(lambda: not any(map(alive, (agent, child, server))))
        (folder / "gate").unlink()
        assert process.wait(60) == 0
    assert stored(folder / "out", "id, replay") == stored(folder / "local", "id, replay")


@pytest.mark.unix
@pytest.mark.parametrize(("send", "number"), [("killpg", 2), ("kill", 9)], ids=["ctrl-c", "kill-9"])
def test_its_own_cluster_is_on_loopback_and_ends_with_it(folder, send, number):
    import psutil

    write(folder, {"gate": ""})
    with running(folder, *DASK) as process:
        wait_until(lambda: pids_in(folder / "pids"))
        family = [psutil.Process(process.pid)]
        family += family[0].children(recursive=True)
        hosts = set()
        for member in family:
            with suppress(psutil.NoSuchProcess):
                hosts |= {each.laddr.ip for each in member.net_connections("inet")}
        getattr(os, send)(process.pid, number)
        _, errors = process.communicate(timeout=60)
    assert hosts == {"127.0.0.1"}
    assert "Traceback" not in errors
    wait_until(lambda: not any(alive(member.pid) for member in family))


def test_its_own_cluster_serves_nobody_who_lacks_its_key():
    from distributed import Client, Security

    from caverna_dask.cluster import connect

    with connect(None, workers=1) as client:
        assert client.submit(abs, -1).result() == 1
        addresses = [client.scheduler.address, *client.nthreads()]
        addresses += [nanny.address for nanny in client.cluster.workers.values()]
        assert all(address.startswith("tls://127.0.0.1:") for address in addresses)
        strangers = {addresses[0].replace("tls:", "tcp:"): None, addresses[0]: Security.temporary()}
        for address, security in strangers.items():
            with pytest.raises(OSError):
                Client(address, security=security, timeout=2, set_as_default=False)


def test_a_scheduler_of_another_version_gets_one_line(folder, cluster):
    cluster.scheduler.handlers["versions"] = lambda: {"packages": {"distributed": "2024.1.0"}}
    said = refusal(*arguments(*DASK, "--scheduler", cluster.scheduler_address), cwd=folder)
    assert "has Dask 2024.1.0, and this machine has" in said.splitlines()[-1]
    assert len(said.splitlines()) <= 4  # with what every run says at its start


@pytest.mark.unix
def test_a_lost_scheduler_is_an_error(folder, cluster):
    write(folder, {"gate": ""})
    with running(folder, *DASK, "--scheduler", cluster.scheduler_address) as process:
        wait_until(lambda: pids_in(folder / "pids"))
        cluster.close()
        _, errors = process.communicate(timeout=100)
    assert process.returncode == 2
    assert "scheduler was lost" in errors and "Traceback" not in errors


def test_a_scheduler_that_is_not_there_is_an_error(folder):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        said = refusal(*arguments(*DASK, "--scheduler", address), cwd=folder)
    assert f"cannot reach the Dask scheduler at {address}" in said


def test_pairs_are_the_same_on_dask(folder):
    line_up = ("--agent", "random", "--agent", "agents/b.py", "--seed", 1, "--seeds", 3)
    places = {"agents": "agents/b.py", "maps": "trails/1-open"}
    local = tournament(folder, *line_up, out="local", **places)
    dask = tournament(folder, *line_up, "--executor", "dask", "--jobs", 2, **places)
    assert (dask["played"], timeless(dask)) == (6, timeless(local))
    assert stored(folder / "out", "replay") == stored(folder / "local", "replay")


PICKY = """
import os
from caverna import CavernaError, Sandbox, hookimpl

class Picky(Sandbox):
    name = "picky"

    def __init__(self, **places):
        if "NO_SANDBOX" in os.environ:
            raise CavernaError("it lacks a part.")
        super().__init__(**places)

caverna_sandboxes = hookimpl(lambda: [Picky])
"""


@pytest.fixture
def picky(install, tmp_path, monkeypatch):
    install("picky", PICKY)
    monkeypatch.syspath_prepend(tmp_path)  # spawned workers take this process's path


@pytest.mark.linux
def test_one_worker_without_the_sandbox_stops_the_run_before_any_match(folder, picky, cluster):
    with cluster.get_client() as client:
        odd = max(client.nthreads())
        client.run(lambda: os.environ.update(NO_SANDBOX="1"), workers=[odd])
    words = (
        "--executor",
        "dask",
        "--scheduler",
        cluster.scheduler_address,
        "--sandbox-with",
        "picky",
    )
    said = refusal(*arguments(*words), cwd=folder)
    assert f"on the Dask worker {odd}: the sandbox 'picky'" in said and "lacks a part" in said
    assert not stored(folder / "out")
