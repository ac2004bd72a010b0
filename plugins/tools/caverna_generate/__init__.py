"""`caverna generate`, the hook for a game's map generator, and those for caves and Pac-Man."""

from types import ModuleType

import click

from caverna import RandomMaps, hookimpl
from caverna_generate import hookspecs
from caverna_generate.generator import MapGenerator, MapRequest
from caverna_generate.maker import MapMaker

__all__ = ["MapGenerator", "MapMaker", "MapRequest"]


@hookimpl
def caverna_hookspecs() -> list[ModuleType]:
    return [hookspecs]


@hookimpl
def caverna_commands() -> list[click.Command]:
    from caverna_generate.command import command

    return [command]


@hookimpl
def caverna_map_generators() -> list[type[MapGenerator]]:
    from caverna_generate.cave.generator import CaveGenerator
    from caverna_generate.pacman import PacManGenerator

    return [CaveGenerator, PacManGenerator]


@hookimpl
def caverna_random_maps() -> list[type[RandomMaps]]:
    from caverna_generate.random_maps import RandomCaves, RandomLabyrinths

    return [RandomCaves, RandomLabyrinths]
