"""The rows of the main menu that change the selection: game, map, agents and options."""

import os
from dataclasses import replace
from pathlib import Path

from caverna.agents.loading import why_unsuited
from caverna.engine.controller import InteractiveController
from caverna.engine.options import Choice
from caverna.frontend.file_menu import file_menu
from caverna.frontend.menu import MenuRow, setting, turned
from caverna.play.menus.map_menus import sets_menu
from caverna.play.menus.previews import Previews
from caverna.play.selection import KEYBOARD
from caverna.play.session import Session


def game_row(session: Session) -> MenuRow:
    chosen, registry = session.selection, session.registry

    def turn(by: int) -> None:
        with_maps = {each.game for each in registry.map_sets if each.paths}
        games = [game for game in registry.games if game.name in with_maps]
        games.sort(key=lambda game: game.players > 1)  # those for one player first
        name = turned([game.name for game in games], chosen.game.name, by)
        session.selection = session.selection_for(name)
        session.records.keep_choices(chosen)

    return setting("g", "Game", chosen.game.name, turn, chosen.game.summary)


def map_row(session: Session, previews: Previews) -> MenuRow:
    chosen = session.selection

    def turn(by: int) -> None:
        maps = {file.name: file for each in session.playlists() for file in each.maps}
        name = turned(list(maps), chosen.map.name, by)
        session.selection = replace(chosen, map=maps.get(name, chosen.map))

    ((is_won, best),) = previews.bests(chosen, [chosen.map])
    about = chosen.playlist.summary if chosen.playlist else ""
    row = setting("m", "Map", chosen.map.name, turn, f"Best: {best}" if best else about)
    return replace(
        row, pick=lambda: session.stack.push(sets_menu(session, previews)), ticked=is_won
    )


def agent_rows(session: Session) -> list[MenuRow]:
    """The AI for the person's own seat, and then each opponent."""
    chosen = session.selection
    others = [seat for seat in range(chosen.game.players) if seat != chosen.seat]
    keys = ["a", "t", *[""] * len(others)]
    return [_agent_row(session, *each) for each in zip([chosen.seat, *others], keys, strict=False)]


def _agent_row(session: Session, seat: int, key: str) -> MenuRow:
    chosen = replace(session.selection, watch=False)
    summaries = {
        each.name: each.summary
        for each in session.registry.controllers
        if not issubclass(each, InteractiveController)
        and not (each.plays_alone and len(chosen.agents) > 1)
        and not why_unsuited(each, chosen.game.name, fog=chosen.fog)
    }
    if seat != chosen.seat:
        summaries[KEYBOARD] = "Another person, at the same keyboard"

    def turn(by: int) -> None:
        agents = list(chosen.agents)
        agents[seat] = turned(list(summaries), agents[seat], by)
        own = agents.pop(chosen.seat)
        session.selection = replace(chosen, agent=own, opponents=tuple(agents))

    name = "AI" if seat == chosen.seat else "Opponent"
    about = summaries.get(chosen.agents[seat], "")
    return setting(key, name, chosen.agent_names[seat], turn, about)


def seat_row(session: Session) -> MenuRow:
    chosen = session.selection

    def turn(by: int) -> None:
        session.selection = replace(chosen, seat=(chosen.seat + by) % chosen.game.players)

    return setting("", "Seat", f"player {chosen.seat + 1}", turn, "The side that you play")


def option_row(session: Session, option: Choice) -> MenuRow:
    chosen = session.selection
    value = chosen.settings[option.name]

    def turn(by: int) -> None:
        session.selection = chosen.with_setting(option.name, turned(option.choices, value, by))

    return setting("", option.name, value, turn, option.summary)


def file_row(session: Session) -> MenuRow:
    """Enter picks a settings file, and Left or Right goes back to none."""
    chosen = session.selection
    of_maps = {each.extension for game in session.registry.games for each in game.formats}

    def files_in(folder: Path) -> list[Path]:
        files = filter(os.path.isfile, sorted(folder.glob("[!.]*")))
        return [path for path in files if path.suffix.lower() not in of_maps]

    def load(path: Path) -> None:
        selection = chosen.with_settings_file(path)
        _ = selection.settings  # so that a fault is reported now, while another can be picked
        session.selection = selection
        session.pop()

    def drop(_: int) -> None:
        if chosen.config:
            session.selection = chosen.with_settings_file(None).with_menu_defaults()

    def pick() -> None:
        session.push(file_menu(session.stack, "Load settings", Path(), files_in, load))

    name = chosen.config.name if chosen.config else "no file"
    row = setting("", "Settings", name, drop, "Enter loads a settings file, and Left drops it")
    return replace(row, pick=pick)
