"""The same agents end in the same way under run, play, tournaments and the test kit."""

import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from caverna import CavernaError, load_game
from caverna.cli import play, run
from tests.tournament.contest import CORRIDOR, ROAD, tournament, write

WON, REFUSED = "won", "refused"
CLASS = """
from caverna import Controller
class Mine(Controller):
    def act(self, o): return 'right'
"""
MOVES = "\ndef act(o): return move\n"
HERE = "import os\nhere = os.path.dirname(__file__)\n"
POOL = """
import argparse, multiprocessing, test
argparse.ArgumentParser().parse_args()
def work(_): return test.move
def act(o):
    if o.turn: return 'right'
    with multiprocessing.get_context({!r}).Pool(1) as pool:
        return pool.map_async(work, [o.game]).get(60)[0]
"""
SAVED_BY_A_SCRIPT = """
import pickle
class Table:
    move = 'right'
move = pickle.loads(b'c__main__\\nTable\\n)\\x81.').move and pickle.loads(b'cnet\\nmove\\n.')
"""
SAVED_BY_AN_IMPORTER = """
import pickle
class Table: pass
table = pickle.loads(b'cagent\\nTable\\n)\\x81.')
def act(o): return 'right' if isinstance(table, Table) else 'resign'
"""
FROM_ABOVE = """
import argparse
from bot.a import a
from ..b import b
from ... import c
def act(o): return a + b + c.c
"""
PROGRAM = """
import json, sys, way
input(); print(json.dumps({"ready": True}), flush=True)
for line in sys.stdin:
    print('best so far {"action":"left"}')
    print(json.dumps({"action": way.move}), flush=True)
"""
# name: (how it ends, its files). A forfeit goes by the start of its reason.
AGENTS = {
    "plain": (WON, {"agent.py": ROAD}),
    "other_game": (REFUSED, {"agent.py": CLASS + "    games = ('pacman',)"}),
    "no_agent": (REFUSED, {"agent.py": "def play(o): pass"}),
    "two_agents": (REFUSED, {"agent.py": CLASS + CLASS.replace("Mine", "Yours")}),
    "raises": ("ZeroDivisionError", {"agent.py": "def act(o): 1 / 0"}),
    "raises_on_import": ("KeyError", {"agent.py": "{}[1]\n" + ROAD}),
    "bad_action": ("bad action 'rihgt'", {"agent.py": "def act(o): return 'rihgt'"}),
    "close_raises": (WON, {"agent.py": CLASS + "    def close(self): 1 / 0"}),
    "close_exits": (WON, {"agent.py": CLASS + "    def close(self): raise SystemExit(3)"}),
    "marks_numbers": (WON, {"agent.py": "def act(o): o.mark([1, 2]); return 'right'"}),
    "marks_nothing": (WON, {"agent.py": "def act(o): o.mark(None); return 'right'"}),
    "parses_arguments": (
        WON,
        {"agent.py": "import argparse\nargparse.ArgumentParser().parse_args()\n" + ROAD},
    ),
    "base_and_subclass": (
        WON,
        {
            "agent.py": CLASS.replace("right", "up")
            + "class Sub(Mine):\n    act = lambda *_: 'right'"
        },
    ),
    "imports_from_above": (
        WON,
        {
            "bot/src/agent.py": FROM_ABOVE,
            "bot/a.py": "a = 'ri'",
            "bot/b.py": "b = 'gh'",
            "c.py": "c = 't'",
            "argparse.py": "1 / 0",
        },
    ),
    "package": (
        WON,
        {
            "__init__.py": "",
            "agent.py": "from package.a import move" + MOVES,
            "a.py": "move = 'right'",
        },
    ),
    "pickled_by_a_training_script": (WON, {"agent.py": SAVED_BY_AN_IMPORTER}),
    "imported_by_its_helper": (
        WON,
        {"agent.py": "import back\nmove = 'right'" + MOVES, "back.py": "from agent import move"},
    ),
    "data_like_our_output": (
        WON,
        {
            "agent.py": HERE + "open(here + '/q.csv'), open(here + '/q.json')\n" + ROAD,
            "q.csv": "id,agent,value",
            "q.json": '{"agent": "q", "map": "any"}',
        },
    ),
    "base_in_a_helper": (
        WON,
        {
            "base.py": CLASS.replace("right", "up"),
            "bot.py": "import base\nclass Sub(base.Mine):\n    def act(self, o): return 'right'",
        },
    ),
    "package_with_a_class": (WON, {"__init__.py": "from .inner import Mine", "inner.py": CLASS}),
    "helpers_with_taken_names": (
        WON,
        {
            "agent.py": "def act(o):\n    import queue\n    return queue.move",
            "queue.py": "from random import move\nimport tempfile\ntempfile.mktemp()",
            "random.py": "import random\nrandom.choice\nfrom json.ways import move",
            "json/__init__.py": "",
            "json/ways.py": "move = 'right'",
        },
    ),
    "weights_saved_by_a_script": (
        WON,
        {"agent.py": SAVED_BY_A_SCRIPT + MOVES, "net.py": "move = 'right'"},
    ),
    "code_beside_a_report": (
        WON,
        {
            "code/bot.py": HERE + "move = open(here + '/../data/w').read()" + MOVES,
            "data/w": "right",
            "report/plots.py": "",
        },
    ),
    "forked_pool": (WON, {"agent.py": POOL.format("fork"), "test.py": "move = 'right'"}),
    "spawned_pool": (WON, {"agent.py": POOL.format("spawn"), "test.py": "move = 'right'"}),
    "program": (WON, {"bot.py": PROGRAM, "way.py": "move = 'right'"}),
    "needs_state": (REFUSED, {"agent.py": "needs_state = True\n" + ROAD}),
}
UNDER_FOG = {"needs_state"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("paths"), {"m.cave": CORRIDOR})
    for name, (_, files) in AGENTS.items():
        write(folder / name, files)
    return folder


def wanted(name):
    return f"exec:{sys.executable} program/bot.py" if name == "program" else name


def ending(outcome, reason, fault=None):
    return REFUSED if fault == "unusable" else reason if outcome == "forfeit" else outcome


def by_command(command, name, registry, *options):
    Path("replay.json").unlink(missing_ok=True)
    words = ["m.cave", "--agent", wanted(name), *["--fog"] * (name in UNDER_FOG), *options]
    done = CliRunner().invoke(command, [*words, "--record", "replay.json"], obj=registry)
    if isinstance(done.exception, CavernaError):
        return REFUSED
    if not Path("replay.json").exists():  # play ends on the traceback before any match
        return next(line for line in done.stderr.splitlines() if "Error" in line)
    end = json.loads(Path("replay.json").read_text())["end"]
    unusable = end["reason"].startswith(("it plays", "it needs", "agent.py: define"))
    return ending(end["outcome"], end["reason"], "unusable" if unusable else None)


def by_arena(name, arena):
    try:
        result = arena.play(load_game("m.cave"), wanted(name), fog=name in UNDER_FOG)
    except CavernaError:
        return REFUSED
    except Exception as error:
        return type(error).__name__
    return ending(result.outcome, result.reason)


def by_tournament(folder, *options):
    endings = {}
    for fog, names in enumerate((AGENTS.keys() - UNDER_FOG, UNDER_FOG)):
        # As a class's folder, so that each hand-in is one agent whatever it holds.
        out = f"out-{fog}{'-'.join(options)}"
        copies = folder / f"class-{out}"
        for name in names - {"program"}:
            write(copies / name, AGENTS[name][1])
        more = ("--fog",) if fog else ("--agent", wanted("program"))
        report = tournament(folder, *more, *options, agents=copies, maps="m.cave", out=out)
        for match in report["matches"]:
            endings[match["agent"]] = ending(match["outcome"], match["reason"], match["fault"])
    return endings


@pytest.fixture(scope="module")
def tournaments(folder):
    played = {}
    return lambda *options: (
        played.get(options) or played.setdefault(options, by_tournament(folder, *options))
    )


PATHS = {
    "run": lambda name, on: by_command(run.command, name, on.registry),
    "run --isolated": lambda name, on: by_command(run.command, name, on.registry, "--isolated"),
    "play": lambda name, on: by_command(play.command, name, on.registry, "--renderer", "text"),
    "arena": lambda name, on: by_arena(name, on.arena),
    "tournament": lambda name, on: on.tournaments("--no-sandbox")[wanted(name)],
    "dask": lambda name, on: on.tournaments("--executor", "dask")[wanted(name)],
    "sandbox": lambda name, on: on.tournaments()[wanted(name)],
}
MARKS = {"dask": [pytest.mark.system], "sandbox": [pytest.mark.system, pytest.mark.linux]}


@pytest.mark.parametrize("path", [pytest.param(p, marks=MARKS.get(p, ())) for p in PATHS])
@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.unix] * ("fork" in name)) for name in AGENTS]
)
def test_every_path_ends_alike(name, path, folder, registry, arena, tournaments, monkeypatch):
    monkeypatch.chdir(folder)
    on = SimpleNamespace(registry=registry, arena=arena, tournaments=tournaments)
    assert PATHS[path](name, on).startswith(AGENTS[name][0])
