"""The arguments that commands share."""

import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click.shell_completion import CompletionItem

from caverna.engine.game import Game
from caverna.engine.options import Choice
from caverna.game_loading import load_game
from caverna.maps.sets import bundled_maps
from caverna.plugin.registry import Registry
from caverna.support.errors import printable, warn

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]
Completer = Callable[[click.Context, click.Parameter, str], list[CompletionItem]]


def stacked(*decorators: Decorator) -> Decorator:
    """Several decorators as one, as if they were written above a command in this order."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def completer(names: Callable[[Registry], list[str]], *, files: bool = False) -> Completer:
    def complete(context: click.Context, _: click.Parameter, typed: str) -> list[CompletionItem]:
        found = [CompletionItem(name) for name in names(context.obj) if name.startswith(typed)]
        # A shell completes either our words or file names, never both, so we list the files too.
        return found + (_paths(typed) if files else [])

    return complete


def _paths(typed: str) -> list[CompletionItem]:
    import glob

    paths = sorted(glob.glob(glob.escape(typed) + "*"))  # noqa: PTH207
    return [CompletionItem(path + "/" * os.path.isdir(path)) for path in paths]


def _map_names(registry: Registry) -> list[str]:
    maps = bundled_maps(registry.map_sets)
    return [file.name for file in maps] + [file.path.stem for file in maps]


complete_maps = completer(_map_names, files=True)
complete_agents = completer(lambda r: r.controllers.names, files=True)


def _complete_settings(
    context: click.Context, _: click.Parameter, typed: str
) -> list[CompletionItem]:
    """The settings of the game that `--game` names, or of every game, with their usual values."""
    named = context.params.get("game")
    words: dict[str, str] = {}
    for game in context.obj.games:
        for option in game.options if named in (None, game.name) else ():
            usual = [option.show(option.default)]
            values = option.choices if isinstance(option, Choice) else usual
            words |= {f"{option.name}={value}": option.summary for value in values}
    fitting = [word for word in words if word.lower().startswith(typed.lower())]
    return [CompletionItem(word, help=words[word]) for word in fitting]


def _assignments(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    for text in given:
        if "=" not in text:
            raise click.BadParameter(f"'{printable(text)}' is not KEY=VALUE.")
    return dict(text.split("=", 1) for text in given)


game_option = click.option(
    "--game",
    metavar="NAME",
    shell_complete=completer(lambda registry: registry.games.names),
    help="The game, if the map does not tell.",
)
config_option = click.option(
    "--config", type=click.Path(path_type=Path), metavar="FILE", help="A file of game settings."
)
set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    callback=_assignments,
    shell_complete=_complete_settings,
    metavar="KEY=VALUE",
    help="One game setting; wins over --config. Repeatable.",
)
seed_option = click.option("--seed", type=int, help="Fixes all chance.  [default: a fresh one]")
fog_option = click.option("--fog", is_flag=True, help="Give agents only what a player sees.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
record_option = click.option(
    "--record",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write a replay.",
)
max_turns_option = click.option(
    "--max-turns", type=click.IntRange(min=1), help="Call a match off.  [default: by map size]"
)


game_options = stacked(game_option, config_option, set_option)
"""The command receives these as `game`, `config` and `settings`."""


def takes_game(command: Command) -> Command:
    """Give a click command MAP, `--game`, `--config` and `--set`, and pass it the loaded `game`."""

    @functools.wraps(command)
    def with_game(
        *arguments: Any,
        map: str,
        game: str | None,
        config: Path | None,
        settings: dict[str, str],
        **others: Any,
    ) -> Any:
        registry = click.get_current_context().obj
        loaded = load_game(map, game=game, settings=settings, config=config, registry=registry)
        warn_about_map(loaded)
        return command(*arguments, game=loaded, **others)

    return click.argument("map", shell_complete=complete_maps)(game_options(with_game))


def warn_about_map(game: Game[Any]) -> None:
    for warning in game.layout.warnings:
        warn(warning)
