"""What users stored with any release still opens, whole. Add samples, but never edit one."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

from caverna import find_maps
from caverna.frontend.preferences import load_preferences
from caverna.play.saves import scores
from caverna.replays import replay_format
from tests.command import caverna_json

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.parametrize(
    ("name", "newest"), [("replay", replay_format.SEVERAL_SEATS), ("scores", scores.VERSION)]
)
def test_every_version_has_a_sample(name, newest):
    versions = {json.loads(path.read_bytes())["version"] for path in SAMPLES.glob(f"{name}-*")}
    assert versions == set(range(1, newest + 1))


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("replay-*")), ids=lambda path: path.stem)
def test_replays_verify(path):
    verdict = caverna_json("replay", path, "--verify")
    assert json.loads(path.read_bytes())["end"].items() <= verdict.items()


def test_scores_of_version_1(tmp_path, registry):
    path = shutil.copy(SAMPLES / "scores-v1.json", tmp_path / "scores.json")
    best = (
        scores.ScoreTable(path)
        .peek()
        .on("pacman", find_maps("arcade/classic", registry.map_sets)[0])
    )
    assert [asdict(each) for each in best] == json.loads(path.read_bytes())["scores"] != []


def test_settings_of_version_1(home):
    home.mkdir()
    shutil.copy(SAMPLES / "settings-v1.txt", home / "settings.txt")
    stored = {"Renderer": "text", "Theme": "ascii", "Keys": {"+": "1", "ě": "2", "š": "3"}}
    assert stored.items() <= load_preferences().items()
