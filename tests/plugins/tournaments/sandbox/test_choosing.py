"""The options, the choice, a sandbox that cannot be had, and a sandbox from another plugin."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from caverna import AgentSpec, CavernaError, SandboxSpec, choose_sandbox, takes_sandbox
from caverna.cli import limit_options
from caverna.isolation.sandbox import NoSandbox, check_sandbox
from tests.command import CAVERNA, caverna, caverna_json, refusal
from tests.plugins.tournaments.sandbox.confined import available, other_kernel, quick_then_system
from tests.tournament.contest import CORRIDOR, write

RUN = ("run", "a.cave", "--agent", "bot")
MANUAL = Path(__file__).parents[4] / "docs/sandbox.md"
FAILING = """
from caverna import CavernaError, Sandbox, hookimpl

class Failing(Sandbox):
    name = "failing"
    {}

@hookimpl
def caverna_sandboxes():
    return [Failing]
"""
FAILURES = {
    "no engine": "def __init__(self, **_): raise CavernaError('no engine')",
    "ValueError: no rules": "def enter(self): raise ValueError('no rules')",
    "cannot run no-such-box": "def wrap(self, command): return ['no-such-box', *command]",
    "no image": "def wrap(self, command): return ['sh', '-c', 'echo no image >&2; exit 1']",
}


@pytest.fixture
def course(tmp_path, monkeypatch):
    folder = tmp_path / "course"
    source = f"def act(observation):\n    return open({str(folder / 'models/move')!r}).read()\n"
    monkeypatch.chdir(write(folder, {"a.cave": CORRIDOR, "bot/agent.py": source}))
    return write(folder, {"models/move": "right"})


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("", SandboxSpec(required=False)),
        ("--sandbox", SandboxSpec()),
        ("--no-sandbox", None),
        ("--sandbox-with bubblewrap", SandboxSpec(name="bubblewrap")),
    ],
)
def test_what_the_options_ask_for(words, expected, registry):
    given = []
    command = click.command("play")(takes_sandbox(lambda sandbox: given.append(sandbox)))
    CliRunner().invoke(command, words, obj=registry, catch_exceptions=False)
    assert given == [expected]


@pytest.fixture
def no_sandbox(monkeypatch):
    def refuse(spec):
        raise NoSandbox("none here.")

    monkeypatch.setattr(limit_options, "check_sandbox", refuse)


def test_without_one_only_installed_agents_play_unasked(course, no_sandbox, capsys):
    usual, installed = SandboxSpec(required=False), [AgentSpec.parse("random")]
    assert choose_sandbox(usual, installed) is None
    for other in ("bot", f"exec:'{sys.executable}'"):
        with pytest.raises(CavernaError, match=r"(?s)none here.*add --no-sandbox"):
            choose_sandbox(usual, [*installed, AgentSpec.parse(other)])
    with pytest.raises(CavernaError, match="none here"):
        choose_sandbox(SandboxSpec(), installed)


def test_stored_results_keep_their_choice(course, no_sandbox, capsys):
    usual, agents = SandboxSpec(required=False), [AgentSpec.parse("bot")]
    assert choose_sandbox(usual, agents, before=False) is None
    assert "began with no sandbox" in capsys.readouterr().err
    with pytest.raises(CavernaError, match="add --no-sandbox"):
        choose_sandbox(usual, [AgentSpec.parse("random")], before=True)


@pytest.mark.system
@pytest.mark.linux
@pytest.mark.parametrize(("answer", "status"), [("y", 0), ("", 2)])
def test_at_a_terminal_it_asks(answer, status, course):
    import pexpect

    variables = {"PYTHONPATH": other_kernel(course, "no-landlock"), "PATH": "/nowhere"}
    words = ["tournament", "--agent", "bot", "--maps", "a.cave", "--out", "out", "--jobs", "1"]
    with pexpect.spawn(str(CAVERNA), words, env=os.environ | variables, timeout=120) as terminal:
        terminal.expect("install the package bubblewrap.*Run them anyway")
        assert not (course / "out/results.sqlite").exists()
        terminal.sendline(answer)
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == status
    assert (course / "out/results.sqlite").exists() == (status == 0)


@pytest.mark.linux
def test_a_flag_lets_a_folder_in(course):
    available("landlock")
    done = caverna(*RUN, "--sandbox")
    assert "PermissionError" in done.stderr and "models/move" in done.stderr
    assert caverna_json(*RUN, "--allow-read", "models")["outcome"] == "won"


@pytest.mark.system
def test_bad_options_are_refused(course):
    assert "Did you mean 'landlock'" in refusal(*RUN, "--sandbox-with", "landlok")
    assert "would let agents read" in refusal(*RUN, "--allow-read", ".")


@pytest.mark.system
@pytest.mark.linux
def test_without_landlock_it_is_bubblewrap(course, monkeypatch):
    available("bubblewrap")
    monkeypatch.setenv("PYTHONPATH", site := other_kernel(course, "no-landlock"))
    monkeypatch.setattr("landlockpy.abi_version", lambda: 0)
    assert check_sandbox(SandboxSpec(readable=(site,))).name == "bubblewrap"


@pytest.mark.system
@pytest.mark.linux
def test_a_mechanism_that_misses_a_guard_is_not_used(course, monkeypatch):
    available("landlock-no-namespaces")
    broken = "import landlockpy\nlandlockpy.Ruleset.restrict = lambda self: None"
    monkeypatch.setenv("PYTHONPATH", str(write(course / "site", {"sitecustomize.py": broken})))
    said = refusal(*RUN, "--sandbox-with", "landlock-no-namespaces")
    assert "its trial agent could read a file, list a folder, write to a file" in said


@pytest.mark.linux
@pytest.mark.parametrize("cause", quick_then_system(*FAILURES))
def test_a_sandbox_that_fails_stops_the_run_and_leaves_nothing(cause, course, install, monkeypatch):
    install("failing", FAILING.format(FAILURES[cause]))
    monkeypatch.setenv("TMPDIR", temp := tempfile.mkdtemp(dir=course))
    message = refusal(*RUN, "--sandbox-with", "failing")
    assert "the sandbox 'failing' cannot be had" in message and cause in message
    assert not list(Path(temp).iterdir())


needs_bubblewrap = pytest.mark.skipif(not shutil.which("bwrap"), reason="it needs bubblewrap")


@pytest.mark.system
@pytest.mark.linux
@needs_bubblewrap
def test_the_manuals_container_plays_and_confines(course, install):
    install("box", MANUAL.read_text().split("```python\n")[-1].partition("```")[0])
    # Here Caverna may be an editable install, outside the virtual environment.
    boxed = (*RUN, "--sandbox-with", "box", "--allow-read", MANUAL.parents[1])
    assert "FileNotFoundError" in caverna(*boxed).stderr
    assert caverna_json(*boxed, "--allow-read", "models")["outcome"] == "won"
    write(course, {"bot/agent.py": "def act(observation):\n    while True: pass"})
    late = caverna_json(*boxed, "--allow-read", "models", "--bank-seconds", 0)
    assert "still computing" in late["reason"]


def as_ordinary_user(*arguments, namespaces):
    box = ["bwrap", "--dev-bind", "/", "/", "--unshare-user", "--uid", "1000", "--gid", "1000"]
    command = [*box, *["--disable-userns"] * (not namespaces), CAVERNA, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.system
@pytest.mark.linux
@needs_bubblewrap
@pytest.mark.parametrize("name", ["landlock", "landlock-no-namespaces"])
def test_an_ordinary_user_gets_the_best_that_there_is(name, course):
    available("landlock")
    words = ("tournament", "--agent", "bot", "--maps", "a.cave", "--out", "out", "--jobs", "1")
    done = as_ordinary_user(*words, "--json", namespaces=name == "landlock")
    assert done.returncode == 0, done.stderr
    assert f'"{name}"' in done.stdout and "PermissionError" in done.stdout
