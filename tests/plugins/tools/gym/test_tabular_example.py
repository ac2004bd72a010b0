import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.command import caverna_json

EXAMPLE = Path(__file__).parents[4] / "examples" / "tabular"
MAPS = ("03-sleepers", "04-first-arrow", "07-save-it")


@pytest.mark.system
def test_the_example_learns_and_beats_random_in_a_tournament(tmp_path):
    shutil.copytree(EXAMPLE, tmp_path / "tabular", ignore=shutil.ignore_patterns("table.json"))
    subprocess.run([sys.executable, "tabular/train.py"], cwd=tmp_path, check=True, timeout=120)
    results = caverna_json(
        *("tournament", "--agent", "tabular/agent.py", "--agent", "random", "--fog"),
        *(word for name in MAPS for word in ("--maps", name)),
        *("--seed", 1, "--jobs", 1, "--turn-seconds", 30, "--start-seconds", 60, "--out", "out"),
        cwd=tmp_path,
    )
    first, second = results["standings"]
    assert (first["wins"], second["agent"]) == (len(MAPS), "random")
    assert second["wins"] < first["wins"]
