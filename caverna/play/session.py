"""What the screens of one sitting share."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any

from caverna.agents.crash import AgentCrashed
from caverna.agents.spec import AgentSpec
from caverna.engine.game import Game
from caverna.engine.match import Match
from caverna.engine.navigator import Navigator
from caverna.frontend.clock import Clock
from caverna.frontend.screen import ScreenStack
from caverna.game_loading import default_map, read_map
from caverna.isolation.in_process import start_agent
from caverna.maps.sets import MapFile, MapSet
from caverna.play.choices import restored
from caverna.play.match.players import Agent
from caverna.play.menu import Entry
from caverna.play.records import Records
from caverna.play.selection import Selection
from caverna.plugin.registry import Registry
from caverna.replays.recorder import Recorder
from caverna.support.errors import CavernaError

_PATIENCE = 0.03


class Session(ABC):
    """Screens lead to one another through the two abstract methods, and so need no imports."""

    def __init__(
        self,
        registry: Registry,
        clock: Clock,
        selection: Selection,
        *,
        navigator: str,
        recorder: Recorder,
        seed: int | None,
        attended: bool,
    ) -> None:
        self.registry, self.clock, self.selection, self.seed = registry, clock, selection, seed
        self.attended = attended
        """Whether a person types the keys. A script is asked nothing and kept waiting nowhere."""
        self.navigator: type[Navigator] = registry.navigators[navigator]
        self.stack = ScreenStack()
        self.records = Records(registry, recorder)
        self.solutions_seen: set[tuple[str, ...]] = set()
        """The rows of each map whose solution has been shown."""

    @abstractmethod
    def start(
        self,
        selection: Selection | None = None,
        game: Game[Any] | None = None,
        *,
        resume: bool = False,
    ) -> None:
        """Begin a match, or `resume` the last run. If it cannot begin, nothing changes."""

    @abstractmethod
    def show_main_menu(self) -> None: ...

    @property
    def patience(self) -> float | None:
        """Seconds to wait for the solver in silence. A script's next key needs the answer."""
        return _PATIENCE if self.attended else None

    def extra(self, entry: Entry) -> Entry:
        """A row that only its letter picks in a script, whose arrows count on the basic rows."""
        return entry._replace(by_letter=not self.attended)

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
        if self.attended:  # a script's arrows count on the order of the names
            sets.sort(key=lambda each: game.default_map not in each.maps)
        return sets

    def load(self, selection: Selection) -> Game[Any]:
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
