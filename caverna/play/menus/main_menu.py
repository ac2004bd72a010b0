"""The menu that `caverna` opens."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from caverna.engine.options import Choice
from caverna.engine.scene import Scene
from caverna.frontend.menu import Menu, MenuRow, letters_for
from caverna.play.help import help_page
from caverna.play.menus.continuing import way_onward
from caverna.play.menus.map_menus import random_menu
from caverna.play.menus.previews import Previews
from caverna.play.menus.results import show_scores
from caverna.play.menus.setting_rows import agent_row, game_row, map_row, option_row
from caverna.play.menus.watching import replay_menu, show_solution, watch_file
from caverna.play.saves.progress import map_key
from caverna.play.session import Session

_BASIC_LETTERS = "pwgmabq"
_EXTRA_LETTERS = "crflvo"
"""A person finds these rows under the same letter in every game. In a script, options go first."""


def main_menu(session: Session) -> Menu:
    rows = _MainMenu(session)
    backdrop = Scene(title="Caverna", message=session.records.take_notice())
    return Menu(backdrop, rows.entries, selected=0 if rows.is_on_course else 1)


class _MainMenu:
    def __init__(self, session: Session) -> None:
        self._session, self._stack = session, session.stack
        self._previews = Previews(session)
        self._onward = way_onward(session, self._previews.progress)

    @property
    def is_on_course(self) -> bool:
        """Unless the player has chosen another map since the run that Continue takes up."""
        return not self._onward or map_key(self._session.selection.map) == self._onward.last_map

    def entries(self) -> list[MenuRow]:
        session, chosen = self._session, self._session.selection
        options = [option for option in chosen.game.options if isinstance(option, Choice)]
        basic = [option for option in options if not option.in_menu]
        # In this order, so that an option's letter does not depend on which other rows there are.
        reserved = _BASIC_LETTERS + _EXTRA_LETTERS * session.attended
        letters = letters_for((option.name for option in basic), taken=reserved)
        taken = _BASIC_LETTERS + "".join(letters)

        def extras(*entries: MenuRow) -> Iterator[MenuRow]:
            nonlocal taken
            for entry in entries:
                (key,) = letters_for([entry.key + entry.label], taken=taken)
                taken += key
                yield replace(entry, key=key)

        ai, *opponents = [agent_row(session, seat) for seat in range(len(chosen.agents))]
        rows = [
            *extras(*self._continue()),
            MenuRow("p", "Play", partial(self._start, watch=False), note=chosen.game.summary),
            MenuRow("w", "Watch the AI", partial(self._start, watch=True), note=ai.note),
            game_row(session),
            map_row(session, self._previews),
            ai,
            *extras(*opponents),
            *map(partial(option_row, session), basic, letters),
            *extras(*(option_row(session, option, "i") for option in options if option.in_menu)),
            *[MenuRow("b", "Best scores", partial(show_scores, session))]
            * chosen.game.keeps_scores,
            *extras(*self._other_ways()),
            MenuRow("?", "Help", self._show_help),
            MenuRow("q", "Quit", self._stack.clear),
        ]
        preview = partial(self._previews.scene, chosen)
        return [replace(row, preview=row.preview or preview) for row in rows]

    def _continue(self) -> list[MenuRow]:
        if not self._onward:
            return []
        selection, resume, words, _ = self._onward
        start = partial(self._session.start, selection, resume=resume)
        preview = partial(self._previews.scene, selection)
        return [MenuRow("c", "Continue", start, note=words, detail=words, preview=preview)]

    def _other_ways(self) -> Iterator[MenuRow]:
        session, chosen = self._session, self._session.selection

        def opens(menu: Callable[[Session], Menu]) -> Callable[[], None]:
            return lambda: self._stack.push(menu(session))

        if chosen.game.name in session.registry.random_maps:
            yield MenuRow("r", "Random map", opens(random_menu), note="By size and difficulty")
        yield MenuRow(
            "f", "Open my own file", partial(session.pick_map, self._open), note="A map of any game"
        )
        if chosen.is_puzzle:
            yield MenuRow("l", "Show the solution", self._show_solution, note="Of the chosen map")
        if self._previews.progress.run:
            path = session.records.last_run_path
            yield MenuRow("v", "Watch my last run", partial(watch_file, session, path, "You"))
        yield MenuRow("o", "Open a replay", opens(replay_menu), note="A file made by --record")
        for tool in session.registry.tools:
            open_tool = partial(tool().open, session, chosen.game, chosen.map.path)
            yield MenuRow("", tool.name, open_tool, note=tool.summary)

    def _open(self, path: Path) -> None:
        self._session.choose_map(path)
        self._session.show_main_menu()

    def _start(self, *, watch: bool) -> None:
        self._session.start(replace(self._session.selection, watch=watch))

    def _show_help(self) -> None:
        self._stack.push(help_page(self._stack, self._session.load(self._session.selection)))

    def _show_solution(self) -> None:
        session = self._session
        show_solution(session, session.load(session.selection), Scene(title="The solution"))
