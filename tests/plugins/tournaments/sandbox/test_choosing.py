"""The options, a sandbox that cannot be had, and a sandbox from another plugin."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.command import CAVERNA, caverna, caverna_json, refusal
from tests.plugins.tournaments.sandbox.confined import (
    needs_landlock,
    on_older_kernel,
    quick_then_system,
)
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
    source = f"def act(observation):\n    return open('{folder}/models/move').read()\n"
    monkeypatch.chdir(write(folder, {"a.cave": CORRIDOR, "bot/agent.py": source}))
    return write(folder, {"models/move": "right"})


@needs_landlock
def test_a_flag_lets_a_folder_in(course):
    done = caverna(*RUN, "--sandbox")
    assert "PermissionError" in done.stderr and "models/move" in done.stderr
    assert caverna_json(*RUN, "--allow-read", "models")["outcome"] == "won"


@pytest.mark.system
def test_bad_options_are_refused(course):
    assert "Did you mean 'landlock'" in refusal(*RUN, "--sandbox-with", "landlok")
    assert "would let agents read" in refusal(*RUN, "--allow-read", ".")


@pytest.mark.system
@needs_landlock
def test_an_old_kernel_is_named(course, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", on_older_kernel(course, 4))
    assert "needs Landlock version 6, from Linux 6.12 on" in refusal(*RUN, "--sandbox")


@pytest.mark.parametrize("cause", quick_then_system(*FAILURES))
def test_a_sandbox_that_fails_stops_the_run_and_leaves_nothing(cause, course, install, monkeypatch):
    install("failing", FAILING.format(FAILURES[cause]))
    monkeypatch.setenv("TMPDIR", temp := tempfile.mkdtemp(dir=course))
    message = refusal(*RUN, "--sandbox-with", "failing")
    assert "the sandbox 'failing' cannot be had" in message and cause in message
    assert not list(Path(temp).iterdir())


needs_bubblewrap = pytest.mark.skipif(not shutil.which("bwrap"), reason="it needs bubblewrap")


@pytest.mark.system
@needs_bubblewrap
def test_the_manuals_container_plays_and_confines(course, install):
    install("bubblewrap", MANUAL.read_text().split("```python\n")[-1].partition("```")[0])
    # Here Caverna may be an editable install, outside the virtual environment.
    boxed = (*RUN, "--sandbox-with", "bubblewrap", "--allow-read", MANUAL.parents[1])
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
@needs_landlock
@needs_bubblewrap
def test_an_ordinary_user_has_it_or_is_told_what_is_missing(course):
    run = (*RUN, "--allow-read", "models")
    assert as_ordinary_user(*run, namespaces=True).returncode == 0
    refused = as_ordinary_user(*run, namespaces=False)
    assert refused.returncode == 2 and "it needs user namespaces" in refused.stderr
    advised = ("--sandbox-with", "landlock-no-namespaces")
    assert " ".join(advised) in refused.stderr
    assert as_ordinary_user(*run, *advised, namespaces=False).returncode == 0
