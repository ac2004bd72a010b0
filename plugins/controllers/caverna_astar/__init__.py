"""The `astar` agent and the `solve` command, for any game that offers a search problem."""

import click

from caverna import Controller, hookimpl


@hookimpl
def caverna_controllers() -> list[type[Controller]]:
    from caverna_astar.controller import AStar

    return [AStar]


@hookimpl
def caverna_commands() -> list[click.Command]:
    from caverna_astar.command import command

    return [command]
