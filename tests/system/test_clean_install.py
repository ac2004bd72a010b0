"""What `caverna new` writes, installed beside the built wheel in an empty environment."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.terminal import Terminal

pytestmark = pytest.mark.system

ROOT = Path(__file__).parents[2]
PLUGINS = {"controller": "my-bot", "renderer": "framed", "game": "crates"}


class Environment:
    def __init__(self, folder):
        self.folder, self.bin = folder, folder / "venv/bin"

    def run(self, line, stdin=""):
        program, *arguments = line.split()
        words = [self.bin / program, *arguments]
        done = subprocess.run(words, cwd=self.folder, input=stdin, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def json(self, line):
        return json.loads(self.run(f"{line} --json"))


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    clean = Environment(folder)
    clean.run(f"pip install {next(folder.glob('*.whl')).name}")
    for kind, name in PLUGINS.items():
        clean.run(f"caverna new {kind} {name}")
    clean.run("caverna new game duel --players 2")
    clean.run("pip install " + " ".join(f"./{name}[test]" for name in (*PLUGINS.values(), "duel")))
    return clean


@pytest.mark.parametrize("name", [*PLUGINS.values(), "duel"])
def test_its_tests_pass_and_its_code_is_clean(clean, name):
    assert " passed" in clean.run(f"pytest {name}")
    checks = (
        ["ruff", "check", "--isolated", "--line-length=100", "--select=B,E,F,W", name],
        ["mypy", "--strict", f"--python-executable={clean.bin / 'python'}", f"{name}/src"],
    )
    for check in checks:
        subprocess.run([sys.executable, "-m", *check], cwd=clean.folder, check=True)


def test_all_are_listed_and_nothing_fails_without_the_extras(clean):
    listing = clean.json("caverna list")
    for section, name in zip(("agents", "renderers", "games"), PLUGINS.values(), strict=True):
        assert name in [each["name"] for each in listing[section]]
    assert listing["failed"] == []


def test_the_new_agent_is_watched_through_the_new_renderer(clean):
    assert "MY-BOT WON" in clean.run("caverna play --agent my-bot --renderer framed")


def test_the_new_game_gets_the_full_screen_keyboard_and_navigator(clean):
    with Terminal("play", "--game", "crates", program=str(clean.bin / "caverna")) as terminal:
        terminal.wait_for("Placed +0 of 1")
        terminal.press("1")
        terminal.wait_for("To crate +push right")
        terminal.press("right", "right")
        terminal.wait_for("You won")


def test_the_new_game_gets_search_replays_and_tournaments(clean):
    solution = clean.json("caverna solve crates/3-depot")
    assert solution["optimal"]
    clean.run("caverna run crates/3-depot --agent astar --record depot.json")
    assert clean.json("caverna replay depot.json --verify")["turns"] == solution["turns"]
    contest = "caverna tournament --agent astar --agent my-bot --maps crates --out results"
    best = clean.json(f"{contest} --seeds 1")["standings"][0]
    assert (best["agent"], best["wins"]) == ("astar", 3)
    clean.run("caverna report results --format html")


def test_the_new_game_for_two_gets_a_league(clean):
    league = clean.json("caverna tournament --agent mcts --agent random --maps duel --out league")
    assert league["standings"][0]["agent"] == "mcts"


@pytest.mark.linux
def test_the_new_assignment_is_graded_in_the_sandbox(clean):
    clean.run("caverna new assignment week1")
    walker = clean.json("caverna grade week1/assignment.toml week1/hand-ins")["marks"][0]
    assert [task["points"] for task in walker["tasks"][:2]] == [2, 1.5]


def test_the_campaigns_mazes_are_in_the_wheel(clean):
    words = "caverna run classic --agent greedy --set Campaign=ON --set levels=2 --seed 1"
    assert clean.json(words)["score"] > 0
