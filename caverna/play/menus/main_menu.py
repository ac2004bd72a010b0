"""The menu that `caverna` opens."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from caverna.engine.options import Choice
from caverna.engine.scene import Scene
from caverna.frontend.menu import Menu, MenuRow, letters_for
from caverna.play.help import help_page
from caverna.play.menus import setting_rows
from caverna.play.menus.map_menus import random_menu
from caverna.play.menus.previews import Previews
from caverna.play.menus.results import show_scores
from caverna.play.menus.saved_runs import (
    Onward,
    after_last_run,
    best_menu,
    best_moves,
    saved_runs,
    saved_runs_menu,
)
from caverna.play.menus.watching import replay_menu, show_solution, watch_file
from caverna.play.playlist import Playlist
from caverna.play.records import run_path
from caverna.play.saves.progress import map_key
from caverna.play.session import Session

_FIXED_LETTERS = "cpwgmatubrfylvoq"
"""These belong to the same rows in every game. Other rows take a letter that is free."""


def main_menu(session: Session) -> Menu:
    menu = _MainMenu(session)
    backdrop = Scene(title="Caverna", message=session.records.take_notice())
    return Menu(backdrop, menu.rows, selected=0 if menu.suggests_first_row else 1)


class _MainMenu:
    def __init__(self, session: Session) -> None:
        self._session, self._previews = session, Previews(session)
        self._progress = self._previews.progress
        self._saved = saved_runs(session, self._progress.runs)
        self._after_last_run = after_last_run(session, self._progress, self._saved)

    @property
    def suggests_first_row(self) -> bool:
        """The cursor starts on Continue, unless the player has since chosen another map to play."""
        if not self._after_last_run:  # there is no Continue, so the first row is Play
            return True
        is_same_map = self._progress.runs[-1].choices.map == map_key(self._session.selection.map)
        goes_on = self._run_here() or (is_same_map and not self._after_last_run.run)
        return bool(goes_on) and self._session.attended  # a script always starts on Play

    def rows(self) -> list[MenuRow]:
        session, chosen = self._session, self._session.selection
        ai, *opponents = setting_rows.agent_rows(session)
        options = [option for option in chosen.game.options if isinstance(option, Choice)]
        rows = [
            *self._continue(),
            MenuRow("p", "Play", partial(self._start, watch=False), note=chosen.game.summary),
            MenuRow("w", "Watch the AI", partial(self._start, watch=True), note=ai.note),
            setting_rows.game_row(session),
            setting_rows.map_row(session, self._previews),
            ai,
            *opponents,
            *(setting_rows.option_row(session, option) for option in options),
            *[setting_rows.seat_row(session)] * bool(opponents),
            *[setting_rows.file_row(session)] * (len(options) < len(chosen.game.options)),
            *self._other_maps(),
            *self._things_to_watch(),
            MenuRow("?", "Help", self._show_help),
            MenuRow("q", "Quit", session.stack.clear),
        ]
        # From the top down, so that an option's letter does not depend on the rows below it.
        free = [row for row in rows if not row.key]
        taken = _FIXED_LETTERS + "".join(row.key for row in rows)
        letters = iter(letters_for((row.label for row in free), taken=taken))
        preview = partial(self._previews.scene, chosen)
        return [
            replace(row, key=row.key or next(letters), preview=row.preview or preview)
            for row in rows
        ]

    def _continue(self) -> list[MenuRow]:
        onward = self._run_here() or self._after_last_run
        if not onward:
            return []
        row = onward.row(self._session, self._previews, "c", "Continue")
        return [replace(row, note=onward.words, detail=onward.words)]

    def _run_here(self) -> Onward | None:
        """The latest saved run on the chosen map."""
        chosen = self._session.selection
        runs = self._progress.runs_on(chosen.game.name, chosen.map)
        return next((each for each in self._saved if each.run in runs), None)

    def _other_maps(self) -> Iterator[MenuRow]:
        session, chosen = self._session, self._session.selection
        if self._saved:
            menu = partial(saved_runs_menu, previews=self._previews, saved=self._saved)
            yield MenuRow("u", "Saved runs", self._opens(menu), note="Pick one to continue")
        if chosen.game.name in session.registry.random_maps:
            yield MenuRow(
                "r", "Random map", self._opens(random_menu), note="By size and difficulty"
            )
        pick = partial(session.pick_map, self._open_map, self._open_folder)
        yield MenuRow("f", "Open my own file", pick, note="A map of any game, or a folder of maps")
        for tool in session.registry.tools:
            open_tool = partial(tool().open, session, chosen.game, chosen.map.path)
            yield MenuRow("", tool.name, open_tool, note=tool.summary)

    def _things_to_watch(self) -> Iterator[MenuRow]:
        session, chosen = self._session, self._session.selection
        if chosen.game.keeps_scores:
            yield MenuRow("b", "Best scores", partial(show_scores, session))
        if path := best_moves(chosen, self._previews):
            menu = partial(best_menu, path=path)
            yield MenuRow("y", "My best", self._opens(menu), note="Watch it, or share it")
        if chosen.is_puzzle:
            yield MenuRow("l", "Show the solution", self._show_solution, note="Of the chosen map")
        for run in self._progress.runs[-1:]:
            watch = partial(watch_file, session, run_path(run), "You")
            yield MenuRow("v", "Watch my last run", watch)
        yield MenuRow("o", "Open a replay", self._opens(replay_menu), note="Made by --record")

    def _opens(self, menu: Callable[[Session], Menu]) -> Callable[[], None]:
        return lambda: self._session.push(menu(self._session))

    def _open_map(self, path: Path) -> None:
        self._session.choose_map(path)
        self._session.show_main_menu()

    def _open_folder(self, path: Path) -> None:
        session = self._session
        folder = Playlist.of_folder(path, None, session.registry)
        selection = session.selection_for(folder.game, session.first_to_play(folder))
        session.selection = replace(selection, folder=folder)
        session.show_main_menu()

    def _start(self, *, watch: bool) -> None:
        self._session.start(replace(self._session.selection, watch=watch))

    def _show_help(self) -> None:
        session = self._session
        session.push(help_page(session.stack, session.load(session.selection)))

    def _show_solution(self) -> None:
        session = self._session
        game = session.load(session.selection)
        show_solution(session, game, session.seed or 0, Scene(title="The solution"))
