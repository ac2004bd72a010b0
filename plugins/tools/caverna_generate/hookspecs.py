"""The hook that this plugin adds."""

from collections.abc import Iterable

from caverna import hookspec
from caverna_generate.generator import MapGenerator

# mypy: disable-error-code="empty-body"


@hookspec
def caverna_map_generators() -> Iterable[type[MapGenerator]]:
    """Return `MapGenerator` subclasses, each named after the game for which it draws maps."""
