"""Agents in other languages, over the protocol."""

import json
import shlex
from pathlib import Path

import pytest

from caverna.isolation.protocol import split_reply
from tests.command import caverna, caverna_json
from tests.terminal import Terminal
from tests.tournament.contest import CORRIDOR, ROOM, by_agent, stored, tournament, write

EXAMPLE = Path(__file__).parents[2] / "examples/exec/wall_follower.sh"
READY = """read -r line; echo "$line" >&2; echo '{"ready":true}'; read -r line; """
SCRIPTS = {
    "quits": READY + """echo "$line" >&2; echo '{"action":"resign","say":"Too dark."}'""",
    "chatters": READY
    + """while :; do printf 'hm\\n{\\n{"action":"right"}\\r\\n'; read -r l || exit; done""",
    "exits": READY + "exit 4",
    "crashes": READY + "kill -SEGV $$",
    "mute": READY + "echo right; read -r line",
    "numbers": READY + """echo '{"action":3}'""",
    "hasty": """echo '{"action":"right"}'; read -r line""",
}


@pytest.mark.parametrize("fog", [(), ("--fog",)])
def test_the_example_finds_the_exit_past_a_monster(tmp_path, fog):
    write(tmp_path, {"m": "#######\n#S P X#\n# ### #\n#     #\n#######\n"})
    wanted = f"exec:sh {shlex.quote(str(EXAMPLE))}"
    result = caverna_json("run", "m", "--agent", wanted, *fog, cwd=tmp_path)
    assert (result["outcome"], result["turns"]) == ("won", 10)


def test_a_program_can_be_watched(tmp_path):
    write(tmp_path, {"m": CORRIDOR})
    wanted = f"exec:sh {shlex.quote(str(EXAMPLE))}"
    with Terminal("play", "m", "--agent", wanted, cwd=tmp_path) as terminal:
        terminal.wait_for("found the way out")


def test_faults_of_programs_have_their_own_reasons(tmp_path):
    write(tmp_path, SCRIPTS | {"m": CORRIDOR})
    agents = [word for name in SCRIPTS for word in ("--agent", f"exec:sh {name}")]
    limits = ("--turn-seconds", 0.2, "--bank-seconds", 0)
    matches = by_agent(tournament(tmp_path, *agents, *limits, agents="random", maps="m"))
    assert {name: matches[f"exec:sh {name}"]["fault"] for name in SCRIPTS} == {
        "quits": None,
        "chatters": None,
        "exits": "exit",
        "crashes": "crash",
        "mute": "asleep",
        "numbers": "bad-action",
        "hasty": "unusable",
    }
    assert matches["exec:sh quits"]["reason"] == "Too dark."
    assert matches["exec:sh chatters"]["outcome"] == "won"
    assert "flushed?" in matches["exec:sh mute"]["reason"]


@pytest.mark.parametrize("fog", [False, True])
def test_the_messages_are_those_of_protocol_1(tmp_path, fog):
    write(tmp_path, SCRIPTS | {"room.cave": ROOM})
    tournament(tmp_path, "--seed", 1, *["--fog"] * fog, agents="exec:sh quits", maps="room.cave")
    [(log,)] = stored(tmp_path / "out", "log")
    sample = Path(__file__).parents[1] / "tournament/samples/protocol-1.jsonl"
    start, turn = map(json.loads, sample.read_text().splitlines())
    expected = [start | {"setup": None}, turn | {"state": None}] if fog else [start, turn]
    sent = [json.loads(line.removeprefix("[turn 0] ")) for line in log.splitlines()[:2]]
    assert sent == [message | {"player": 0, "players": 1} for message in expected]


def test_a_program_can_do_without_the_state_or_the_view(tmp_path):
    script = SCRIPTS["quits"].replace('"ready":true', '"ready":true,"state":false,"view":false')
    write(tmp_path, {"bot": script, "m": CORRIDOR})
    done = caverna("run", "m", "--agent", "exec:sh bot", cwd=tmp_path)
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
