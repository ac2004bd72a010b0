"""The cave: find the exit, shoot the monsters in the way, see only what is near."""

from caverna import hookimpl
from caverna_cave.game import Cave
from caverna_cave.state import CaveState

__all__ = ["Cave", "CaveState"]


@hookimpl
def caverna_games() -> list[type[Cave]]:
    return [Cave]
