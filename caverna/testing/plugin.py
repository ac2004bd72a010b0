"""The pytest plugin, which pytest finds by its entry point."""

import pytest

from caverna.testing.arena import Arena


@pytest.fixture(scope="session")
def arena() -> Arena:
    """Matches from drawn maps, and conformance checks for Caverna plugins."""
    return Arena()
