"""The contract of a map generator."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar


@dataclass(frozen=True, kw_only=True)
class MapRequest:
    """One map to draw. It has been checked against what the generator declares."""

    style: str
    width: int
    height: int
    solvable: bool
    difficulty: str | None = None
    """One of the generator's `difficulties`, or None for its usual maps."""
    rng: Random
    """Draw only through `rng.random()`, the one method that Python keeps stable."""


class MapGenerator(ABC):
    """Made with no arguments. The same request must give the same map."""

    name: ClassVar[str]
    """The name of the game."""
    styles: ClassVar[tuple[str, ...]] = ("map",)
    """What `--style` takes. Each also starts the names of its files."""
    difficulties: ClassVar[tuple[str, ...]] = ()
    """What `--difficulty` takes, easiest first."""
    smallest: ClassVar[tuple[int, int]] = (5, 5)
    """Width and height. The largest is the limit of the game's first map format."""
    default_size: ClassVar[tuple[int, int]] = (21, 11)
    draws_unsolvable: ClassVar[bool] = False
    """Whether it honours `--unsolvable`."""

    @abstractmethod
    def draw(self, request: MapRequest) -> Sequence[str]:
        """The map's rows, in the marks of the game's first map format."""
