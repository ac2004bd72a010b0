"""Every hook that a plugin can implement. A hook's docstring is its contract."""

from collections.abc import Iterable
from types import ModuleType
from typing import TYPE_CHECKING, Any

import pluggy

if TYPE_CHECKING:
    import click

    from caverna.engine.controller import Controller
    from caverna.engine.game import Game, Step
    from caverna.engine.match import Match, Result
    from caverna.engine.navigator import Navigator
    from caverna.frontend.input_source import InputSource
    from caverna.frontend.random_maps import RandomMaps
    from caverna.frontend.renderer import Renderer
    from caverna.frontend.tool import Tool
    from caverna.maps.sets import MapSet
    from caverna.plugin.executor import Executor
    from caverna.plugin.sandbox import Sandbox

hookspec = pluggy.HookspecMarker("caverna")
"""Marks the declaration of a hook, in a module that `caverna_hookspecs` returns."""
hookimpl = pluggy.HookimplMarker("caverna")
"""Marks a plugin's implementation of a hook. It takes pluggy's options."""

BUILT_IN_COMMANDS = (
    "check", "completion", "list", "menu", "play", "replay", "report", "run", "tournament",
)  # fmt: skip

# mypy: disable-error-code="empty-body"


@hookspec
def caverna_hookspecs() -> Iterable[ModuleType]:
    """Return modules that declare hooks of your own, for other plugins to implement."""


@hookspec
def caverna_games(registry: Any) -> Iterable[type["Game[Any]"]]:
    """Return `Game` subclasses. `Registry.collect` gathers the parts that your own hooks add."""


@hookspec
def caverna_controllers() -> Iterable[type["Controller"]]:
    """Return `Controller` subclasses, which `--agent` then takes by name."""


@hookspec
def caverna_renderers() -> Iterable[type["Renderer"]]:
    """Return `Renderer` subclasses, which `--renderer` then takes by name."""


@hookspec
def caverna_input_sources() -> Iterable[type["InputSource"]]:
    """Return `InputSource` subclasses, which `--input` then takes by name."""


@hookspec
def caverna_navigators() -> Iterable[type["Navigator"]]:
    """Return `Navigator` subclasses, which `--navigator` then takes by name."""


@hookspec
def caverna_map_sets() -> Iterable["MapSet"]:
    """Return `MapSet` objects. Their maps appear in the menu and are found by name."""


@hookspec
def caverna_random_maps() -> Iterable[type["RandomMaps"]]:
    """Return `RandomMaps` subclasses, each named after a game. The menu offers their maps."""


@hookspec
def caverna_tools() -> Iterable[type["Tool"]]:
    """Return `Tool` subclasses. Each is a row of the main menu that opens screens of its own."""


@hookspec
def caverna_executors() -> Iterable[type["Executor"]]:
    """Return `Executor` subclasses, which `tournament --executor` then takes by name."""


@hookspec
def caverna_sandboxes() -> Iterable[type["Sandbox"]]:
    """Return `Sandbox` subclasses, which `--sandbox-with` then takes by name."""


@hookspec
def caverna_commands() -> Iterable["click.Command"]:
    """Return click commands to add to `caverna`. `click.pass_obj` hands them the registry.

    What a command returns is ignored: `context.exit(n)` sets the exit status. One with the name
    of a built-in command is reported, and not used.
    """


@hookspec
def caverna_match_started(match: "Match[Any]") -> None:
    """A match is about to play its first turn. Read it, but do not play it."""


@hookspec
def caverna_turn_played(match: "Match[Any]", action: str, step: "Step[Any]") -> None:
    """A turn was played, and `match.state` is its result. Not called for look-ahead."""


@hookspec
def caverna_match_finished(match: "Match[Any]", result: "Result") -> None:
    """The match has an outcome. Not called for one that a person leaves unfinished."""
