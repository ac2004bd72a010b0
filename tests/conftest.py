import os
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

from caverna import Registry

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Under `&` or `nohup` every command would inherit these as ignored, and tests send them.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)
if os.name == "posix" and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


def pytest_runtest_setup(item):
    if item.get_closest_marker("unix") and os.name != "posix":
        pytest.skip("needs Unix")
    if item.get_closest_marker("linux") and sys.platform != "linux":
        pytest.skip("needs Linux")


@pytest.fixture(scope="session")
def registry():
    return Registry()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep the user's own settings and scores out of every test."""
    folder = tmp_path / "caverna-home"
    monkeypatch.setenv("CAVERNA_HOME", str(folder))
    return folder


@pytest.fixture
def save(tmp_path):
    """Write a file for the test, and give its path."""

    def save(text, name="a.cave"):
        path = tmp_path / name
        path.write_text(text, encoding="utf-8")
        return path

    return save


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Install a plugin, by a real entry point, for the commands that the test runs."""
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)

    def install(name, source, package=None):
        module = f"plugin_{package or name}".replace("-", "_")
        (tmp_path / f"{module}.py").write_text(source)
        info = tmp_path / f"{module}-1.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {module}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[caverna]\n{name} = {module}\n")

    return install
