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


@pytest.fixture(scope="session")
def registry():
    return Registry()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep the user's own settings and scores out of every test."""
    folder = tmp_path / "caverna-home"
    monkeypatch.setenv("CAVERNA_HOME", str(folder))
    return folder
