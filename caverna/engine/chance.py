"""The game's random stream: saving its place, and a stand-in for where there must be none."""

from array import array
from random import Random

from caverna.support.errors import CavernaError


class NoChance(Random):
    """Raises a `CavernaError` with `message` as soon as a number is drawn."""

    # `Random.__init__` is skipped, because seeding costs more than a whole turn.
    def __init__(self, message: str) -> None:
        self._message = message

    def random(self) -> float:
        raise CavernaError(self._message)

    def getrandbits(self, bits: int, /) -> int:
        raise CavernaError(self._message)


def save_stream(rng: Random) -> "array[int]":
    """An array and not a tuple, which takes 24 KB: undo keeps one of these for every turn."""
    return array("I", rng.getstate()[1])


def restore_stream(rng: Random, saved: "array[int]") -> None:
    rng.setstate((Random.VERSION, tuple(saved), None))
