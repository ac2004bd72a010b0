"""`caverna new`: a small, working plugin package or assignment to start from."""

import sys
from pathlib import Path

import click

from caverna import Registry, hookimpl, shell_command
from caverna_new.package import KINDS, check_name, write_folder


@click.command("new")
@click.argument("kind", type=click.Choice(list(KINDS)))
@click.argument("name")
@click.option("--players", type=click.IntRange(1, 2), default=1, help="For a game.  [default: 1]")
@click.pass_obj
def command(registry: Registry, kind: str, name: str, players: int) -> None:
    """Write a working plugin package or assignment, in a folder called NAME."""
    if players > 1 and kind != "game":
        raise click.UsageError("--players is for a game.")
    check_name(kind, name, registry)
    for path in write_folder(kind, name, Path(name), players=players):
        click.echo(path)
    if kind == "assignment":
        click.echo(f"\nMark its sample hand-ins:\n  {KINDS[kind].format(name=name)}")
        return
    # Caverna may be in an environment of its own, as under pipx, and the plugin must join it.
    install = shell_command([sys.executable, "-m", "pip", "install", "-e", f"./{name}[test]"])
    test = shell_command([sys.executable, "-m", "pytest", name])
    try_it = KINDS[kind].format(name=name)
    click.echo(f"\nInstall it, test it, and try it:\n  {install}\n  {test}\n  {try_it}")


@hookimpl
def caverna_commands() -> list[click.Command]:
    return [command]
