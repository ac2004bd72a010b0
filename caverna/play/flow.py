"""Joins the screens: starts matches, and opens the main menu."""

from contextlib import ExitStack, suppress
from typing import Any

from caverna.engine.controller import InteractiveController
from caverna.engine.game import Game
from caverna.engine.match import Match
from caverna.game_loading import describe_game
from caverna.play.choices import restored
from caverna.play.match.attempt import HINTS, Attempt
from caverna.play.match.players import KEYBOARD, Person
from caverna.play.match.seats import Seats
from caverna.play.match_screen import MatchScreen
from caverna.play.menus.main_menu import main_menu
from caverna.play.selection import Selection
from caverna.play.session import Session
from caverna.replays.replay import Replay
from caverna.support.errors import CavernaError
from caverna.support.seeds import fresh_seed


class Flow(Session):
    def start(
        self,
        selection: Selection | None = None,
        game: Game[Any] | None = None,
        *,
        resume: bool = False,
    ) -> None:
        selection = selection or self.selection
        game = game or self.load(selection)
        earlier = self._last_run_of(game) if resume else None
        seed = earlier.seed if earlier else self.seed
        agent, *opponents = selection.agent_names
        match = Match(
            game,
            seed=fresh_seed() if seed is None else seed,
            max_turns=game.turn_limit if selection.watch else None,
            fog=selection.fog,
            agent=agent if selection.watch else KEYBOARD,
            opponents=opponents,
            registry=self.registry,
        )
        attempt = Attempt(match, selection)
        if game.layout.rows in self.solutions_seen:
            attempt.aids.add(HINTS)
        if earlier:
            self._catch_up(attempt, earlier)
        elif resume:
            attempt.news.tell("The map or the saved run has changed, so this is a fresh start.")
        screen = MatchScreen(self, attempt, self._seats(match, selection))
        self.selection = selection
        self.stack.start_over(screen)

    def show_main_menu(self) -> None:
        self.stack.clear()  # first, so that the menu knows of the run that this ends
        self.stack.push(main_menu(self))

    def open_menu(self, *, recall: bool, game: str | None) -> None:
        """With `recall`, a person finds their last choices: those for `game`, if it is named."""
        stored = self.records.progress.peek().choices if recall and self.attended else []
        last = [each for each in stored if game in (None, each.game)][-1:]
        self.selection = (last and restored(last[0], self.registry)) or self.selection
        self.selection = self.selection_for(self.selection.game.name)
        self.show_main_menu()

    def _seats(self, match: Match[Any], selection: Selection) -> Seats:
        keyboard = self.registry.controllers[KEYBOARD]()
        assert isinstance(keyboard, InteractiveController)
        agents = {}
        with ExitStack() as on_failure:
            for seat in range(0 if selection.watch else 1, match.players):
                agents[seat] = self.agent(match, selection, seat)
                on_failure.callback(agents[seat].close)
            on_failure.pop_all()
        return Seats(match, self.clock, Person(match, keyboard), agents)

    def _last_run_of(self, game: Game[Any]) -> Replay | None:
        with suppress(CavernaError):
            replay = Replay.read(self.records.last_run_path)
            if replay.setup == describe_game(game):
                return replay
        return None

    def _catch_up(self, attempt: Attempt, earlier: Replay) -> None:
        for step in earlier.steps(attempt.match):
            attempt.follow(step)
        run = self.records.progress.peek().run
        attempt.aids.update(map(str, run.aids) if run else ())
        attempt.news.tell(f"Continued at turn {attempt.match.turn}.")
