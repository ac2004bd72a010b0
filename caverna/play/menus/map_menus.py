"""The menus that choose a map: from a set, from a file, or at random."""

from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

from caverna.engine.scene import Scene
from caverna.frontend.menu import Menu, MenuRow, letters_for, setting, turned
from caverna.frontend.preferences import data_folder
from caverna.maps.sets import MapFile
from caverna.play.menus.previews import Previews
from caverna.play.playlist import Playlist
from caverna.play.selection import Selection
from caverna.play.session import Session
from caverna.support.errors import CavernaError
from caverna.support.seeds import fresh_seed
from caverna.support.textfile import real_path, write_text

_RANDOM_SEEDS = 1_000_000  # so that a seed is short enough for a file's name


def sets_menu(session: Session, previews: Previews) -> Menu:
    sets, current = session.playlists(), session.selection.playlist
    names = sorted(each.name for each in sets)
    letters = dict(zip(names, letters_for(names), strict=True))

    def entry(playlist: Playlist) -> MenuRow:
        total, left = len(playlist.maps), len(previews.progress.unwon(playlist))
        return MenuRow(
            letters[playlist.name],
            playlist.name,
            lambda: session.stack.push(_maps_menu(session, previews, playlist)),
            note=playlist.summary,
            detail=f"{total - left} of {total} won" if left < total else f"{total} maps",
            ticked=not left,
        )

    entries = list(map(entry, sets))
    if not entries:
        raise CavernaError(f"No maps for {session.selection.game.name} are installed.")
    selected = sets.index(current) if current in sets else 0
    return Menu(Scene(title="Map sets"), entries, back=session.stack.pop, selected=selected)


def _maps_menu(session: Session, previews: Previews, playlist: Playlist) -> Menu:
    selection, maps = session.selection, playlist.maps
    letters, bests = letters_for("" for _ in maps), previews.bests(selection, maps)
    entries = [
        MenuRow(
            key,
            file.path.stem,
            partial(_choose, session, replace(selection, map=file)),
            note=best and f"Best: {best}",
            detail=best,
            ticked=is_won,
            preview=partial(previews.scene, replace(selection, map=file)),
        )
        for key, file, (is_won, best) in zip(letters, maps, bests, strict=True)
    ]
    selected = maps.index(selection.map) if selection.map in maps else 0
    return Menu(Scene(title=playlist.name), entries, back=session.stack.pop, selected=selected)


def random_menu(session: Session) -> Menu:
    game = session.selection.game
    maker = session.registry.random_maps[game.name]
    offers = {"size": maker.sizes, "difficulty": maker.difficulties}
    # The last random map's name holds the choices that made it.
    chosen = {name: values[0] for name, values in offers.items()}
    for size, difficulty in product(maker.sizes, maker.difficulties):
        if session.selection.map.name.startswith(f"{size}-{difficulty}-"):
            chosen = {"size": size, "difficulty": difficulty}

    def turn(name: str, by: int) -> None:
        chosen[name] = turned(offers[name], chosen[name], by)

    def play() -> None:
        seed = (fresh_seed() if session.seed is None else session.seed) % _RANDOM_SEEDS
        rows = maker().draw(chosen["size"], chosen["difficulty"], seed)
        name = f"{chosen['size']}-{chosen['difficulty']}-{seed}{game.formats[0].extension}"
        file = MapFile(name=name, path=_random_folder() / name)
        write_text(file.path, "\n".join(rows) + "\n")
        session.start(replace(session.selection, map=file, watch=False))

    def entries() -> list[MenuRow]:
        names = [name for name, values in offers.items() if len(values) > 1]
        return [
            MenuRow("p", "Play", play, note="A fresh map that can be won"),
            *(setting(name[0], name, chosen[name], partial(turn, name)) for name in names),
        ]

    return Menu(Scene(title="Random map"), entries, back=session.stack.pop)


def is_random(file: MapFile) -> bool:
    return real_path(file.path.parent) == real_path(_random_folder())


def _random_folder() -> Path:
    return data_folder() / "random"


def _choose(session: Session, selection: Selection) -> None:
    session.selection = selection
    session.show_main_menu()
