"""Agent against agent, each in a process of its own."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from caverna import AgentSpec, Match, load_game
from caverna.agents.packing import pack
from caverna.cli import run
from caverna.isolation.limits import Limits
from caverna.isolation.referee import play_isolated
from tests.isolation.programs import PYTHON
from tests.tournament.contest import write

TELLS = """
    import os, random
    def act(o):
        print(o.player, o.players, os.getpid(), o.rng.random(), random.random(), hash(o.state))
        return o.actions[0]
"""
CHANCY = """
    import random
    def act(o):
        return o.actions[(random.randrange(9) + o.rng.randrange(9)) % len(o.actions)]
"""
PROGRAM = """
    import sys
    for answer in '{"ready":true}', '{"action":"resign"}':
        print(input(), file=sys.stderr)
        print(answer, flush=True)
"""
AGENTS = {
    "tells.py": TELLS,
    "chancy.py": CHANCY,
    "crashes.py": "import faulthandler\ndef act(o): faulthandler._read_null()",
    "typo.py": "def act(o): return 'rihgt'",
    "broken.py": "def act(:",
    "empty.py": "",
    "bot": PROGRAM,
}


@pytest.fixture
def meet(tmp_path, monkeypatch, registry, slow_launcher_kind):
    monkeypatch.chdir(write(tmp_path, AGENTS))

    def meet(*wanted):
        match = Match(load_game("trails/1-open", registry=registry), seed=1, max_turns=2)
        agents = pack([AgentSpec.parse(each, registry) for each in wanted], registry)
        return match, play_isolated(match, agents, Limits())

    return meet


def test_each_seat_has_its_own_process_and_chance_and_sees_no_pending_move(meet):
    _, seats = meet("tells.py", "tells.py")
    first, second = (seat.log.splitlines()[0].removeprefix("[turn 0] ").split() for seat in seats)
    assert (first[:2], second[:2]) == (["0", "2"], ["1", "2"])
    assert not set(first[2:5]) & set(second[2:5])
    assert first[5] == second[5]
    assert [seat.answers for seat in seats] == [2, 2]


@pytest.mark.parametrize(
    ("wanted", "faults"),
    [
        (("tells.py", "crashes.py"), [None, "crash"]),
        (("typo.py", "tells.py"), ["bad-action", None]),
        (("tells.py", "broken.py"), [None, "syntax-error"]),
        (("empty.py", "broken.py"), ["unusable", "syntax-error"]),
        (("crashes.py", "typo.py"), ["crash", "bad-action"]),
        (("typo.py", "crashes.py"), ["bad-action", "crash"]),
    ],
)
def test_a_fault_forfeits_each_seat_that_has_one(meet, wanted, faults):
    match, seats = meet(*wanted)
    assert [seat.fault for seat in seats] == faults
    assert [each.outcome for each in match.results] == ["forfeit" if f else "won" for f in faults]


def test_a_program_is_told_its_seat(meet):
    _, seats = meet("tells.py", f"{PYTHON} bot")
    sent = [json.loads(line.removeprefix("[turn 0] ")) for line in seats[1].log.splitlines()]
    assert [(each["player"], each["players"]) for each in sent] == [(1, 2), (1, 2)]


@pytest.mark.parametrize("map", ["capture/1-yard", "trails/1-open"])
def test_a_seed_gives_one_match_in_and_out_of_process_and_in_the_arena(meet, registry, arena, map):
    words = f"{map} --agent chancy.py --opponent chancy.py --seed 4 --max-turns 60 --json"
    printed, replays = [], []
    for more in (" --record a.json", " --record b.json --isolated"):
        printed.append(CliRunner().invoke(run.command, words + more, obj=registry).stdout)
        replays.append(Path(more.split()[1]).read_text())
    assert printed[0] == printed[1] and replays[0] == replays[1]
    result = arena.play(load_game(map), "chancy.py", opponents=["chancy.py"], seed=4, max_turns=60)
    assert json.loads(printed[0])["results"][0] == vars(result)
