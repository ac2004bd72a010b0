"""A tournament with unruly agents gives the same rows on every system, also if it is killed."""

import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.command import CAVERNA, caverna_json
from tests.isolation.programs import alive
from tests.tournament.contest import LONG, ROOM, arguments, pids_in, stored, wait_until, write

pytestmark = LONG

ACTS = {
    "exits": "os._exit(3)",
    "hungry": "held = b'x' * 150_000_000; time.sleep(600)",
    "loops": "while True: pass",
    "sleeps": "time.sleep(600)",
    "Ľubica": "return list(set(o.actions))[random.randrange(2) * o.rng.randrange(2) - 1]",
}
RULES = ("--seed", 7, "--max-turns", 40, "--no-sandbox", "--jobs", 1)
LIMITS = ("--turn-seconds", 0.5, "--bank-seconds", 0.5, "--memory-mb", 100)
FIELDS = ("agent", "seed", "outcome", "fault", "turns", "score", "reason")
ROWS = Path(__file__).with_name("test_tournament_rows.json")  # from Linux's fork server


@pytest.mark.parametrize("kind", ["fork", "portable"] if sys.platform == "linux" else ["portable"])
def test_the_rows_are_those_of_linux_after_a_kill(kind, tmp_path, monkeypatch):
    monkeypatch.setenv("CAVERNA_ISOLATION", kind)
    pids = tmp_path / "pids"
    start = f"""import os, random, time
with open({str(pids)!r}, "a") as file: print(os.getpid(), file=file)
def act(o):
    """
    files = {f"agents/{name}.py": start + act for name, act in ACTS.items()}
    write(tmp_path, files | {"maps/room.cave": ROOM})
    words = arguments(*RULES, *LIMITS)
    with subprocess.Popen([CAVERNA, *words], cwd=tmp_path) as first:
        while len(pids_in(pids)) < 3 or not stored(tmp_path / "out"):
            assert first.poll() is None
            time.sleep(0.05)
        first.kill()
    wait_until(lambda: not any(alive(pid, pids) for pid in pids_in(pids)))
    assert len(stored(tmp_path / "out")) < len(ACTS)
    matches = caverna_json(*words, cwd=tmp_path)["matches"]
    rows = [{name: match[name] for name in FIELDS} for match in matches]
    assert rows == json.loads(ROWS.read_text())
