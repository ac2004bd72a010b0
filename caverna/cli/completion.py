"""`caverna completion`: the script that teaches a shell our commands, agents and maps."""

import click
from click.shell_completion import (
    BashComplete,
    CompletionItem,
    add_completion_class,
    get_completion_class,
)


@add_completion_class
class _BashComplete(BashComplete):
    """Bash splits `KEY=VALUE` into three words, and completes only the last of them."""

    def get_completions(self, args: list[str], incomplete: str) -> list[CompletionItem]:
        if incomplete == "=":
            args, incomplete = [*args, "="], ""
        if args[-3::2] != ["--set", "="]:
            return super().get_completions(args, incomplete)
        whole = super().get_completions(args[:-2], f"{args[-2]}={incomplete}")
        return [CompletionItem(item.value.partition("=")[2]) for item in whole]


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(context: click.Context, shell: str) -> None:
    """Print a shell's completion script. In ~/.bashrc: eval "$(caverna completion bash)"."""
    completion = get_completion_class(shell)
    assert completion is not None
    click.echo(completion(context.find_root().command, {}, "caverna", "_CAVERNA_COMPLETE").source())
