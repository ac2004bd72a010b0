"""The menu's random maps, by size and difficulty."""

from dataclasses import replace
from random import Random

from caverna import RandomMaps
from caverna_generate.cave.generator import CaveGenerator
from caverna_generate.dice import Dice
from caverna_generate.generator import MapRequest
from caverna_generate.pacman import PacManGenerator

_CAVE_SIZES = {"small": (21, 11), "medium": (31, 15), "large": (51, 25)}
_LABYRINTH_SIZES = {"small": (19, 13), "medium": (27, 19), "large": (37, 25)}


class RandomCaves(RandomMaps):
    name = CaveGenerator.name

    def draw(self, size: str, difficulty: str, seed: int) -> list[str]:
        generator = CaveGenerator()
        request = _request(generator.styles, _CAVE_SIZES[size], seed)
        return generator.draw(replace(request, difficulty=difficulty))


class RandomLabyrinths(RandomMaps):
    name = PacManGenerator.name
    difficulties = ("medium",)  # the ghosts' speed is a setting, and no part of the map

    def draw(self, size: str, difficulty: str, seed: int) -> list[str]:
        generator = PacManGenerator()
        return generator.draw(_request(generator.styles, _LABYRINTH_SIZES[size], seed))


def _request(styles: tuple[str, ...], size: tuple[int, int], seed: int) -> MapRequest:
    rng = Random(seed)
    style, (width, height) = Dice(rng).pick(styles), size
    return MapRequest(style=style, width=width, height=height, solvable=True, rng=rng)
