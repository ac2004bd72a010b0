"""What all the screens share, from the start of the program to its end."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from caverna.agents.crash import AgentCrashed
from caverna.agents.spec import AgentSpec
from caverna.engine.controller import InteractiveController
from caverna.engine.game import Game
from caverna.engine.match import Match
from caverna.engine.navigator import Navigator
from caverna.engine.scene import Scene
from caverna.engine.search import Solution
from caverna.frontend.clock import Clock
from caverna.frontend.file_menu import file_menu
from caverna.frontend.screen import Screen, ScreenStack
from caverna.frontend.tool import Stage
from caverna.game_loading import default_map, read_map
from caverna.isolation.in_process import start_agent
from caverna.maps.sets import MapFile, find_maps
from caverna.play.match.attempt import HINTS, Attempt
from caverna.play.match.par import Answer, Search, Waiting, best_plan
from caverna.play.match.players import Agent, Person
from caverna.play.match.seats import Seats
from caverna.play.playlist import Playlist
from caverna.play.records import Records, run_path
from caverna.play.saves.choices import restored
from caverna.play.saves.progress import Run
from caverna.play.selection import KEYBOARD, Selection, Trial, is_solitaire
from caverna.plugin.registry import Registry
from caverna.replays.recorder import Recorder
from caverna.replays.replay import Replay
from caverna.support.errors import CavernaError
from caverna.support.seeds import fresh_seed
from caverna.support.textfile import real_path

_SECONDS_TO_WAIT = 0.03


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
        self, selection: Selection, game: Game[Any] | None = None, *, run: Run | None = None
    ) -> None:
        """Begin a match, or continue a saved `run`. If it cannot begin, nothing changes."""
        game = game or self.load(selection)
        attempt = self._continued(run, selection, game) if run else None
        if attempt is None:
            attempt = self._new_attempt(selection, game, self.seed)
            if run:
                attempt.saved = run
                attempt.messages.tell("The map or the saved run has changed, so you start again.")
        screen = self._match_screen(self, attempt)
        if not selection.trial:
            self.selection = selection
        self.stack.clear(above=selection.trial.home if selection.trial else None)
        self.stack.push(screen)
        if self.attended and not run and self.other_run(attempt):
            attempt.messages.tell("You have a saved run on this map. Press Esc to continue it.")

    def other_run(self, attempt: Attempt) -> Run | None:
        """The latest saved run on the same map that is not this attempt's own."""
        selection = attempt.selection
        if selection.watch or selection.trial or not is_solitaire(selection.game):
            return None
        runs = self.records.progress.peek().runs_on(selection.game.name, selection.map)
        return next((run for run in reversed(runs) if run != attempt.saved), None)

    def show_main_menu(self) -> None:
        self.stack.clear()  # first, since this saves the run that the menu will offer
        self.stack.push(self._main_menu(self))

    def open_menu(self, *, recall: bool, game: str | None) -> None:
        """With `recall`, the menu starts from the last choices for `game`, or for any game."""
        self.selection = (recall and self._last_choices(game)) or self.selection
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
        return Search(game, partial(best_plan, game.start()))

    def pick_map(
        self, then: Callable[[Path], object], or_folder: Callable[[Path], object] | None = None
    ) -> None:
        def maps_in(folder: Path) -> list[Path]:
            with suppress(CavernaError):  # there are none
                return [file.path for file in find_maps(folder, [], games=self.registry.games)]
            return []

        self.push(file_menu(self.stack, "Open a map", Path(), maps_in, then, or_folder))

    def choose_map(self, path: Path) -> None:
        file = MapFile(name=path.name, path=real_path(path))
        kind, _ = read_map(file, None, self.registry)
        selection = self.selection_for(kind.name, file)
        self.load(selection)  # so that a fault is reported now, while another map can be picked
        self.selection = selection

    def wait_for(
        self, search: Search[Answer], backdrop: Scene, then: Callable[[Answer], object]
    ) -> None:
        """A person sees "Thinking..." meanwhile. A script's next key waits for the answer."""
        wait([search], _SECONDS_TO_WAIT if self.attended else None)
        self.push(Waiting(self.stack, self.clock, backdrop, search, then))

    def selection_for(self, name: str, file: MapFile | None = None) -> Selection:
        """The present choices if they are for this game; else the last ones, or the defaults."""
        game = self.registry.games[name]
        selection = self.selection if self.selection.game.name == name else self._last_choices(name)
        selection = selection or Selection(game=game, map=file or default_map(game, self.registry))
        selection = replace(selection, map=file or selection.map)
        return selection.with_menu_defaults() if self.attended else selection

    def _last_choices(self, game: str | None) -> Selection | None:
        """For that game, or for the last game played. A script has none."""
        stored = self.records.progress.peek().choices if self.attended else []
        last = [each for each in stored if game in (None, each.game)]
        return restored(last[-1], self.registry) if last else None

    def playlists(self) -> list[Playlist]:
        """The chosen game's sets. That of its default map is first, the player's folder last."""
        game, folder = self.selection.game, self.selection.folder
        sets = [each for each in self.registry.map_sets if each.game == game.name and each.paths]
        sets.sort(key=lambda each: game.default_map not in each.maps)
        return [*map(Playlist.of_set, sets), *([folder] if folder else [])]

    def first_to_play(self, playlist: Playlist) -> MapFile:
        """For a person the first map that is not yet won. A script always gets the same one."""
        unwon = self.records.progress.peek().unwon(playlist) if self.attended else []
        return (unwon or playlist.maps)[0]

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
        people, agents = {}, {}
        if len(selection.people) > 2 and match.game.turns_per_second:
            raise CavernaError("in a real-time game, one keyboard has keys for only two people.")
        for seat in selection.people or [selection.seat]:  # a watcher may take over
            keyboard = self.registry.controllers[KEYBOARD]()
            assert isinstance(keyboard, InteractiveController)
            people[seat] = Person(match, seat, self.clock, keyboard)
        with ExitStack() as on_failure:
            for seat in range(match.players):
                if seat not in selection.people:
                    agents[seat] = self.agent(match, selection, seat)
                    on_failure.callback(agents[seat].close)
            on_failure.pop_all()
        return Seats(match, self.clock, selection.seat, people, agents)

    def _new_attempt(self, selection: Selection, game: Game[Any], seed: int | None) -> Attempt:
        names = enumerate(selection.agent_names)
        agent, *opponents = [KEYBOARD if n in selection.people else name for n, name in names]
        match = Match(
            game,
            seed=fresh_seed() if seed is None else seed,
            max_turns=game.turn_limit if selection.watch else None,
            fog=selection.fog,
            agent=agent,
            opponents=opponents,
            registry=self.registry,
        )
        attempt = Attempt(match, selection)
        if game.layout.rows in self.solutions_seen:
            attempt.aids.add(HINTS)
        return attempt

    def _continued(self, run: Run, selection: Selection, game: Game[Any]) -> Attempt | None:
        """None if the run's file is lost, or if the map or the rules have changed since."""
        try:
            replay = Replay.read(run_path(run))
            settings = replay.game(self.registry).settings  # the settings that the run began with
        except CavernaError:
            return None
        if tuple(replay.setup["rows"]) != game.layout.rows:
            return None
        attempt = self._new_attempt(selection, type(game)(game.layout, settings), replay.seed)
        for step in replay.steps(attempt.match):
            attempt.follow(step)
        attempt.aids.update(run.aids)
        attempt.saved = run
        attempt.messages.tell(f"Continued at turn {attempt.match.turn}.")
        return attempt
