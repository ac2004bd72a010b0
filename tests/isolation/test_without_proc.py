"""The ways of macOS, which has no /proc and adopts no orphans, tried on any system."""

import pytest

from tests.tournament.contest import CORRIDOR, alive, by_agent, pids_in, tournament, write

pytestmark = pytest.mark.system

AS_ON_MACOS = """
    import caverna.isolation.linux.process_table as table
    table.HAS_PROC = False
"""
ACTS = {
    "asleep": "time.sleep(600)",
    "busy": "while True: pass",
    "memory": "os.fork(); os.fork(); held = b'x' * 50_000_000; time.sleep(600)",
}


def test_faults_are_told_apart_and_children_are_ended(tmp_path, monkeypatch):
    start = f"""import os, subprocess, time, caverna.isolation.linux.process_tree as tree
assert not tree._prctl
with open("{tmp_path}/pids", "a") as pids: print(subprocess.Popen(["sleep", "600"]).pid, file=pids)
def act(observation):
    """
    files = {f"agents/{name}.py": start + body for name, body in ACTS.items()}
    write(tmp_path, files | {"m": CORRIDOR, "site/sitecustomize.py": AS_ON_MACOS})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    report = tournament(tmp_path, "--bank-seconds", 1, "--memory-mb", 150, maps="m")
    assert [match["fault"] for match in by_agent(report).values()] == list(ACTS)
    pids = pids_in(tmp_path / "pids")
    assert len(pids) == 3 and not any(map(alive, pids))
