"""`caverna completion`: the script that teaches a shell our commands, agents and maps."""

import click
from click.shell_completion import get_completion_class


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(context: click.Context, shell: str) -> None:
    """Print a shell's completion script. In ~/.bashrc: eval "$(caverna completion bash)"."""
    completion = get_completion_class(shell)
    assert completion is not None
    click.echo(completion(context.find_root().command, {}, "caverna", "_CAVERNA_COMPLETE").source())
