"""The hook that Pac-Man adds for other plugins."""

from collections.abc import Iterable

from caverna import hookspec
from caverna_pacman.behaviours import Behaviour

# mypy: disable-error-code="empty-body"


@hookspec
def caverna_ghost_behaviours() -> Iterable[type[Behaviour]]:
    """Return `Behaviour` subclasses, which the `ghosts` setting then takes by name."""
