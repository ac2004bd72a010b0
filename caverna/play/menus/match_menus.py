"""The menus that lie over a match in play: pause, "are you sure?", and "can it still be won?"."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from caverna.engine.scene import Scene
from caverna.engine.search import Solution
from caverna.frontend.menu import Menu, MenuRow
from caverna.frontend.screen import Screen
from caverna.play.help import help_page, history_page
from caverna.play.match.attempt import HINTS, Attempt
from caverna.play.match.par import Search, last_chance
from caverna.play.menus.saved_runs import saved_runs
from caverna.play.menus.watching import show_solution, watch_match
from caverna.play.saves.choices import can_be_found_again
from caverna.play.selection import is_solitaire
from caverna.play.session import Session
from caverna.support.errors import counted


class MatchMenus:
    """Each method takes the scene that shows behind its menu."""

    def __init__(
        self, session: Session, attempt: Attempt, screen: Screen, go_back: Callable[[int], None]
    ) -> None:
        self._session, self._stack, self._attempt = session, session.stack, attempt
        self._screen, self.go_back = screen, go_back

    def pause(self, board: Scene) -> None:
        stack, game, messages = self._stack, self._attempt.game, self._attempt.messages
        entries = [
            MenuRow("p", "Play on", stack.pop),
            MenuRow("?", "Help", lambda: stack.push(help_page(stack, game))),
            MenuRow("s", "Messages so far", lambda: stack.push(history_page(stack, messages))),
            *self._other_run(),
            *self.aids(board, "Can it still be won?"),
            *self.ways_out(board),
        ]
        backdrop = replace(board, banner="Paused", message="")
        stack.push(Menu(backdrop, entries, back=stack.pop))

    def aids(self, board: Scene, question: str) -> list[MenuRow]:
        session, attempt = self._session, self._attempt
        entries = []
        if attempt.can_undo:
            entries.append(MenuRow("c", question, partial(self.check, board)))
        has_secrets = attempt.selection.fog or attempt.game.hidden_information
        if attempt.by_person and attempt.match.turn and (attempt.match.result or not has_secrets):
            entries.append(
                MenuRow("v", "Watch my run", partial(watch_match, session, attempt.match))
            )
        if attempt.by_person and attempt.selection.is_puzzle:
            entries.append(MenuRow("l", "Show the solution", partial(self._show_solution, board)))
        return entries

    def ways_out(self, board: Scene) -> list[MenuRow]:
        restart = MenuRow("r", "Restart", partial(self.restart, board))
        if self._attempt.selection.trial:
            return [restart, MenuRow("q", "Back", self.leave)]
        return [
            restart,
            MenuRow("m", "Main menu", partial(self._ask, board, "m", "Leave", self.leave)),
            MenuRow("q", "Quit", partial(self.quit, board)),
        ]

    def leave(self) -> None:
        if trial := self._attempt.selection.trial:
            self._stack.pop_to(trial.home)
        else:
            self._session.show_main_menu()

    def quit(self, board: Scene) -> None:
        if self._attempt.selection.trial:
            self.leave()
        else:
            self._ask(board, "q", "Quit", self._stack.clear)

    def restart(self, board: Scene) -> None:
        """The map is read again. If an edit has broken it, the present match goes on."""
        self._ask(board, "r", "Restart", self._start_again)

    def check(self, board: Scene) -> None:
        states = self._attempt.states
        search = Search(self._attempt.game, partial(last_chance, states))
        self._session.wait_for(search, board, partial(self._tell_chances, board, len(states)))

    def _other_run(self) -> list[MenuRow]:
        session, run = self._session, self._session.other_run(self._attempt)
        return [
            MenuRow("o", "Continue my saved run", partial(session.start, each.selection, run=run))
            for each in saved_runs(session, [run] if run else [])
        ]

    def _start_again(self) -> None:
        self._attempt.was_restarted = True  # for the screen that `start` closes
        try:
            self._session.start(self._attempt.selection)
        finally:
            self._attempt.was_restarted = False

    def _tell_chances(self, board: Scene, states: int, answer: tuple[Solution, int | None]) -> None:
        attempt, (verdict, last) = self._attempt, answer
        attempt.aids.add(HINTS)
        entries = [
            MenuRow("p", "Never mind" if attempt.match.result else "Play on", self._stack.pop)
        ]
        if verdict.status != "unsolvable":
            self._stack.pop_to(self._screen)
            unsure = f"The solver cannot tell: {verdict.reason}."
            attempt.messages.tell("It can still be won." if verdict.status == "solved" else unsure)
            return
        words = "It cannot be won. The solver found no earlier turn to go back to."
        if last is not None:
            back = states - 1 - last
            turn = attempt.match.turn - back
            words = f"It can no longer be won. It could {counted(back, 'turn')} ago."
            entries.insert(0, MenuRow("b", f"Go back to turn {turn}", partial(self.go_back, turn)))
        self._stack.push(Menu(replace(board, message=words), entries, back=self._stack.pop))

    def _show_solution(self, board: Scene) -> None:
        self._attempt.aids.add(HINTS)
        match = self._attempt.match
        show_solution(self._session, match.game, match.seed, board)

    def _ask(self, board: Scene, key: str, verb: str, act: Callable[[], object]) -> None:
        attempt = self._attempt
        if not (self._session.attended and attempt.is_long):
            act()
            return
        selection = attempt.selection
        is_kept = is_solitaire(selection.game) and can_be_found_again(selection)
        is_kept = is_kept and not selection.watch and key != "r"
        fate = "Continue will bring it back." if is_kept else "It will end here."
        words = f"Are you sure? This run is {counted(attempt.match.turn, 'turn')} long. {fate}"
        entries = [
            MenuRow("n", "No, play on", self._stack.pop),
            MenuRow("y", f"Yes, {verb.lower()}", act),
        ]
        backdrop = replace(board, banner=f"{verb}?", message=words)
        self._stack.push(Menu(backdrop, entries, back=self._stack.pop, also={key: "y"}))
