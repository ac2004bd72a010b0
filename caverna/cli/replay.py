"""`caverna replay`: watch a recorded match, or check it against the rules."""

import json
import os
from pathlib import Path

import click

from caverna.cli import params
from caverna.cli.display import Display, display_options
from caverna.engine.match import in_words
from caverna.frontend.screen import ScreenStack
from caverna.play.replay_screen import ReplayScreen
from caverna.play.selection import KEYBOARD
from caverna.plugin.registry import Registry
from caverna.replays.replay import Replay
from caverna.support.errors import CavernaError, InputError, printable

_DIFFERENT = 1


@click.command("replay")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--match", metavar="ID", help="Which match, when FILE is a tournament's folder.")
@click.option("--verify", is_flag=True, help="Play it again unseen, and compare the endings.")
@click.option(
    "--max-turns",
    type=click.IntRange(min=1),
    metavar="N",
    help="Open a replay of up to N turns, if it is longer than the usual limit.",
)
@params.json_option
@display_options
@click.pass_obj
def command(
    registry: Registry,
    file: Path,
    match: str | None,
    verify: bool,
    max_turns: int | None,
    as_json: bool,
    renderer: str | None,
    source: str | None,
    theme: str | None,
) -> None:
    """Watch a replay, with pause, step, back and speed."""
    if as_json and not verify:
        raise click.UsageError("--json goes with --verify.")
    replay = _read(file, match, max_turns)
    try:
        game = replay.game(registry)
    except CavernaError as error:
        raise InputError(f"this replay cannot be played: {error}", str(file)) from None
    if verify:
        _report(replay, replay.simulate(game), as_json)
        return
    display, stack = Display(registry, renderer, source, theme, watching=True), ScreenStack()
    stack.push(ReplayScreen(stack, display.clock, replay, game))
    display.run(stack)


def _read(file: Path, match: str | None, max_turns: int | None) -> Replay:
    if match is not None:
        from caverna.tournament.store.results import stored_replay

        return stored_replay(file, match)
    if os.path.isdir(file):
        raise InputError("this is a folder. For a tournament's match, add --match ID.", str(file))
    return Replay.read(file, max_turns=max_turns)


def _report(replay: Replay, simulated: Replay, as_json: bool) -> None:
    from caverna.replays.replay_format import end_as_json

    differences, end = replay.differences(simulated), simulated.end
    if as_json:
        played = {"agent": end.agent, "map": replay.setup["map"], "seed": replay.seed}
        played |= {"opponents": replay.agents[1:]} if replay.agents[1:] else {}
        verdict = {"verified": not differences, "differences": differences}
        click.echo(json.dumps(played | end_as_json(simulated.results, simulated.digest) | verdict))
    else:
        outcome = in_words(end.outcome, end.turns, end.score)
        sides = " against ".join("A person" if name == KEYBOARD else name for name in replay.agents)
        click.echo(printable(f"{sides} on {replay.setup['map']}: {outcome}."))
        for line in [f"Differs in {each}" for each in differences] or ["Verified."]:
            click.echo(printable(line))
    if differences:
        raise click.exceptions.Exit(_DIFFERENT)
