"""The rows of the main menu that change the selection: game, map, agents and options."""

from dataclasses import replace

from caverna.agents.loading import why_unsuited
from caverna.engine.controller import InteractiveController
from caverna.engine.options import Choice
from caverna.engine.seats import seat_count
from caverna.frontend.menu import MenuRow, setting, turned
from caverna.maps.sets import bundled_maps
from caverna.play.menus.map_menus import sets_menu
from caverna.play.menus.previews import Previews
from caverna.play.session import Session


def game_row(session: Session) -> MenuRow:
    chosen, registry = session.selection, session.registry

    def turn(by: int) -> None:
        with_maps = {each.game for each in registry.map_sets if each.paths}
        games = [game for game in registry.games if game.name in with_maps]
        games.sort(key=lambda game: seat_count(game) > 1)  # those for one player first
        name = turned([game.name for game in games], chosen.game.name, by)
        session.selection = session.selection_for(name)
        session.records.keep_choices(chosen)

    return setting("g", "Game", chosen.game.name, turn, chosen.game.summary)


def map_row(session: Session, previews: Previews) -> MenuRow:
    chosen = session.selection

    def turn(by: int) -> None:
        maps = {file.name: file for file in bundled_maps(session.map_sets())}
        name = turned(list(maps), chosen.map.name, by)
        session.selection = replace(chosen, map=maps.get(name, chosen.map))

    ((is_won, best),) = previews.bests(chosen, [chosen.map])
    about = chosen.map.map_set.summary if chosen.map.map_set else ""
    row = setting("m", "Map", chosen.map.name, turn, f"Best: {best}" if best else about)
    return replace(
        row, pick=lambda: session.stack.push(sets_menu(session, previews)), ticked=is_won
    )


def agent_row(session: Session, seat: int) -> MenuRow:
    chosen = session.selection
    summaries = {
        each.name: each.summary
        for each in session.registry.controllers
        if not issubclass(each, InteractiveController)
        and not (each.plays_alone and len(chosen.agents) > 1)
        and not why_unsuited(each, chosen.game.name, fog=chosen.fog)
    }

    def turn(by: int) -> None:
        agents = list(chosen.agents)
        agents[seat] = turned(list(summaries), agents[seat], by)
        session.selection = replace(chosen, agent=agents[0], opponents=tuple(agents[1:]))

    key, name = ("t", "Opponent") if seat else ("a", "AI")
    return setting(
        key, name, chosen.agent_names[seat], turn, summaries.get(chosen.agents[seat], "")
    )


def option_row(session: Session, option: Choice, key: str) -> MenuRow:
    chosen = session.selection
    value = chosen.settings[option.name]

    def turn(by: int) -> None:
        session.selection = chosen.with_setting(option.name, turned(option.choices, value, by))

    return setting(key, option.name, value, turn, option.summary)
