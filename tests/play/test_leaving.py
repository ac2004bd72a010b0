"""However play ends, the terminal is left as it was found."""

import shutil
import signal

import pytest

from tests.command import CAVERNA, caverna_json
from tests.terminal import Terminal

either_keyboard = pytest.mark.parametrize("kitty", [False, True], ids=["classic", "kitty"])


def started(terminal):
    terminal.wait_for("Quiver")
    terminal.wait_until(lambda: terminal.keyboard_flags or not terminal.kitty)
    assert not terminal.is_as_found()


@pytest.mark.system
@either_keyboard
@pytest.mark.parametrize(
    ("way", "status"),
    [("q", 0), ("ctrl-c", 130), ("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129)],
)
def test_keys_and_signals_restore_it_and_keep_the_replay(save, tmp_path, kitty, way, status):
    replay = tmp_path / "replay.json"
    with Terminal("play", save("#S  X#"), "--record", replay, kitty=kitty) as terminal:
        started(terminal)
        terminal.press("right")
        terminal.wait_for("Turns +1")
        terminal.process.kill(signal.Signals[way]) if way.isupper() else terminal.press(way)
        assert terminal.wait_for_exit() == status
        assert terminal.is_as_found()
        assert "Traceback" not in terminal.output
    verdict = caverna_json("replay", replay, "--verify")
    assert (verdict["outcome"], verdict["turns"]) == ("unfinished", 1)


def test_closing_the_window_keeps_the_replay(save, tmp_path):
    replay = tmp_path / "replay.json"
    with Terminal("play", save("#S  X#"), "--record", replay) as terminal:
        started(terminal)
        terminal.press("right")
        terminal.wait_for("Turns +1")
        terminal.process.ptyproc.fileobj.close()
        terminal.process.wait()
    assert caverna_json("replay", replay, "--verify")["turns"] == 1


@either_keyboard
def test_an_agents_exception_is_shown_on_the_normal_screen(save, kitty):
    agent = save("def act(observation):\n    return ['right'][observation.turn]", "bot.py")
    arguments = ("play", save("#S  X#"), "--agent", agent, "--seed", 7)
    with Terminal(*arguments, kitty=kitty, size=(300, 24)) as terminal:
        terminal.wait_for_exit()
        assert terminal.is_as_found()
        assert 'bot.py", line 2, in act' in terminal.text
        assert "bot failed on turn 1, with seed 7" in terminal.text
        assert f"--agent {agent} --seed 7" in terminal.text


@either_keyboard
def test_an_exception_in_a_plugin(install, kitty):
    source = "import caverna\n@caverna.hookimpl\ndef caverna_turn_played():\n    1 / 0"
    install("faulty", source)
    with Terminal("play", kitty=kitty) as terminal:
        started(terminal)
        terminal.press("right")
        assert terminal.wait_for_exit() == 70
        assert terminal.is_as_found()
        assert "ZeroDivisionError" in terminal.text


@either_keyboard
def test_ctrl_z_and_fg_under_a_real_shell(save, kitty):
    options = {"program": shutil.which("sh"), "env": {"PS1": "ready> ", "ENV": ""}}
    with Terminal("-i", kitty=kitty, **options) as terminal:
        terminal.wait_for("ready>")
        terminal.press(f"{CAVERNA} play {save('#S  X#')}", "enter")
        started(terminal)
        terminal.press("right", "\x1b[122;5u\x1b[122;5:3u" if kitty else "ctrl-z")
        terminal.wait_for("Stopped(?s:.*)ready>")
        assert not terminal.on_alternate_screen
        assert not terminal.keyboard_flags
        terminal.press("fg", "enter")
        started(terminal)
        terminal.press("right")
        terminal.wait_for("Turns +2")
        terminal.press("\x1b[113u\x1b[113;1:3u" if kitty else "q")
        terminal.wait_for(r"ready>\s*$")
        terminal.press("echo status $?", "enter")
        terminal.wait_for(r"ready> echo status \$\?\nstatus 0")
