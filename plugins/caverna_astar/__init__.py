"""The `astar` agent and the `solve` command, for any game that offers a search problem."""

import click

from caverna import Controller, hookimpl
from caverna_astar.controller import AStar

__all__: list[str] = []


@hookimpl
def caverna_controllers() -> list[type[Controller]]:
    return [AStar]


@hookimpl
def caverna_commands() -> list[click.Command]:
    from caverna_astar.command import command

    return [command]
