"""Runs a module's tests once with each kind of launcher that this system has."""

import sys

import pytest

ON_LINUX = sys.platform == "linux"
KINDS = ["fork", "portable"] if ON_LINUX else ["portable"]


def chosen(kind):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CAVERNA_ISOLATION", kind)
        yield kind


@pytest.fixture(scope="module", params=KINDS)
def launcher_kind(request):
    yield from chosen(request.param)


@pytest.fixture(
    scope="module",
    params=["fork", pytest.param("portable", marks=pytest.mark.system)] if ON_LINUX else KINDS,
)
def slow_launcher_kind(request):
    """For a module that starts so many Pythons that Linux leaves them to `make test-system`."""
    yield from chosen(request.param)
