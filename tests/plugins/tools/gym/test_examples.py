import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.command import caverna, caverna_json

EXAMPLES = Path(__file__).parents[4] / "examples"
MAPS = ("03-sleepers", "04-first-arrow", "07-save-it")


def copy_example(name, folder):
    (folder / name).mkdir()
    for path in (EXAMPLES / name).glob("*.py"):
        (folder / name / path.name).write_bytes(path.read_bytes())


@pytest.mark.system
def test_the_table_learns_and_beats_random_in_a_tournament(tmp_path):
    copy_example("tabular", tmp_path)
    subprocess.run([sys.executable, "tabular/train.py"], cwd=tmp_path, check=True, timeout=120)
    results = caverna_json(
        *("tournament", "--agent", "tabular", "--agent", "random", "--fog"),
        *(word for name in MAPS for word in ("--maps", name)),
        *("--seed", 1, "--jobs", 1, "--turn-seconds", 30, "--start-seconds", 60, "--out", "out"),
        cwd=tmp_path,
    )
    first, second = results["standings"]
    assert (first["wins"], second["agent"]) == (len(MAPS), "random")
    assert second["wins"] < first["wins"]


def test_the_ppo_agent_turns_its_network_to_face_each_way(tmp_path):
    """The weights have one rule, for "up" alone: walk onto an exit that is next to you."""
    copy_example("ppo", tmp_path)
    first = np.zeros((9 * 81 + 3, 1))
    first[np.ravel_multi_index((4, 3, 4), (9, 9, 9))] = 1
    zeros = dict.fromkeys(["first_bias", "second_bias", "value"], (0,))
    weights = {"first": first, "second": [[1]], "whole": [[0]], "policy": [[99, 0]], **zeros}
    np.savez(tmp_path / "ppo" / "agent.npz", **weights)
    for cave in (".P.\nXSP\n.P.", ".P.\nPSP\n.X."):
        (tmp_path / "cross.cave").write_text(cave.replace(".", "#"))
        result = caverna_json("run", "cross.cave", "--agent", "ppo", "--fog", cwd=tmp_path)
        assert result["outcome"] == "won"


@pytest.mark.system
def test_ppo_learns_to_win_half_of_the_caves_that_it_has_not_seen(tmp_path):
    pytest.importorskip("torch")
    copy_example("ppo", tmp_path)
    subprocess.run([sys.executable, "ppo/train.py", "--steps", "250000"], cwd=tmp_path, check=True)
    size = "--size", "15x9", "--count", 20
    caverna("generate", "cave", "--seed", 1, *size, "--out", tmp_path / "unseen")
    results = caverna_json(
        *("tournament", "--agent", "ppo", "--maps", "unseen", "--fog", "--seed", 1, "--seeds", 1),
        *("--turn-seconds", 30, "--start-seconds", 60, "--out", "out"),
        cwd=tmp_path,
    )
    assert results["standings"][0]["wins"] >= 10
