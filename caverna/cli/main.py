"""The `caverna` command: finds the subcommands and turns errors into exit statuses."""

import errno
import gc
import importlib
import io
import os
import sys

import click

from caverna.plugin.hookspecs import BUILT_IN_COMMANDS
from caverna.plugin.registry import Registry
from caverna.support.errors import CavernaError, did_you_mean, printable

_BAD_INPUT = 2
_FAULT = 70  # Python's own 1 would read as "there is no solution"
_INTERRUPTED, _BROKEN_PIPE = 130, 141
_BAD_PATH = (errno.EACCES, errno.ENAMETOOLONG, errno.ELOOP, errno.EROFS, errno.EINVAL)
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*BUILT_IN_COMMANDS, *ctx.obj.commands.names})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command: click.Command | None = None
        if cmd_name in BUILT_IN_COMMANDS:
            # Imported on use, so that one command does not pay for the others.
            command = importlib.import_module(f"caverna.cli.{cmd_name}").command
        elif cmd_name in ctx.obj.commands:
            command = ctx.obj.commands[cmd_name]
        elif not ctx.resilient_parsing:
            advice = did_you_mean(cmd_name, self.list_commands(ctx))
            ctx.fail(f"No such command '{printable(cmd_name)}'.{advice}")
        return command

    def invoke(self, ctx: click.Context) -> None:
        """Drops what the command returns, which `main` would take for an exit status."""
        try:
            super().invoke(ctx)
        except OSError as error:  # click would exit with 1
            if not _reader_has_left(error):
                raise
            _discard_output()
            ctx.exit(_BROKEN_PIPE)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="caverna")
@click.pass_context
def caverna(context: click.Context) -> None:
    """Terminal grid games, and the agents that play them. With no command, opens the menu."""
    if context.invoked_subcommand is None:
        from caverna.cli.menu import command

        # Parsing no arguments converts the defaults, which `context.invoke` would leave raw.
        with command.make_context("menu", [], parent=context) as menu:
            command.invoke(menu)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write to a file or a pipe in a code page that lacks most letters.
            is_chosen = stream.isatty() or os.getenv("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")
    if "_CAVERNA_COMPLETE" in os.environ:
        importlib.import_module("caverna.cli.completion")  # it corrects click's completion
    try:
        registry = Registry()
        gc.freeze()  # what is imported lives to the end, so the collector need not scan it
        gc.enable()
        status = caverna.main(prog_name="caverna", obj=registry, standalone_mode=False)
    except CavernaError as error:
        status = _refuse(str(error))
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except click.Abort:
        status = _INTERRUPTED
    except Exception as error:
        status = _explain(error)
    sys.exit(status)


def _explain(error: Exception) -> int:
    """A path or a disk that the system refuses is the user's to fix. Anything else is a fault."""
    match error:
        case OSError(filename=str(path)) if error.errno in _BAD_PATH + _NO_ROOM:
            return _refuse(f"{path}: {error.strerror}.")
        case OSError() if error.errno in _NO_ROOM:
            _discard_output()
            return _refuse(f"the output cannot be written: {error.strerror}.")
    sys.excepthook(type(error), error, error.__traceback__)
    return _FAULT


def _refuse(message: str) -> int:
    click.echo(f"error: {printable(message, keep=chr(10))}", err=True)
    return _BAD_INPUT


def _reader_has_left(error: OSError) -> bool:
    """As under `| head`. Windows reports that as an invalid argument."""
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or on_windows


def _discard_output() -> None:
    """Python would try to write the rest again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
