"""Agents in other languages, over the protocol."""

import json
import os
import shlex
import sys
from pathlib import Path

import pytest

from caverna.isolation.protocol import split_reply
from tests.command import caverna, caverna_json
from tests.isolation.programs import PYTHON
from tests.tournament.contest import CORRIDOR, ROOM, by_agent, stored, tournament, write

EXAMPLE = Path(__file__).parents[2] / "examples/exec/wall_follower.sh"
READY = """import sys
def say(text): print(text, flush=True)
print(input(), file=sys.stderr); say('{"ready":true}'); line = input()
"""
SCRIPTS = {
    "quits": READY + """print(line, file=sys.stderr); say('{"action":"resign","say":"Dark."}')""",
    "chatters": READY
    + """while say('hm\\n{\\n{"action":"right"}\\r') or sys.stdin.readline(): 0""",
    "exits": READY + "sys.exit(4)",
    "crashes": READY + "import faulthandler; faulthandler._read_null()",
    "mute": READY + "say('right'); input()",
    "quotes": READY + """say('best: {"action":"right"}'); input()""",
    "numbers": READY + """say('{"action":3}')""",
    "hasty": """input(); print('{"action":"right"}', flush=True); input()""",
}

pytestmark = pytest.mark.usefixtures("slow_launcher_kind")


@pytest.mark.unix
@pytest.mark.parametrize("fog", [(), ("--fog",)])
def test_the_example_finds_the_exit_past_a_monster(tmp_path, fog):
    write(tmp_path, {"m": "#######\n#S P X#\n# ### #\n#     #\n#######\n"})
    wanted = f"exec:sh {shlex.quote(str(EXAMPLE))}"
    result = caverna_json("run", "m", "--agent", wanted, *fog, cwd=tmp_path)
    assert (result["outcome"], result["turns"]) == ("won", 10)


@pytest.mark.unix
def test_a_program_can_be_watched(tmp_path):
    from tests.terminal import Terminal

    write(tmp_path, {"m": CORRIDOR})
    wanted = f"exec:sh {shlex.quote(str(EXAMPLE))}"
    with Terminal("play", "m", "--agent", wanted, cwd=tmp_path) as terminal:
        terminal.wait_for("found the way out")


def test_faults_of_programs_have_their_own_reasons(tmp_path):
    write(tmp_path, SCRIPTS | {"m": CORRIDOR})
    agents = [word for name in SCRIPTS for word in ("--agent", f"{PYTHON} {name}")]
    limits = ("--turn-seconds", 0.2, "--bank-seconds", 0, "--no-sandbox")
    matches = by_agent(tournament(tmp_path, *agents, *limits, agents="random", maps="m"))
    assert {name: matches[f"{PYTHON} {name}"]["fault"] for name in SCRIPTS} == {
        "quits": None,
        "chatters": None,
        "exits": "exit",
        "crashes": "crash",
        "mute": "asleep",
        "quotes": "asleep",
        "numbers": "bad-action",
        "hasty": "unusable",
    }
    assert matches[f"{PYTHON} quits"]["reason"] == "Dark."
    assert matches[f"{PYTHON} chatters"]["outcome"] == "won"
    assert "flushed?" in matches[f"{PYTHON} mute"]["reason"]


@pytest.mark.parametrize("fog", [False, True])
def test_the_messages_are_those_of_protocol_1(tmp_path, fog):
    write(tmp_path, SCRIPTS | {"room.cave": ROOM})
    tournament(
        tmp_path,
        "--seed",
        1,
        "--no-sandbox",
        *["--fog"] * fog,
        agents=f"{PYTHON} quits",
        maps="room.cave",
    )
    [(log,)] = stored(tmp_path / "out", "log")
    sample = Path(__file__).parents[1] / "tournament/samples/protocol-1.jsonl"
    start, turn = map(json.loads, sample.read_text().splitlines())
    expected = [start | {"setup": None}, turn | {"state": None}] if fog else [start, turn]
    sent = [json.loads(line.removeprefix("[turn 0] ")) for line in log.splitlines()[:2]]
    assert sent == [message | {"player": 0, "players": 1} for message in expected]


def test_a_program_can_do_without_the_state_or_the_view(tmp_path):
    script = SCRIPTS["quits"].replace('"ready":true', '"ready":true,"state":false,"view":false')
    write(tmp_path, {"bot": script, "m": CORRIDOR})
    done = caverna("run", "m", "--agent", f"{PYTHON} bot", cwd=tmp_path)
    turn = json.loads(done.stderr.splitlines()[1])
    assert (turn["state"], turn["view"], turn["actions"]) == (None, None, ["right"])


@pytest.mark.parametrize(
    "line",
    [b"", b"[1]", b'{"x":1}', b'{"action"', b"\xff", b'{"a":' * 9999, b'best: {"action":"up"}'],
    ids=lambda line: line[:20],
)
def test_a_line_that_is_no_reply_goes_to_the_log(line):
    assert split_reply(line) == (line + b"\n", None)


def test_a_reply_may_have_a_byte_order_mark_and_blanks():
    assert split_reply(b'\xef\xbb\xbf {"ready": true} \r') == (b"", {"ready": True})


def test_a_command_may_hold_this_systems_paths(tmp_path):
    write(tmp_path, {"my bots/new/bot.py": SCRIPTS["quits"], "m": CORRIDOR})
    program = os.path.relpath(sys.executable, Path(sys.prefix).parent)
    wanted = f'exec:"{program}" "{tmp_path / "my bots/new/bot.py"}"'
    result = caverna_json("run", tmp_path / "m", "--agent", wanted, cwd=Path(sys.prefix).parent)
    assert result["reason"] == "Dark."
