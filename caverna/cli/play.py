"""`caverna play`: play a map, or watch an agent play it."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from caverna.agents.crash import AgentCrashed
from caverna.agents.spec import AgentSpec
from caverna.cli import params
from caverna.cli.display import Display, display_options, usual_game
from caverna.engine.seats import check_opponents
from caverna.game_loading import default_map, read_map
from caverna.maps.sets import find_map, find_maps
from caverna.play.playlist import Playlist
from caverna.play.selection import KEYBOARD, Selection
from caverna.plugin.registry import Registry
from caverna.replays.recorder import Recorder
from caverna.support.errors import CavernaError, printable, warn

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
        help="Who takes the next free seat: an agent, or `keyboard` for a second person.  "
        "[default: the game's own agent]",
    ),
    click.option(
        "--seat",
        type=click.IntRange(min=1),
        default=1,
        metavar="N",
        help="Your seat, or that of --agent, counted from 1.  [default: 1]",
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
    """Play a map, or with --agent watch it played. MAP is a file, a folder or a name."""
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
    seat: int,
    fog: bool,
    renderer: str | None,
    source: str | None,
    theme: str | None,
    navigator: str,
    record: Path | None,
) -> None:
    playlist = _playlist(map, game, registry) if map else None
    if playlist:
        file, game = playlist.maps[0], game or playlist.game
    elif map is None:
        for_several = bool(opponents) or seat > 1
        name = game or usual_game(registry, [agent, *opponents], for_several=for_several)
        file = default_map(registry.games[name], registry)
    else:
        file = find_map(map, registry.map_sets)
    kind, layout = read_map(file, game, registry)
    check_opponents(kind, opponents)
    if seat > kind.players:
        seats = f"{kind.players} seats" if kind.players > 1 else "one seat"
        raise CavernaError(f"--seat is {seat}, but {kind.name} has only {seats}.")
    selection = Selection(
        game=kind,
        map=file,
        config=config,
        overrides=settings,
        agent=agent,
        opponents=opponents,
        seat=seat - 1,
        watch=agent is not None and not in_menu,
        folder=playlist if playlist and playlist.folder else None,
        fog=fog,
    )
    selection = _with_people_seated(selection)
    # Every fault in the input comes out before the screen is taken over.
    loaded = kind(layout, selection.settings)
    params.warn_about_map(loaded)
    for wanted in filter(None, (agent, *opponents)):
        if wanted != KEYBOARD:
            AgentSpec.parse(wanted, registry)
    recorder = Recorder(record)
    display = Display(registry, renderer, source, theme, watching=selection.watch)
    session = display.session(selection, navigator=navigator, recorder=recorder, seed=seed)
    if playlist and not selection.watch:
        session.selection = replace(selection, map=session.first_to_play(playlist))
    try:
        if in_menu:
            session.open_menu(
                recall=not any([map, config, settings, agent, opponents, fog, seat > 1]), game=game
            )
        else:
            session.start(session.selection, None if playlist else loaded)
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


def _playlist(wanted: str, game: str | None, registry: Registry) -> Playlist | None:
    """The folder or the map set of that name, if it is one."""
    is_set = any(each.name == wanted and each.paths for each in registry.map_sets)
    if not (is_set or os.path.isdir(wanted)):
        return None
    first = find_maps(wanted, registry.map_sets)[0]
    if first.map_set:
        return Playlist.of_set(first.map_set)
    return Playlist.of_folder(Path(wanted), game, registry) if os.path.isdir(wanted) else None


def _with_people_seated(selection: Selection) -> Selection:
    """`--agent X --opponent keyboard` is no match to watch: a person plays it against X."""
    if selection.agent == KEYBOARD:
        return replace(selection, agent=None, watch=False)
    if not selection.watch or KEYBOARD not in selection.opponents:
        return selection
    agents = list(replace(selection, watch=False).agents)
    seat = agents.index(KEYBOARD)
    del agents[seat]
    return replace(selection, agent=None, opponents=tuple(agents), seat=seat, watch=False)
