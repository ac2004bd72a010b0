"""What the README tells a newcomer to type, and each flow after it, in a pseudo-terminal."""

import json
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from tests.command import CAVERNA, caverna
from tests.terminal import Terminal

SAMPLES = Path(__file__).parents[1] / "samples"
FIRST_ARROW = ["right", "right", "space", "right", *["right"] * 8]
"""The keys that win lessons/04-first-arrow."""


def follow(terminal, *steps):
    """Each step is keys to press, and what the screen must then show."""
    for keys, pattern in steps:
        terminal.press(*keys.split())
        terminal.wait_for(pattern)


def actions(path):
    runs = json.loads(path.read_text())["actions"]
    return " ".join(
        a for run in runs for a in ([run] if isinstance(run, str) else [run[0]] * run[1])
    )


def test_every_row_of_the_first_menu(tmp_path, save):
    save("#SX#", "mine.cave")
    caverna("run", "01-daylight", "--agent", "astar", "--record", tmp_path / "game.json")
    menu = "Watch the AI"
    with Terminal(cwd=tmp_path) as terminal:
        follow(
            terminal,
            *[("", menu), ("s", "< shadow >"), ("a", "< explorer >"), ("left", "< astar >")],
            *[("?", "Help: cave"), ("x", menu), ("w", "AI +astar"), ("escape", "Paused")],
            *[("m", menu), ("l", "Replay +The solver"), ("q", menu), ("o", "game.json")],
            *[("enter", "Replay +astar"), ("q q", menu), ("r", "Difficulty"), ("p", "small-easy")],
            *[("p m", menu), ("f", "mine.cave"), ("enter", "< mine.cave >")],
            *[("p right", "You won"), ("m", menu), ("v", "Replay +You"), ("q", menu)],
            *[("m enter d", "< lessons/04-first-arrow >"), ("p right", "Turns +1")],
            *[("p m", menu), ("c", "Continued at turn 1"), ("p m g", "< pacman >")],
            *[("d", "< HARD >"), ("e", "< INVINCIBLE >"), ("b", "No scores yet"), ("x", menu)],
            *[("i", "Campaign +< OFF >"), ("p", "Ready!"), ("p m g", "< capture >")],
            *[("t", "Opponent"), ("p", "Player 2"), ("p m", menu)],
        )
        terminal.press("q")
        assert terminal.wait_for_exit() == 0


def test_progress_after_a_restart():
    with Terminal() as terminal:
        follow(terminal, ("", "Sight"), ("s m enter d p", "hold Space"))
        terminal.press(*FIRST_ARROW)
        follow(terminal, ("", "You won(?s:.*)Next map"))
        terminal.press("q")
        terminal.wait_for_exit()
    with Terminal() as terminal:
        follow(
            terminal,
            ("", "Continue(?s:.*)< lessons/04-first-arrow >(?s:.*)< shadow >"),
            ("m enter", "11 turns, par 11"),
            ("q q c", "cave: lessons/05-long-shot"),
        )


def sit(*steps):
    """One start of `caverna`, from the menu to Quit."""
    with Terminal() as terminal:
        follow(terminal, ("", "Watch the AI"), *steps)
        terminal.press("q")
        assert terminal.wait_for_exit() == 0


def test_two_runs_left_in_two_maps_both_come_back_after_a_restart():
    sit(("p right", "Turns +1"), ("p m m enter d p right right", "Turns +2"))
    sit(
        ("c", "04-first-arrow(?s:.*)Continued at turn 2"),
        ("p m u", "Saved runs"),
        ("down enter", "01-daylight(?s:.*)Continued at turn 1"),
    )


def test_progress_of_version_1_opens_whole(home):
    home.mkdir()
    shutil.copyfile(SAMPLES / "progress-v1.json", home / "progress.json")
    shutil.copyfile(SAMPLES / "progress-v1-last-run.json", home / "last-run.json")
    sit(("", "< shadow >"), ("m enter", "11 turns, par 11"), ("a p right", "Turns +1"))
    sit(("u down enter", "04-first-arrow(?s:.*)Continued at turn 2"), ("u", "Back at turn 1"))


def test_a_match_of_trails_between_two_people(save, tmp_path):
    record, arena = (
        tmp_path / "run.json",
        save("#########\n#1     2#\n# ##### #\n# #######", "a.trails"),
    )
    with Terminal("play", arena, "--opponent", "keyboard", "--record", record) as terminal:
        follow(terminal, ("", "WASD(?s:.*)arrows"), ("s\x1b[D", "Player 2 won"))
    assert actions(record) == "down left down left down left"


@pytest.mark.system
@pytest.mark.parametrize(
    ("kitty", "keys"),
    [
        pytest.param(False, "dd ddd", id="no protocol"),
        pytest.param(1, "dd \x1b[C\x1b[C\x1b[C", id="only its first flag"),
        pytest.param(1 + 8, "\x1b[C\x1b[C\x1b[32u\x1b[C\x1b[C\x1b[C", id="no releases"),
        pytest.param(1 + 2, "dd " + "\x1b[C\x1b[1;1:3C" * 3, id="no release of Space"),
        pytest.param(True, "\x1b[1074::100u" * 2 + " " + "\x1b[1074::100u" * 3, id="Cyrillic"),
        pytest.param(False, "d\x1b[200~aaq\r\x1b[201~d ddd", id="a paste"),
    ],
)
def test_the_habits_of_terminals(save, tmp_path, kitty, keys):
    record = tmp_path / "run.json"
    with Terminal("play", save("#SAAPPX#"), "--record", record, kitty=kitty) as terminal:
        terminal.wait_for("Quiver")
        terminal.wait_until(lambda: terminal.keyboard_flags or not kitty)
        terminal.read(0.1)
        terminal.press(keys)
        terminal.wait_for("Turns +5")
        terminal.press("q")
        terminal.wait_for_exit()
        assert terminal.is_as_found()
    assert actions(record) == "right right shoot-right right shoot-right"


@pytest.mark.system
@pytest.mark.parametrize("size", [(80, 24), (120, 40), (200, 60)], ids=str)
def test_the_cave_as_a_puzzle(size, tmp_path):
    record = tmp_path / "run.json"
    with Terminal("play", "04-first-arrow", "--record", record, size=size) as terminal:
        follow(
            terminal,
            ("", "Par +11"),
            ("right 3", "unreachable(?s:.*)blocks"),
            ("0 right", "Take the arrow"),
            ("m", "as explored"),
            ("m right right right right right", "You lost"),
            ("right up u", "Turns +6"),
            ("space up left c", "no longer be won"),
            ("enter", "Back at turn 6"),
            ("space right right right right right", r"You won(?s:.*)on\s+par"),
            ("v", "Replay +You"),
            ("q n", "05-long-shot"),
            ("up " * 25 + "q", "Are you sure"),
            ("n r", "Restart\\?"),
            ("y", "Turns +0"),
        )
    assert actions(record) == "right " * 6 + "shoot-right" + " right" * 4


@pytest.mark.system
def test_the_ending_of_a_set(install, save):
    source = f"""
import caverna, pathlib
@caverna.hookimpl
def caverna_map_sets():
    return [caverna.MapSet(name="one", game="cave", paths=(pathlib.Path({str(save("#SX#"))!r}),))]
"""
    install("one", source)
    with Terminal("play", "one/a") as terminal:
        follow(terminal, ("", "Quiver"), ("right", "one complete"), ("enter", "On to lessons"))


@pytest.mark.system
def test_pacman_waits_counts_down_and_keeps_a_high_score(save):
    maze = save("*C..    ..*", "a.pacmap")
    with Terminal("play", maze, "--set=levels=1") as terminal:
        follow(terminal, ("", "Ready!"))
        terminal.read(2.5)
        follow(terminal, ("", "Turns +0"), ("x p", "Paused"), ("p", "a.pacmap +[123]\n"))
        follow(terminal, ("right", "You won(?s:.*)Number 1"))
    with Terminal("play", maze, "--set=levels=1") as terminal:
        terminal.wait_for("High score +40")


@pytest.mark.system
@pytest.mark.parametrize("name", ["capture/1-yard", "trails/1-open"])
def test_a_person_against_an_agent_and_its_replay(name, tmp_path):
    record = tmp_path / "run.json"
    with Terminal("play", name, "--opponent", "random", "--record", record) as terminal:
        follow(terminal, ("", "You(?s:.*)random"), ("space", "Turns +[1-9]"))
        terminal.process.terminate()
    with Terminal("replay", record) as terminal:
        terminal.wait_for("The player(?s:.*)random")


@pytest.mark.system
@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
def test_a_lesson_of_three_shots_and_space_held_in_tmux(tmp_path):
    def tmux(*words):
        command = ["tmux", "-u", "-f", "/dev/null", "-S", "socket", *words]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    def wait_for(pattern):
        give_up = time.monotonic() + 30
        while not re.search(pattern, screen := tmux("capture-pane", "-p")):
            assert time.monotonic() < give_up, screen
            time.sleep(0.05)

    to_the_monsters = "aaaaassaawwssddwwwwaawwddwwaaddssddwwddddddssddwwddaassaassassaa"
    # Space repeats until the first direction. After that tmux sends nothing of it.
    keys = [*to_the_monsters, *["Space"] * 3, *["Up"] * 7]
    try:
        tmux("new-session", "-d", "-x", "120", "-y", "40", CAVERNA, "play", "06-single-file")
        wait_for("Quiver")
        tmux("send-keys", *keys)
        wait_for("You won")
    finally:
        tmux("kill-server")
