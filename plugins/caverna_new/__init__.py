"""`caverna new`: a small, working plugin package to start from."""

import shlex
import sys
from pathlib import Path

import click

from caverna import Registry, hookimpl
from caverna_new.package import KINDS, check_name, write_package


@click.command("new")
@click.argument("kind", type=click.Choice(list(KINDS)))
@click.argument("name")
@click.pass_obj
def command(registry: Registry, kind: str, name: str) -> None:
    """Write a working plugin package, in a folder called NAME."""
    check_name(kind, name, registry)
    for path in write_package(kind, name, Path(name)):
        click.echo(path)
    # Caverna may be in an environment of its own, as under pipx, and the plugin must join it.
    python = shlex.quote(sys.executable)
    click.echo(
        "\nInstall it, test it, and try it:\n"
        f"  {python} -m pip install -e './{name}[test]'\n"
        f"  {python} -m pytest {name}\n"
        f"  {KINDS[kind].format(name=name)}"
    )


@hookimpl
def caverna_commands() -> list[click.Command]:
    return [command]
