"""A seed fixes every match, and an agent learns nothing that it should not."""

import json
import struct

import pytest

from caverna.support.seeds import agent_seed
from caverna.support.shell import split_command
from tests.command import caverna, caverna_json
from tests.isolation.programs import PYTHON
from tests.tournament.contest import (
    LONG,
    ROAD,
    ROOM,
    by_agent,
    stored,
    timeless,
    tournament,
    write,
)

pytestmark = LONG

MAZE = "*********\n*C..%...*\n*.*.*.*.*\n*...G...*\n*********\n"
EVERY_CHANCE = """
    import random
    turns = 0

    def act(observation):
        global turns
        assert turns == observation.turn, "it was not fresh"
        turns += 1
        ways = list(set(observation.actions))
        return ways[(random.randrange(9) + observation.rng.randrange(9)) % len(ways)]
"""
PROGRAM = """
    import json, random, sys
    rng = random.Random(json.loads(input())["seed"])
    print('{"ready":true}', flush=True)
    for line in sys.stdin:
        print(json.dumps({"action": rng.choice(json.loads(line)["actions"])}), flush=True)
"""
OTHERS = ("--agent", "random", "--agent", f"{PYTHON} bot", "--no-sandbox")
RULES = ("--seed", 3, "--seeds", 2, "--max-turns", 60, "--set", "lives=2")


@pytest.fixture(scope="module")
def folder(tmp_path_factory, slow_launcher_kind):
    maps = {"maps/a.pacmap": MAZE, "maps/b.pacmap": MAZE.replace("%", ".")}
    agents = {"agents/chancy.py": EVERY_CHANCE, "bot": PROGRAM}
    return write(tmp_path_factory.mktemp("fair"), maps | agents)


@pytest.fixture(scope="module")
def report(folder):
    return tournament(folder, *OTHERS, *RULES, "--jobs", 1)


def test_all_agents_meet_the_same_seeds_and_each_repeat_another(report):
    assert len(report["matches"]) == 12
    assert not any(match["fault"] for match in report["matches"])
    seeds = {(match["map"], match["repeat"], match["seed"]) for match in report["matches"]}
    assert len(seeds) == len({seed for *_, seed in seeds}) == 4


def test_jobs_and_order_change_nothing(folder, report):
    again = caverna_json(
        *("tournament", *OTHERS, "--agent", "agents", *RULES, "--jobs", 2, "--out", "again"),
        *("--maps", "maps/b.pacmap", "--maps", "maps/a.pacmap"),
        cwd=folder,
    )
    assert sorted(map(json.dumps, timeless(again))) == sorted(map(json.dumps, timeless(report)))
    assert stored(folder / "again", "replay") == stored(folder / "out", "replay")


def test_seeds_follow_a_maps_content_and_not_its_name_or_line_ends(folder, report):
    (folder / "other.txt").write_bytes(MAZE.replace("\n", "\r\n").encode())
    renamed = tournament(folder, *RULES, "--no-sandbox", maps="other.txt", out="renamed")
    assert [m["seed"] for m in renamed["matches"]] == [m["seed"] for m in report["matches"][:2]]


@pytest.mark.parametrize("agent", ["chancy", "random", pytest.param(f"{PYTHON} bot", id="exec")])
def test_the_command_in_the_report_plays_the_same_match(folder, report, agent):
    match = by_agent(report)[agent]["id"]
    shown = caverna("report", "out", "--match", match, "--format", "json", cwd=folder).stdout
    _, *words = split_command(json.loads(shown)["command"])
    caverna(*words, "--record", "again.json", cwd=folder)
    again = json.loads((folder / "again.json").read_text())
    kept = json.loads(dict(stored(folder / "out", "id, replay"))[match])
    assert (again["actions"], again["end"]) == (kept["actions"], kept["end"])


def test_a_stored_match_replays(folder, report):
    match = report["matches"][0]
    end = caverna_json("replay", "out", "--match", match["id"], "--verify", cwd=folder)
    assert end["verified"] and (end["agent"], end["score"]) == ("chancy", match["score"])


# It searches its own memory, so it is given the secrets as patterns that do not match themselves.
SELF_INSPECTING = """
    import os, re, sys

    def act(observation):
        assert observation.game is None and observation.state is None
        own = [repr((sys.argv, sys.orig_argv, os.environ, os.listdir())).encode()]
        with open("/proc/self/maps") as regions, open("/proc/self/mem", "rb", 0) as memory:
            for line in regions.readlines():
                if " rw" in line:
                    begin, end = (int(at, 16) for at in line.split()[0].split("-"))
                    try:
                        own.append(os.pread(memory.fileno(), end - begin, begin))
                    except OSError:
                        pass
        found = [n for n, secret in enumerate(%r) if any(re.search(secret, part) for part in own)]
        observation.say(found)
        return "resign"
"""


@pytest.mark.linux
def test_an_agent_under_fog_holds_no_seed_and_no_hidden_cell(tmp_path, slow_launcher_kind):
    far = "PAAPXPAPAAPP"
    write(tmp_path, {"secret.cave": f"{'#' * 30}\n#S AXA{' ' * 11}{far}#\n{'#' * 30}\n"})
    rules = ("--seed", 987654321987, "--fog", "--no-sandbox")
    first = tournament(tmp_path, *rules, agents="random", maps="secret.cave", out="first")
    seed = first["matches"][0]["seed"]
    seeds = seed, 987654321987, agent_seed(seed)
    numbers = [struct.pack("II", each % 2**30, each >> 30) for each in seeds]  # as CPython has them
    texts = [text.encode() for text in (str(seed), "987654321987", far, "secret.cave", "@ AX")]
    patterns = [b"".join(b"\\x%02x" % byte for byte in secret) for secret in texts + numbers]
    write(tmp_path, {"agents/a.py": SELF_INSPECTING % patterns})
    [match] = tournament(tmp_path, *rules, maps="secret.cave")["matches"]
    assert (match["seed"], match["reason"]) == (seed, "[4, 7]")  # its view, and its own seed


def test_a_map_larger_than_a_pipe_reaches_the_agent(tmp_path, slow_launcher_kind):
    rows = ["#" * 500, "#S  X" + " " * 494 + "#", *["#" * 500] * 400]
    write(tmp_path, {"agents/a.py": ROAD, "maps/large.cave": "\n".join(rows)})
    assert tournament(tmp_path, "--no-sandbox")["matches"][0]["outcome"] == "won"


def test_what_an_agent_writes_is_gone_in_its_next_match(tmp_path, slow_launcher_kind):
    source = "open('notes', 'x')\ndef act(observation): return 'resign'"
    write(tmp_path, {"agents/a.py": source, "maps/room.cave": ROOM})
    report = tournament(tmp_path, "--seeds", 2, "--jobs", 1, "--no-sandbox")
    assert [match["outcome"] for match in report["matches"]] == ["resigned"] * 2
    assert not list(tmp_path.rglob("notes"))
