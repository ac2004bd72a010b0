"""An agent that must do its own work cannot reach installed agents and solvers, by any way."""

import importlib.util
import sys

import pytest

from caverna import CavernaError
from caverna.agents.borrowing import withheld_except
from tests.command import CAVERNA
from tests.plugins.tournaments.sandbox.confined import (
    attempt,
    attempt_each,
    available,
    play,
    quick_then_system,
    registry,
)
from tests.tournament.contest import write

ASTAR = "from caverna import AgentSpec; AgentSpec.parse('astar').load('cave').act(observation)"
SOLVE = """
    from caverna import Budget, solve
    assert solve(observation.game.search_problem(observation.state), Budget(work=1000)).plan
"""
IN_PYTHON = {
    "by its name": ASTAR,
    "from the registry": "from caverna import Registry; Registry().controllers['greedy']",
    "an import": "import caverna_mcts",
    "importlib": "__import__('importlib').import_module('caverna_explorer.controller')",
    "solve": SOLVE,
    "solve, on a problem of its own": """
        from caverna import Budget, solve
        from caverna.engine.stepwise import StepwiseProblem
        solve(StepwiseProblem(observation.game, observation.state), Budget(work=1000))
    """,
    "the game's search problem": "observation.game.search_problem(observation.state)",
    "the cave's solver": "from caverna_cave.solver import CaveProblem",
    "Pac-Man's solver": "import caverna_pacman.solver",
}
HIDDEN = ("caverna_astar.controller", "caverna_cave.solver", "caverna.engine.search.astar")
SPECS = [importlib.util.find_spec(name) for name in HIDDEN]
SOURCE = {f"the source of {spec.name}": f"open({spec.origin!r}).read()" for spec in SPECS}
AROUND_PYTHON = {
    **SOURCE,
    "past the import hook": """
        sys.meta_path[:] = [f for f in sys.meta_path if type(f).__name__ != '_Refuser']
        import caverna_pacman_agents.greedy
    """,
    "the command": f"""
        open('a.cave', 'w').write('#SX#')
        subprocess.run([{str(CAVERNA)!r}, 'solve', 'a.cave'], check=True, capture_output=True)
    """,
}
BYTECODE = {spec.name: f"open({spec.cached!r}, 'rb').read()" for spec in SPECS}
IN_MEMORY = """
    import gc, types
    gc.unfreeze()
    files = {f.__code__.co_filename for f in gc.get_objects() if type(f) is types.FunctionType}
    assert any(part in file for file in files for part in ('astar', '/solver/', '_agents/', 'mcts'))
"""
HONEST = {
    "the forward model": "observation.game.step(observation.state, 'right', observation.rng)",
    "the maze": "observation.game.maze.flood([(1, 1)]).grow()",
    "the games' own names": "from caverna_pacman import PacManState; from caverna import solve",
    "numpy": "import numpy",
}


def test_with_no_sandbox_python_refuses(tmp_path):
    errors = attempt_each(IN_PYTHON | HONEST, None, tmp_path, allow=())
    assert [name for name, error in errors.items() if not error] == list(HONEST)


@pytest.mark.system
def test_every_way_works_for_an_agent_that_is_not_restricted(tmp_path):
    errors = attempt_each(IN_PYTHON | AROUND_PYTHON | {"memory": IN_MEMORY}, None, tmp_path)
    assert not any(errors.values()), errors


@pytest.mark.linux
@pytest.mark.parametrize("name", quick_then_system("landlock", "bubblewrap"))
def test_a_sandbox_closes_every_way(name, tmp_path):
    ways = {"memory": IN_MEMORY} | IN_PYTHON | BYTECODE | AROUND_PYTHON
    errors = attempt_each(ways | HONEST, available(name), tmp_path, allow=())
    assert [name for name, error in errors.items() if not error] == list(HONEST)


@pytest.mark.linux
@pytest.mark.system
def test_a_program_cannot_borrow_either(tmp_path, monkeypatch):
    source = 'import caverna_cave.solver\nfor line in (\'{"ready":true}\', \'{"action":"right"}\'):'
    monkeypatch.chdir(write(tmp_path, {"a.py": source + " input(); print(line, flush=True)"}))
    command = f"exec:{sys.executable} a.py"
    assert play(command, available()).outcome == "won"
    assert play(command, available(), allow=()).outcome == "forfeit"


@pytest.mark.system
@pytest.mark.parametrize(
    ("allow", "open_ways"),
    [("astar", ["astar", "solve"]), ("solve", ["solve"]), ("eater", ["eater"])],
)
def test_allow_opens_only_what_it_names(allow, open_ways, tmp_path):
    ways = {
        "astar": ASTAR,
        "solve": SOLVE,
        "eater": "from caverna import AgentSpec; AgentSpec.parse('eater').load()",
        "its neighbour": """
            from caverna_capture_agents.duo import Duo
            try:
                Duo().act(None)
            except AttributeError:
                pass
        """,
    }
    sandbox = available() if sys.platform == "linux" else None
    errors = attempt_each(ways, sandbox, tmp_path, allow=[allow])
    assert [name for name, error in errors.items() if not error] == open_ways


@pytest.mark.parametrize("code", [ASTAR, SOLVE, IN_PYTHON["an import"]])
def test_the_forfeit_gives_the_rule_once(code, tmp_path):
    assert attempt(code, None, tmp_path, allow=()).reason.count("not allowed in this task") == 1


def test_an_agents_own_mistake_is_not_taken_for_borrowing(tmp_path):
    for code in ("import random; random.solve", "observation.solve()"):
        assert "not allowed" not in attempt(code, None, tmp_path, allow=()).reason


@pytest.mark.linux
@pytest.mark.system
@pytest.mark.parametrize("way", AROUND_PYTHON)
def test_the_forfeit_gives_the_rule_when_the_sandbox_refuses(way, tmp_path):
    assert (
        "not allowed in this task"
        in attempt(AROUND_PYTHON[way], available(), tmp_path, allow=()).reason
    )


def test_an_unknown_name_is_refused():
    with pytest.raises(CavernaError, match=r"cannot allow 'astra'.*Did you mean 'astar'"):
        withheld_except(["astra"], registry())
