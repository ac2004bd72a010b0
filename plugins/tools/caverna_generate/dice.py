"""Random choices made from `random()` alone, since other methods may change with Python."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    def __init__(self, rng: Random) -> None:
        self._random = rng.random

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def between(self, least: int, most: int) -> int:
        """Both ends are included."""
        return least + int(self._random() * (most - least + 1))

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self._random() * len(items))]

    def take(self, items: list[Item]) -> Item:
        """Remove one item at random. The rest may change order."""
        index = self.between(0, len(items) - 1)
        items[index], items[-1] = items[-1], items[index]
        return items.pop()

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        left = list(items)
        return [self.take(left) for _ in items]
