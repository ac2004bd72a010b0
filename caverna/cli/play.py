"""`caverna play`: play a map, or watch an agent play it."""

from pathlib import Path
from typing import Any

import click

from caverna.agents.crash import AgentCrashed
from caverna.agents.spec import AgentSpec
from caverna.cli import params
from caverna.cli.display import Display, display_options, usual_game
from caverna.engine.seats import check_opponents
from caverna.game_loading import default_map, read_map
from caverna.maps.sets import find_map
from caverna.play.selection import Selection
from caverna.plugin.registry import Registry
from caverna.replays.recorder import Recorder
from caverna.support.errors import printable, warn

# The arguments of `run_session`.
session_options = params.stacked(
    click.argument("map", required=False, shell_complete=params.complete_maps),
    params.game_options,
    params.seed_option,
    click.option(
        "--agent",
        metavar="AGENT",
        shell_complete=params.complete_agents,
        help="The AI to watch: a name, a Python file, or exec:COMMAND.",
    ),
    click.option(
        "--opponent",
        "opponents",
        metavar="AGENT",
        multiple=True,
        shell_complete=params.complete_agents,
        help="The agent in the next seat of a game for several.  [default: the game's own]",
    ),
    params.fog_option,
    display_options,
    click.option(
        "--navigator",
        default="bfs",
        show_default=True,
        metavar="NAME",
        shell_complete=params.completer(lambda registry: registry.navigators.names),
    ),
    params.record_option,
    click.pass_obj,
)


@click.command("play")
@session_options
def command(registry: Registry, **arguments: Any) -> None:
    """Play a map, or with --agent watch it played. MAP is a file or a bundled name."""
    run_session(registry, in_menu=False, **arguments)


def run_session(
    registry: Registry,
    *,
    in_menu: bool,
    map: str | None,
    game: str | None,
    config: Path | None,
    settings: dict[str, str],
    seed: int | None,
    agent: str | None,
    opponents: tuple[str, ...],
    fog: bool,
    renderer: str | None,
    source: str | None,
    theme: str | None,
    navigator: str,
    record: Path | None,
) -> None:
    if map is None:
        file = default_map(registry.games[game or usual_game(registry, agent, opponents)], registry)
    else:
        file = find_map(map, registry.map_sets)
    kind, layout = read_map(file, game, registry)
    check_opponents(kind, opponents)
    watch = agent is not None and not in_menu
    selection = Selection(
        game=kind,
        map=file,
        config=config,
        overrides=settings,
        agent=agent,
        opponents=opponents,
        watch=watch,
        fog=fog,
    )
    # Every fault in the input comes out before the screen is taken over.
    loaded = kind(layout, selection.settings)
    params.warn_about_map(loaded)
    for wanted in filter(None, (agent, *opponents)):
        AgentSpec.parse(wanted, registry)
    recorder = Recorder(record)
    display = Display(registry, renderer, source, theme, watching=watch)
    session = display.session(selection, navigator=navigator, recorder=recorder, seed=seed)
    try:
        if in_menu:
            session.open_menu(
                recall=not any([map, config, settings, agent, opponents, fog]), game=game
            )
        else:
            session.start(selection, loaded)
        display.run(session.stack)
    except AgentCrashed as crash:
        click.echo(str(crash), err=True, nl=False)
    finally:
        if in_menu:
            session.records.keep_choices(session.selection)
    if notice := session.records.take_notice():
        warn(notice)
    for path in recorder.written:
        click.echo(printable(f"Recorded {path}"), err=True)
