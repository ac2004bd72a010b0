import json
import os
import signal
import subprocess

import pytest

from caverna.support.shell import split_command
from tests.command import CAVERNA, caverna, caverna_json, refusal

CAVE = "#SA P X#"
SMALLEST = "def act(observation):\n    return observation.rng.choice(observation.actions)\n"


def test_the_result_as_json_names_a_files_agent_after_the_file(save):
    agent = save("def act(observation):\n    print('hello')\n    return 'right'", "my bot.py")
    done = caverna("run", save(CAVE), "--agent", agent, "--seed", 5, "--json")
    assert done.stderr == "hello\n" * 3
    assert done.stdout == (
        '{"agent": "my bot", "map": "a.cave", "seed": 5, "outcome": "lost", "turns": 3, '
        '"score": 0, "reason": "You walked into a monster.", "game": "cave", "player": 0}\n'
    )


@pytest.mark.parametrize("chance", ["observation.rng", "__import__('random')"])
def test_a_seed_fixes_the_match(save, chance):
    agent = save(SMALLEST.replace("observation.rng", chance), "bot.py")
    results = [caverna_json("run", "classic", "--agent", agent, "--seed", n) for n in (1, 1, 2)]
    assert results[0] == results[1] != results[2] | {"seed": 1}


def test_a_seed_fixes_the_order_of_a_set_as_in_a_tournament(save, monkeypatch):
    agent = save("def act(o): o.say(''.join(set('abcdefghijklm'))); return 'resign'", "bot.py")
    monkeypatch.setenv("PYTHONHASHSEED", "random")
    words = save(CAVE), "--agent", agent, "--seed", 1
    reason = caverna_json("run", *words, "--isolated")["reason"]
    assert caverna_json("run", *words)["reason"] == reason
    assert reason in caverna("play", *words, "--renderer", "text").stdout


def test_a_pipe_gets_utf_8_whatever_the_locale(save, monkeypatch):
    monkeypatch.setenv("LC_ALL", "POSIX")
    monkeypatch.setenv("PYTHONUTF8", "0")
    agent = save("def act(o): print('Ľubica'); o.say('Ľubica'); return 'resign'", "bot.py")
    done = caverna("run", save(CAVE), "--agent", agent)
    assert "Ľubica" in done.stdout and "Ľubica" in done.stderr


def test_an_exception_shows_the_agents_traceback_and_a_command_that_repeats_it(save):
    source = "def act(observation):\n    assert observation.rng.random() > 0.1\n    return 'up'"
    first = caverna("run", save(CAVE), "--agent", save(source, "my bot.py"))
    lines = first.stderr.splitlines()
    assert lines[1].endswith('my bot.py", line 2, in act')
    assert "my bot failed on turn" in lines[-2]
    assert "forfeit" in first.stdout
    again = caverna(*split_command(lines[-1].removeprefix("Repeat it with: caverna")))
    assert (again.stdout, again.stderr) == (first.stdout, first.stderr)


@pytest.mark.unix
def test_breakpoint_opens_the_debugger(save):
    from tests.terminal import Terminal

    agent = save("def act(observation):\n    breakpoint()\n    return 'right'", "bot.py")
    with Terminal("run", save("SX"), "--agent", agent) as terminal:
        terminal.wait_for(r"\(Pdb\)")
        terminal.press("p observation.actions", "enter")
        terminal.wait_for(r"\('right',\)")
        terminal.press("c", "enter")
        assert terminal.wait_for_exit() == 0
        assert "won after 1 turn" in terminal.text


@pytest.mark.unix
def test_a_signal_still_writes_the_replay(save, tmp_path):
    source = """
import time
def act(observation):
    if observation.turn == 2:
        print("stuck")
        time.sleep(600)
    return "right"
"""
    replay = tmp_path / "replay.json"
    words = [CAVERNA, "run", save(CAVE), "--agent", save(source, "bot.py"), "--record", replay]
    with subprocess.Popen(words, stderr=subprocess.PIPE) as process:
        assert process.stderr.readline() == b"stuck\n"
        process.send_signal(signal.SIGTERM)
    assert process.returncode == 143
    assert caverna_json("replay", replay, "--verify")["turns"] == 2


def test_a_reader_that_goes_away_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    words = [CAVERNA, "play", "--agent", "astar", "--renderer", "text"]
    done = subprocess.run(words, stdout=writing, stderr=subprocess.PIPE, timeout=60)
    os.close(writing)
    assert (done.stderr, done.returncode) == (b"", 141)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("run 01-daylight --agent astar --fog", "astar needs the whole state"),
        ("run 01-daylight --agent greedy", "greedy plays pacman, not cave"),
        ("run 01-daylight --agent keyboard", "needs a person"),
        ("run 01-daylight --agent astr", "Did you mean 'astar'?"),
        ("run 01-daylight --agent gone.py", "gone.py: no such file"),
        ("run 01-daylight --agent random --set sihgt=full", "Did you mean 'sight'?"),
        ("run 01-daylight --agent random --set sight", "not KEY=VALUE"),
        ("run 01-daylight --agent random --game chess", "no game 'chess'"),
        ("run 01-daylight --agent random --opponent random", "takes no opponent"),
        ("run lessons --agent random", "is a map set"),
        ("rnu", "Did you mean 'run'?"),
        ("play", "--renderer text"),
        ("play --renderer text --input terminal", "--input script"),
    ],
)
def test_bad_usage_is_refused(words, message):
    assert message in refusal(*words.split())


def test_record_never_replaces_a_file_that_is_no_replay(save):
    cave = save(CAVE)
    assert "not a replay" in refusal("run", cave, "--agent", "random", "--record", cave)
    assert cave.read_text() == CAVE


def test_isolated_shows_a_tournaments_log_and_forfeit(save):
    source = (
        "def act(o):\n    print('hm')\n    o.say('Go.')\n    while o.turn: pass\n    return 'up'"
    )
    limits = ("--turn-seconds", 0.1, "--bank-seconds", 0)
    done = caverna("run", save(CAVE), "--agent", save(source, "bot.py"), *limits, "--json")
    assert done.stderr.startswith("[turn 0] hm\n[turn 0] says: Go.\n[turn 1] hm\n")
    assert 'File "bot.py", line 4' in done.stderr
    result = json.loads(done.stdout)
    assert "out of time" in result["reason"]
    assert result["seed"] > 2**50  # too long for the agent to find by trying


def test_a_crash_names_the_seats_own_agent(save):
    agent = save("def act(observation): 1 / 0", "bot.py")
    done = caverna("run", "capture/1-yard", "--agent", "eater", "--opponent", agent)
    assert "bot failed on turn 1" in done.stderr
    first, second = done.stdout.splitlines()
    assert first.startswith("Seat 1: eater on capture/1-yard: won")
    assert second.startswith("Seat 2: bot on capture/1-yard: forfeit")


def test_of_two_that_move_at_once_the_second_can_be_the_one_that_crashed(save):
    agent = save("def act(observation): 1 / 0", "bot.py")
    done = caverna("run", "trails/1-open", "--agent", "random", "--opponent", agent)
    assert "bot failed on turn 0" in done.stderr


@pytest.mark.unix
def test_a_pool_ends_its_workers_without_a_traceback(save):
    agent = save(
        "import multiprocessing, time\n"
        "def act(o):\n"
        "    with multiprocessing.get_context('fork').Pool(1) as pool:\n"
        "        pool.apply(abs, [1])\n"
        "        pool.apply_async(time.sleep, [60])\n"
        "        time.sleep(0.05)\n"
        "    return 'right'",
        "pool.py",
    )
    ended = caverna("run", save("#SX#"), "--agent", agent)
    assert "won" in ended.stdout and ended.stderr == ""
