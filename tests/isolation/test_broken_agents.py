"""Every kind of broken agent, in one tournament beside a good one."""

import os

import pytest

from tests.isolation.programs import alive
from tests.tournament.contest import (
    CORRIDOR,
    stored,
    timeless,
    tournament,
    write,
)

RULES = ("--seed", 1, "--no-sandbox")
# name: (what `act` does, the kind of forfeit, part of the reason, part of the log)
BROKEN = {
    "syntax": ("return (", "syntax-error", "syntax.py, line", "SyntaxError"),
    "raises": ("1 / 0", "exception", "ZeroDivisionError", 'File "raises.py", line 6, in act'),
    "no_file": ("open(os.path.abspath('x'))", "exception", "directory: 'x'", "in act"),
    "interrupts": ("raise KeyboardInterrupt", "exception", "KeyboardInterrupt", "in act"),
    "recurses": ("act(observation)", "exception", "RecursionError", "repeated"),
    "surrogate": ("raise ValueError('\\udc80\\x1b')", "exception", "\\udc80\\x1b", "in act"),
    "exits": ("sys.exit(0)", "exit", "SystemExit: 0", "in act"),
    "exits_hard": ("os._exit(3)", "exit", "status 3", ""),
    "segfault": ("import faulthandler as f; f._read_null()", "crash", "it crashed", "6 in act"),
    "asks": ("input('Which way? ')", "stdin", "standard input", "Which way? "),
    "debugs": ("breakpoint()", "stdin", "standard input", "(Pdb)"),
    "greedy": ("bytes(1 << 60)", "memory", "out of memory", "in act"),
    "typo": ("return 'rihgt'", "bad-action", "'rihgt'. The actions are: up, down", ""),
    "silent": ("pass", "bad-action", "bad action None", ""),
    "yields": ("yield 'right'", "bad-action", "bad action <generator>", ""),
}
UNRULY = {
    "floods": "print('first'); print('x' * 3_000_000); print('last', file=sys.stderr)",
    "mimics": """print('{"action": "resign"}'); os.write(1, b'\\xff\\0{')""",
    "spawns": "observation.turn or note(subprocess.Popen(SLEEP).pid)",
    "escapes": "observation.turn or note(subprocess.Popen(SLEEP, start_new_session=True).pid)",
    "threads": "import threading; threading.Thread(target=time.sleep, args=(600,)).start()",
}
if os.name == "posix":
    BROKEN["kills_group"] = ("os.killpg(0, 9)", "crash", "SIGKILL", "")
    UNRULY["forks"] = "note(os.fork() or time.sleep(600))"


def agent(body, pids):
    return (
        "import os, subprocess, sys, time\n"
        "SLEEP = sys.executable, '-S', '-c', 'import time; time.sleep(600)'\n"
        f"def note(pid): open(os.path.join({str(pids)!r}, str(pid)), 'w').close()\n"
        f"note(os.getpid())\ndef act(observation):\n    {body}\n"
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory, slow_launcher_kind):
    folder = tmp_path_factory.mktemp("broken")
    (folder / "pids").mkdir()
    bodies = {name: case[0] for name, case in BROKEN.items()}
    bodies |= {name: f"{body}; return 'right'" for name, body in UNRULY.items()}
    bodies |= {"good": "return observation.rng.choice(observation.actions)"}
    bodies |= {"quits": "return 'resign'"}
    files = {f"agents/{name}.py": agent(body, folder / "pids") for name, body in bodies.items()}
    files |= {"agents/no_act.py": "def play(observation): pass", "agents/empty.py": ""}
    return write(folder, files | {"maps/corridor.cave": CORRIDOR})


@pytest.fixture(scope="module")
def report(folder):
    return tournament(folder, *RULES)


@pytest.fixture(scope="module")
def matches(folder, report):
    logs = dict(stored(folder / "out", "id, log"))
    return {match["agent"]: match | {"log": logs[match["id"]]} for match in report["matches"]}


@pytest.mark.parametrize("name", BROKEN)
def test_each_forfeits_with_its_own_reason(matches, name):
    _, fault, reason, log = BROKEN[name]
    match = matches[name]
    assert (match["outcome"], match["fault"], match["score"]) == ("forfeit", fault, 0)
    assert reason in match["reason"]
    assert log in match["log"]


@pytest.mark.parametrize("name", ["no_act", "empty"])
def test_a_file_with_no_act_forfeits_and_is_told_what_to_define(matches, name):
    assert matches[name]["fault"] == "unusable"
    assert "define `act(observation)`" in matches[name]["reason"]


@pytest.mark.parametrize("name", UNRULY)
def test_printing_and_starting_processes_do_no_harm(matches, name):
    assert (matches[name]["outcome"], matches[name]["turns"]) == ("won", 3)


def test_a_flood_is_kept_at_both_ends(matches):
    log = matches["floods"]["log"]
    assert log.startswith("[turn 0] first\n") and log.endswith("[turn 2] last\n")
    assert "bytes left out" in log and len(log) < 17_000


def test_every_forfeit_ranks_below_an_honest_loss(report):
    ranks = {line["agent"]: line["rank"] for line in report["standings"]}
    assert ranks["good"] < ranks["quits"] < min(ranks[name] for name in BROKEN)


def test_the_good_agent_plays_as_it_does_alone(folder, report):
    alone = tournament(folder, *RULES, agents="agents/good.py", out="alone")
    assert timeless(alone) == [match for match in timeless(report) if match["agent"] == "good"]


def test_no_process_is_left(folder, report):
    notes = list((folder / "pids").iterdir())
    assert len(notes) > len(UNRULY)
    assert not [note for note in notes if alive(int(note.name), note)]


@pytest.mark.linux
def test_an_agent_that_kills_its_fork_server_forfeits(tmp_path, monkeypatch):
    monkeypatch.setenv("CAVERNA_ISOLATION", "fork")
    source = "import os, time\ndef act(o): os.kill(os.getppid(), 9); time.sleep(9)"
    write(tmp_path, {"agents/a.py": source, "maps/m.cave": CORRIDOR})
    [match] = tournament(tmp_path, *RULES)["matches"]
    assert (match["fault"], match["reason"]) == ("crash", "it killed the process that started it.")
