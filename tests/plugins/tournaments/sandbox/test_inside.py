"""What honest agents need is there."""

import shutil
from pathlib import Path

import pytest

import caverna_maps
from caverna import CavernaError, SandboxSpec
from tests.plugins.tournaments.sandbox.confined import (
    MECHANISMS,
    attempt,
    attempt_each,
    available,
    mechanism,
    play,
    quick_then_system,
)
from tests.tournament.contest import write

pytestmark = pytest.mark.linux

POOL = """
    import multiprocessing
    with multiprocessing.get_context({!r}).Pool(1) as pool:
        assert pool.map(abs, [-1, -2]) == [1, 2]
"""
NEEDS = {
    "its own files": "shutil.copyfile(__file__, 'copy'); open('copy', 'w'); os.unlink('copy')",
    "their modes": "shutil.copy2(__file__, 'copy'); os.chmod('copy', 0o700)",
    "a temporary folder": "shutil.copyfile(__file__, tempfile.mkdtemp() + '/copy')",
    "a home": "os.makedirs(os.path.expanduser('~/.cache/x'))",
    "numpy": "import numpy; assert numpy.linalg.inv(numpy.eye(2)).sum() == 2",
    "sqlite": "import sqlite3; sqlite3.connect('db').executescript('CREATE TABLE t (a)')",
    "asyncio": "import asyncio; asyncio.run(asyncio.sleep(0))",
    "threads": "import concurrent.futures as f; f.ThreadPoolExecutor().submit(id, 1).result()",
    "its own children": "child = subprocess.Popen(['sleep', '600']); child.kill(); child.wait()",
    "its own groups": """
        child = subprocess.Popen(['sleep', '600'], process_group=0)
        os.killpg(child.pid, signal.SIGTERM)
        assert child.wait() == -signal.SIGTERM
    """,
    "a signal to itself": "signal.raise_signal(signal.SIGCONT); os.kill(0, signal.SIGCONT)",
    "its own usage": "import psutil; assert psutil.Process().memory_info().rss",
    "a forked pool": POOL.format("fork"),
    "a spawned pool": POOL.format("spawn"),
    "the usual pool": """
        from concurrent.futures import ProcessPoolExecutor
        with ProcessPoolExecutor(1) as pool:
            assert pool.submit(abs, -1).result() == 1
    """,
    "a shared value": """
        import multiprocessing
        value = multiprocessing.get_context('fork').Value('i', 1)
        if (child := os.fork()) == 0:
            value.value = 2
            os._exit(0)
        os.waitpid(child, 0)
        assert value.value == 2
    """,
}
READY, RIGHT = '{"ready":true}', '{"action":"right"}'
PROGRAMS = {
    "sh a.sh": f"read l; echo '{READY}'; read l; echo '{RIGHT}' | cat",
    "perl a.pl": f"use POSIX; $| = 1; <>; print '{READY}', $/; <>; print '{RIGHT}', $/;",
    "python3 a.py": f"import caverna; input(); print('{READY}'); input(); print('{RIGHT}')",
    "node a.js": f"""let n = 0; require("readline").createInterface({{input: process.stdin}})
        .on("line", () => console.log(n++ ? '{RIGHT}' : '{READY}'));""",
    "java A.java": r"""class A { public static void main(String[] words) throws Exception {
        java.io.File.createTempFile("notes", null);
        var in = new java.util.Scanner(System.in);
        in.nextLine(); System.out.println("{\"ready\":true}");
        in.nextLine(); System.out.println("{\"action\":\"right\"}"); } }""",
}


@pytest.fixture(scope="module", params=MECHANISMS)
def sandbox(request, tmp_path_factory):
    with mechanism(request.param, tmp_path_factory.mktemp("kernel")) as spec:
        yield spec


def test_a_python_agent_has_what_it_needs(sandbox, tmp_path):
    failed = {name for name, error in attempt_each(NEEDS, sandbox, tmp_path).items() if error}
    assert failed == ({"their modes"} if sandbox.name == "landlock-no-namespaces" else set())


@pytest.mark.parametrize("command", quick_then_system(*PROGRAMS))
def test_programs_play(command, sandbox, tmp_path, monkeypatch):
    program, file = command.split()
    if program != "python3" and not shutil.which(program, path="/usr/local/bin:/usr/bin:/bin"):
        pytest.skip(f"the system has no {program}")
    monkeypatch.chdir(write(tmp_path, {file: PROGRAMS[command]}))
    ending = play(f"exec:{command}", sandbox)
    assert ending.outcome == "won", ending.log


@pytest.mark.parametrize("matches", quick_then_system(2, 110))  # a ruleset serves 100
def test_nothing_is_left_for_the_next_match_and_each_is_confined(matches, tmp_path):
    code = f"""
        for folder in ('.', tempfile.gettempdir(), '/dev/shm'):
            open(f'{{folder}}/notes{{len(folder)}}', 'x')
        open('/proc/self/stat')
        open({str(tmp_path / "tries/agent.py")!r})
    """
    for _ in range(matches):
        assert "tries/agent.py'" in attempt(code, available(), tmp_path).reason


@pytest.mark.parametrize("name", quick_then_system("landlock", "bubblewrap"))
def test_a_checkout_gives_its_packages_and_nothing_else(name, tmp_path, monkeypatch):
    shown = ["course/__init__.py", "course/data/weights", "single.py"]
    kept_out = ["notes.txt", "old/results.sqlite", "course/maps/a.cave", "ann.py"]
    checkout = write(tmp_path / "checkout", dict.fromkeys(shown + kept_out, ""))
    (checkout / "course/link").symlink_to("maps")
    monkeypatch.setenv("PYTHONPATH", str(checkout))
    sandbox = available(name).hiding([checkout / "course/maps", checkout / "ann.py"])
    assert attempt("import course, single", sandbox, tmp_path).outcome == "won"
    files = [*shown, *kept_out, "course/link/a.cave"]
    errors = attempt_each({file: f"open('{checkout / file}')" for file in files}, sandbox, tmp_path)
    assert [file for file, error in errors.items() if not error] == shown


@pytest.mark.system
def test_hand_ins_in_a_folder_on_the_import_path_stay_hidden(tmp_path, monkeypatch):
    monkeypatch.setenv(
        "PYTHONPATH", str(write(tmp_path / "class", {"ann.py": "", "pytest.py": ""}))
    )
    for name in ("ann", "pytest"):  # this process has imported another module of that name
        ending = attempt(
            f"import {name}", available("landlock").hiding([tmp_path / "class"]), tmp_path
        )
        assert ending.reason.startswith("PermissionError")


@pytest.mark.system
def test_a_bundled_map_of_the_run_is_hidden(sandbox, tmp_path):
    folder = Path(caverna_maps.__file__).parent / "cave/ai-cases"
    code = f"open('{next(folder.glob('*.cave'))}')"
    assert attempt(code, sandbox, tmp_path).outcome == "won"
    assert attempt(code, sandbox.hiding([folder]), tmp_path).outcome == "forfeit"


def test_an_allowed_folder_must_not_hold_what_is_hidden(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path)
    with pytest.raises(CavernaError, match=r"would let agents read .*maps"):
        SandboxSpec(readable=(str(tmp_path / "link"),)).hiding([tmp_path / "maps"])
