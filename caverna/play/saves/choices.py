"""Turns a selection into what is stored, and back."""

import os
from contextlib import suppress
from pathlib import Path

from caverna.engine.options import Choice
from caverna.maps.levels import locate
from caverna.maps.sets import find_map
from caverna.play.playlist import Playlist
from caverna.play.saves.progress import Choices, map_key
from caverna.play.selection import Selection
from caverna.plugin.registry import Registry
from caverna.support.errors import CavernaError


def can_be_found_again(selection: Selection) -> bool:
    """False for a map that came from a pipe, and for one that is tried in the editor."""
    return not selection.trial and os.path.isfile(locate(selection.map.path)[0])


def stored(selection: Selection, registry: Registry, *, whole: bool) -> Choices:
    """Without `whole` it keeps only the settings that the menu shows, so none is hidden.

    An agent's file or command is never kept: code runs only when the player names it.
    """
    shown = {o.name.lower() for o in selection.game.options if isinstance(o, Choice)}
    opponents = [each if each in registry.controllers else "" for each in selection.agents]
    agent, playlist = opponents.pop(selection.seat), selection.playlist
    return Choices(
        game=selection.game.name,
        map=map_key(selection.map),
        config=os.path.realpath(selection.config) if selection.config else "",
        settings={k: v for k, v in selection.overrides.items() if whole or k.lower() in shown},
        agent=agent,
        opponents=opponents,
        seat=selection.seat,
        folder=str(playlist.folder) if playlist and playlist.folder else "",
    )


def restored(choices: Choices, registry: Registry) -> Selection | None:
    """None if its game or map is gone, or its settings are no longer valid."""

    def installed(agent: str) -> str:
        return agent if agent in registry.controllers else ""

    with suppress(CavernaError):
        game, folder = registry.games[choices.game], Path(choices.folder)
        selection = Selection(
            game=game,
            map=find_map(choices.map, registry.map_sets),
            config=Path(choices.config) if os.path.isfile(choices.config) else None,
            overrides=choices.settings,
            agent=installed(choices.agent) or None,
            opponents=tuple(map(installed, choices.opponents)),
            seat=choices.seat % game.players,
            folder=Playlist.of_folder(folder, game.name, registry) if choices.folder else None,
        )
        _ = selection.settings
        return selection
    return None
