"""Installed libraries are imported before an agent's own code, once for each fork server."""

import os
import sys

import pytest

from caverna.isolation.libraries import import_readable_libraries, libraries_of
from tests.tournament.contest import CORRIDOR, LONG, by_agent, tournament, write

pytestmark = LONG

RIGHT = "\ndef act(observation): return 'right'\n"


@pytest.mark.parametrize(
    ("main", "found"),
    [
        ("import os, caverna, caverna_cave, no_such_library", ()),
        ("import numpy as np\nfrom rich import text, print", ("numpy", "rich", "rich.text")),
        ("try:\n    import numpy\nexcept ImportError:\n    import rich", ("numpy",)),
        ("def train():\n    import numpy\nif __name__ == '__main__':\n    import rich", ()),
        ("import helper", ("jinja2",)),
        ("from package.inner import thing", ("click", "psutil")),
        ("import wcwidth", ()),  # the agent has a module of that name
        ("import rich.__main__", ("rich",)),
        ("import os\nos.environ['OMP_NUM_THREADS'] = '2'\nimport numpy", ()),
        ("import os, numpy\nos.environ.get('DEBUG')", ("numpy",)),
        ("import numpy\ndef act(:", ()),
    ],
)
def test_which_libraries_are_imported_ahead(main, found):
    files = {
        "agent.py": main,
        "helper.py": "import jinja2, agent",
        "package/__init__.py": "import click",
        "package/inner.py": "from . import deeper",
        "package/deeper.py": "import psutil",
        "wcwidth.py": "",
        "train.py": "import pytest",
    }
    assert libraries_of("agent.py", {name: text.encode() for name, text in files.items()}) == found


def test_a_fork_server_runs_no_file_that_the_sandbox_hides(tmp_path, monkeypatch):
    write(tmp_path, {"a_library.py": "import a_hand_in", "a_hand_in.py": ""})
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(ImportError):
        import_readable_libraries(["a_library"], lambda path: path.stem != "a_hand_in")
    assert "a_hand_in" not in sys.modules


@pytest.fixture
def contest(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=os.pathsep)

    def contest(files, *options):
        write(tmp_path, files | {"m": CORRIDOR})
        return tournament(tmp_path, "--jobs", 1, *options, maps="m")

    return contest


def test_the_import_of_a_library_is_not_charged(contest, slow_launcher_kind):
    slow = "import time\nend = time.process_time() + 0.6\nwhile time.process_time() < end: pass"
    files = {"site/slow.py": slow, "agents/a.py": "import slow" + RIGHT}
    report = contest(files | {"agents/b.py": slow + RIGHT}, "--start-seconds", 0.4, "--no-sandbox")
    assert [match["fault"] for match in by_agent(report).values()] == [None, "slow-start"]


@pytest.mark.linux
def test_sandboxed_matches_share_one_import_and_nothing_else(contest):
    says = """
        import sys, library, numpy.random
        def act(observation):
            library.used += 1
            observation.say(f"{library.pid} {library.used} {numpy.random.random()}")
            return "resign"
    """
    files = {
        "site/library.py": "import os\npid, used = os.getpid(), 0",
        "agents/a.py": says,
        "agents/b.py": "import sys\nassert 'library' not in sys.modules" + RIGHT,
    }
    matches = contest(files, "--seeds", 3, "--sandbox")["matches"]
    pids, uses, draws = zip(
        *(m["reason"].split() for m in matches if m["agent"] == "a"), strict=True
    )
    assert (len(set(pids)), set(uses), len(set(draws))) == (1, {"1"}, 3)
    assert {match["outcome"] for match in matches if match["agent"] == "b"} == {"won"}


@pytest.mark.linux
def test_a_library_that_a_fork_server_cannot_hold_is_imported_by_each_agent(contest):
    files = {
        "site/threaded.py": """
            import threading, time
            thread = threading.Thread(target=time.sleep, args=[600], daemon=True)
            thread.start()
        """,
        "site/exits.py": "import os; os._exit(5)",
        "agents/a.py": "import threaded\nassert threaded.thread.is_alive()" + RIGHT,
        "agents/b.py": "import exits" + RIGHT,
    }
    matches = by_agent(contest(files, "--no-sandbox"))
    assert (matches["a"]["outcome"], matches["b"]["fault"]) == ("won", "exit")
