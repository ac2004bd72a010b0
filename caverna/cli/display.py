"""What every command with screens shares: choosing a renderer and an input, and running them."""

import functools
import os
import sys
from typing import TYPE_CHECKING, Any, NoReturn

import click

from caverna.cli.params import Command, completer, stacked
from caverna.engine.scene import Theme
from caverna.frontend.clock import Clock
from caverna.frontend.input_source import LastingInput
from caverna.frontend.loop import PlayLoop
from caverna.frontend.preferences import THEMES, load_preferences
from caverna.frontend.screen import ScreenStack
from caverna.game_loading import default_map
from caverna.plugin.registry import Registry
from caverna.support.errors import CavernaError
from caverna.support.signals import exit_on_signals

if TYPE_CHECKING:
    from caverna.play.selection import Selection
    from caverna.play.session import Session

_SECONDS_A_THREAD = 0.001  # so that a key does not wait long while the solver or an agent runs

display_options = stacked(
    click.option(
        "--renderer",
        metavar="NAME",
        shell_complete=completer(lambda registry: registry.renderers.names),
        help="tui, text, cast[:FILE], or a plugin's.  [default: tui]",
    ),
    click.option(
        "--input",
        "source",
        metavar="NAME",
        shell_complete=completer(lambda registry: registry.input_sources.names),
        help="terminal, script[:FILE], or a plugin's.  [default: terminal; in a pipe, script]",
    ),
    click.option("--theme", type=click.Choice(THEMES), help="[default: auto]"),
)
"""Passed as `renderer`, `source` and `theme`."""


class Display:
    def __init__(
        self,
        registry: Registry,
        renderer: str | None,
        source: str | None,
        theme: str | None,
        *,
        watching: bool,
    ) -> None:
        preferences = load_preferences()
        self._registry, self.clock = registry, Clock()
        self._aliases = preferences["Keys"]
        name, _, argument = (renderer or preferences["Renderer"]).partition(":")
        self._renderer = registry.renderers[name](
            clock=self.clock, argument=argument, theme=_theme(theme or preferences["Theme"])
        )
        own = None if source else self._renderer.input_source()
        name, _, argument = (source or self._usual_source(watching)).partition(":")
        self._source = own or registry.input_sources[name](clock=self.clock, argument=argument)
        self.clock.live = self._renderer.live or self._source.live

    def session(self, selection: "Selection", **options: Any) -> "Session":
        # Not at the top, because `import caverna` reads this file and seldom needs the screens.
        from caverna.play.match_screen import MatchScreen
        from caverna.play.menus.main_menu import main_menu
        from caverna.play.session import Session

        return Session(
            self._registry,
            self.clock,
            selection,
            match_screen=MatchScreen,
            main_menu=main_menu,
            attended=self._source.live,
            **options,
        )

    def run(self, stack: ScreenStack) -> None:
        sys.breakpointhook = _no_debugger
        sys.setswitchinterval(_SECONDS_A_THREAD)
        loop = PlayLoop(stack, self.clock, self._aliases)
        with exit_on_signals():
            try:
                self._renderer.run(loop, LastingInput(self._source, loop))
            finally:
                stack.clear()

    def _usual_source(self, watching: bool) -> str:
        at_terminal = sys.stdin is not None and sys.stdin.isatty()
        if watching and not (at_terminal and self._renderer.live):
            return f"script:{os.devnull}"  # it plays by itself, so do not wait on a silent pipe
        return "terminal" if at_terminal else "script"


def takes_stage(command: Command) -> Command:
    """Give a click command `--renderer`, `--input` and `--theme`, and pass it a `stage`.

    The command pushes a screen and returns. That screen then runs until it is popped.
    """

    @functools.wraps(command)
    def with_stage(
        *arguments: Any, renderer: str | None, source: str | None, theme: str | None, **others: Any
    ) -> None:
        from caverna.play.selection import Selection

        registry = click.get_current_context().obj
        game = registry.games[usual_game(registry, [], for_several=False)]
        display = Display(registry, renderer, source, theme, watching=False)
        session = display.session(Selection(game=game, map=default_map(game, registry)))
        command(*arguments, stage=session, **others)
        display.run(session.stack)

    return display_options(with_stage)


def usual_game(registry: Registry, agents: list[str | None], *, for_several: bool) -> str:
    """The game to play when the command line names neither a game nor a map."""
    for name in agents:
        if name in registry.controllers and (its_games := registry.controllers[str(name)].games):
            return its_games[0]
    # The first that names a map to start on, so that a new plugin does not push in front.
    games = sorted(
        registry.games,
        key=lambda game: ((game.players > 1) != for_several, not game.default_map),
    )
    if not games:
        raise CavernaError("no game is installed. `caverna list` shows plugins that failed.")
    return games[0].name


def _theme(wanted: str) -> Theme:
    unicode_works = (sys.stdout.encoding or "").lower().startswith("utf")
    return "ascii" if wanted == "ascii" or (wanted == "auto" and not unicode_works) else "unicode"


def _no_debugger(*_: object, **__: object) -> NoReturn:
    raise RuntimeError("breakpoint() needs the terminal to itself: use `caverna run`")
