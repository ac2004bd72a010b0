"""Tools for testing plugins. Under pytest, ask for the `arena` fixture."""

from caverna.testing.arena import Arena

__all__ = ["Arena"]
