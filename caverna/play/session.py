"""What the screens of one sitting share."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from caverna.agents.crash import AgentCrashed
from caverna.agents.spec import AgentSpec
from caverna.engine.controller import InteractiveController
from caverna.engine.game import Game
from caverna.engine.match import Match
from caverna.engine.navigator import Navigator
from caverna.engine.search import Solution
from caverna.frontend.clock import Clock
from caverna.frontend.file_menu import file_menu
from caverna.frontend.screen import Screen, ScreenStack
from caverna.frontend.tool import Stage
from caverna.game_loading import default_map, describe_game, read_map
from caverna.isolation.in_process import start_agent
from caverna.maps.sets import MapFile, MapSet, find_maps
from caverna.play.choices import restored
from caverna.play.match.attempt import HINTS, Attempt
from caverna.play.match.par import Search, best_plan
from caverna.play.match.players import KEYBOARD, Agent, Person
from caverna.play.match.seats import Seats
from caverna.play.records import Records
from caverna.play.selection import Selection, Trial
from caverna.plugin.registry import Registry
from caverna.replays.recorder import Recorder
from caverna.replays.replay import Replay
from caverna.support.errors import CavernaError
from caverna.support.seeds import fresh_seed

_PATIENCE = 0.03


class Session(Stage):
    """Menus start matches, and matches lead back to the main menu.

    If those two screens imported each other, that would be a circle. So the session is given the
    functions that make them, and every screen goes through `start` and `show_main_menu`.
    """

    registry: Registry

    def __init__(
        self,
        registry: Registry,
        clock: Clock,
        selection: Selection,
        *,
        match_screen: Callable[["Session", Attempt], Screen],
        main_menu: Callable[["Session"], Screen],
        attended: bool,
        navigator: str = "bfs",
        recorder: Recorder | None = None,
        seed: int | None = None,
    ) -> None:
        self.registry, self.clock, self.selection, self.seed = registry, clock, selection, seed
        self._match_screen, self._main_menu = match_screen, main_menu
        self.attended = attended
        self.navigator: type[Navigator] = registry.navigators[navigator]
        self.stack = ScreenStack()
        self.records = Records(registry, recorder or Recorder(None))
        self.solutions_seen: set[tuple[str, ...]] = set()
        """The rows of each map whose solution has been shown."""

    def start(
        self, selection: Selection, game: Game[Any] | None = None, *, resume: bool = False
    ) -> None:
        """Begin a match, or `resume` the last run. If it cannot begin, nothing changes."""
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
        screen = self._match_screen(self, attempt)
        if not selection.trial:
            self.selection = selection
        self.stack.clear(above=selection.trial and selection.trial.home)
        self.stack.push(screen)

    def show_main_menu(self) -> None:
        self.stack.clear()  # first, so that the menu knows of the run that this ends
        self.stack.push(self._main_menu(self))

    def open_menu(self, *, recall: bool, game: str | None) -> None:
        """With `recall`, a person finds their last choices: those for `game`, if it is named."""
        stored = self.records.progress.peek().choices if recall and self.attended else []
        last = [each for each in stored if game in (None, each.game)][-1:]
        self.selection = (last and restored(last[0], self.registry)) or self.selection
        self.selection = self.selection_for(self.selection.game.name)
        self.show_main_menu()

    def push(self, screen: Screen) -> None:
        self.stack.push(screen)

    def pop(self) -> None:
        self.stack.pop()

    def play(self, game: Game[Any]) -> None:
        file = MapFile(name=game.layout.name, path=Path(game.layout.source))
        self.start(Selection(game=type(game), map=file, trial=Trial(game, self.stack.top)))

    def solve(self, game: Game[Any]) -> Future[Solution]:
        return Search(game, best_plan)

    def pick_map(self, then: Callable[[Path], object]) -> None:
        def maps_in(folder: Path) -> list[Path]:
            with suppress(CavernaError):  # there are none
                return [file.path for file in find_maps(folder, [], games=self.registry.games)]
            return []

        self.push(file_menu(self.stack, "Open a map", Path(), maps_in, then))

    def choose_map(self, path: Path) -> None:
        file = MapFile(name=path.name, path=path)
        kind, _ = read_map(file, None, self.registry)
        selection = self.selection_for(kind.name, file)
        self.load(selection)  # so that a fault is reported now, while another map can be picked
        self.selection = selection

    @property
    def patience(self) -> float | None:
        """Seconds to wait for the solver in silence. A script's next key needs the answer."""
        return _PATIENCE if self.attended else None

    def selection_for(self, name: str, file: MapFile | None = None) -> Selection:
        """The choices for a game: the present ones, else a person's last, else its own."""
        selection = self.selection
        if selection.game.name != name:
            game, stored = self.registry.games[name], self.records.progress.peek().choices
            last = [restored(each, self.registry) for each in stored if each.game == name]
            if self.attended and last and last[0]:
                selection = last[0]
            else:
                selection = Selection(game=game, map=file or default_map(game, self.registry))
        selection = replace(selection, map=file or selection.map)
        return selection.with_menu_defaults() if self.attended else selection

    def map_sets(self) -> list[MapSet]:
        """The chosen game's, beginning with the one that it starts on."""
        game = self.selection.game
        sets = [each for each in self.registry.map_sets if each.game == game.name and each.paths]
        return sorted(sets, key=lambda each: game.default_map not in each.maps)

    def load(self, selection: Selection) -> Game[Any]:
        if selection.trial:
            return selection.trial.game
        kind, layout = read_map(selection.map, selection.game.name, self.registry)
        return kind(layout, selection.settings)

    def agent(self, match: Match[Any], selection: Selection, seat: int) -> Agent:
        spec = AgentSpec.parse(selection.agents[seat], self.registry)

        def crashed(error: BaseException) -> Exception:
            return AgentCrashed(spec.crash_report(error, match, selection.run_command(match.seed)))

        try:
            controller = start_agent(spec, match, seat)
        except CavernaError:
            raise
        except (Exception, SystemExit) as error:
            raise crashed(error) from None
        return Agent(match, seat, self.clock, spec.name, controller, crashed)

    def seats(self, match: Match[Any], selection: Selection) -> Seats:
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
