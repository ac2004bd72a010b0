"""The contract of a game: pure rules, bound to one map and its settings."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, Literal, TypeVar

from caverna.engine import codec
from caverna.engine.chance import NoChance
from caverna.engine.keys import KeyMap
from caverna.engine.layout import Layout, MapFormat
from caverna.engine.maze import DIRECTIONS, Cell, Maze
from caverna.engine.options import Option, Settings
from caverna.engine.scene import Frame, Scene, Tile
from caverna.engine.search import SearchProblem
from caverna.engine.stepwise import StepwiseProblem
from caverna.support.errors import CavernaError

State = TypeVar("State")


class Event:
    """Something that happened in a step. Subclass it for each kind."""

    __slots__ = ()

    caption: tuple[Cell, str] | None = None
    """If set, a map cell and a few characters to show over it for a moment, such as the points."""

    def __str__(self) -> str:
        """What the message line says about it, if anything."""
        return ""


# Step and View are made every turn, and a frozen dataclass takes three times as long to make.
@dataclass(kw_only=True, slots=True)
class Step(Generic[State]):
    """What one turn led to."""

    state: State
    """The state after the turn."""
    events: tuple[Event, ...] = ()
    """What happened on the way, in order."""


@dataclass(kw_only=True, slots=True)
class View:
    """What the player sees, as plain data."""

    rows: tuple[str, ...]
    """One tile glyph a cell."""
    position: Cell
    """The player's place in `rows`."""
    facts: Mapping[str, int]
    """Numbers that the player is told, under the same names every turn."""


@dataclass(frozen=True, kw_only=True)
class Target:
    """A kind of thing that the navigator can lead to."""

    name: str
    """What one of them is called."""
    cells: frozenset[Cell]
    """Where they are now."""
    verb: str = "go"
    """What the player does from the cell beside it, such as "go" or "shoot"."""
    counted_as: str = ""
    """A label for the status line, which then shows how many are left and can be walked to."""


class Game(ABC, Generic[State]):
    """The rules of a game, on one map and with one choice of settings.

    A state is immutable and hashable, and holds only what changes: no terrain and no seed.
    """

    name: ClassVar[str]
    """What `--game` calls it."""
    summary: ClassVar[str] = ""
    """One line, for lists and menus."""
    guide: ClassVar[str] = ""
    """The rules in a few lines, for the help page."""
    rules_version: ClassVar[int] = 1
    """Raise this number when the same actions no longer give the same match."""
    formats: ClassVar[tuple[MapFormat, ...]]
    """The kinds of map file that it reads."""
    tiles: ClassVar[tuple[Tile, ...]]
    """Every tile that a scene can hold."""
    options: ClassVar[tuple[Option, ...]] = ()
    """What `--set` and a settings file can change."""
    actions: ClassVar[tuple[str, ...]] = tuple(DIRECTIONS)
    """Every action that `step` takes."""
    keys: ClassVar[KeyMap] = KeyMap()
    """How a person chooses among the actions."""
    turns_per_second: ClassVar[float | None] = None
    """None for a game that waits for the player."""
    players: ClassVar[int] = 1
    """How many seats there are, each with its own agent. With several, override `for_player`."""
    seat_names: ClassVar[tuple[str, ...]] = ()
    """The labels of the seats in its status, such as "Blue". A report adds the agents' names."""
    hidden_information: ClassVar[bool] = False
    """The player must not learn what the scene hides, so there is no undo, par or solution."""
    keeps_scores: ClassVar[bool] = False
    """Whether a person's results go into the table of best scores."""
    default_map: ClassVar[str] = ""
    """The bundled map to play when none is named; otherwise the game's first."""
    default_agent: ClassVar[str] = "astar"
    """The agent that takes over when a person asks for help, and the opponent if none is named."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        # `astar` cannot plan against an opponent.
        if "for_player" in vars(cls) and cls.default_agent == Game.default_agent:
            cls.default_agent = "mcts"

    def __init__(self, layout: Layout, settings: Settings) -> None:
        """Refuse a map with `raise layout.error(cell, cause)`."""
        if self.players > 1 and type(self).for_player is Game.for_player:
            raise CavernaError(
                f"the game {self.name} sets `players = {self.players}` and has no `for_player`. "
                "Add that method to give each player a seat, or remove `players` if one agent "
                "moves for every side."
            )
        self.layout = layout
        """The map."""
        self.settings = settings
        """A value for each of the `options`."""

    @abstractmethod
    def start(self) -> State:
        """The state before the first turn."""

    @abstractmethod
    def step(self, state: State, action: str, rng: Random) -> Step[State]:
        """Play one turn. It must do no I/O, read no clock, and draw only with `rng.random()`."""

    @abstractmethod
    def outcome(self, state: State) -> Literal["won", "lost", "drawn"] | None:
        """None while the game goes on. Only a game with seats can be drawn."""

    @abstractmethod
    def position(self, state: State) -> Cell:
        """The player's cell on the map."""

    @abstractmethod
    def scene(self, state: State) -> Scene:
        """The grid and status that the player sees."""

    def deal(self, rng: Random) -> State:
        """The state in which a match begins. Override it to draw one, with `rng.random()`.

        The match's seed fixes `rng`. `start` is then only a sample, for previews and checks.
        """
        return self.start()

    def for_player(self, player: int) -> "Game[State]":
        """The same rules from one seat: its view, position, useful actions, outcome and score.

        Override it to give each of the `players` a seat. Seats count from 0.
        """
        return self

    def to_move(self, state: State) -> int:
        """The player whose turn it is, when they move one at a time."""
        return 0

    def movers(self, state: State) -> tuple[int, ...]:
        """The seats that choose an action for this turn."""
        return (self.to_move(state),)

    def step_all(self, state: State, actions: Mapping[int, str], rng: Random) -> Step[State]:
        """One turn, from an action for each of the `movers`. Override it if there are several."""
        (action,) = actions.values()
        return self.step(state, action, rng)

    def chances(self, state: State, action: str) -> Sequence[tuple[float, Step[State]]]:
        """Every result of `step`, with its probability. Override it if `step` uses `rng`."""
        rng = NoChance(f"{self.name} has chance, and no `chances` that lists what it can bring.")
        return ((1.0, self.step(state, action, rng)),)

    def useful_actions(self, state: State) -> tuple[str, ...]:
        """The actions that do something now."""
        return self.actions

    def score(self, state: State, turns: int) -> float:
        """Higher is better. By default only a win scores, and a quicker win scores more."""
        return round(100_000 / (100 + turns), 6) if self.outcome(state) == "won" else 0

    def view(self, state: State) -> View:
        """What an agent sees. Override it to add facts, or for speed."""
        scene, (x, y) = self.scene(state), self.position(state)
        position = x - scene.origin[0], y - scene.origin[1]
        return View(rows=_glyphs(scene), position=position, facts={})

    def view_without_fog(self, state: State) -> View:
        """What an agent sees without `--fog`. Override it if that is more than `view` shows."""
        return self.view(state)

    def overview(self, state: State) -> tuple[str, ...]:
        """The whole map, one glyph a cell. Override it if the scene hides something."""
        return _glyphs(self.scene(state))

    def scene_in_fog(self, state: State) -> Scene:
        """What a person sees under `--fog`. Override it if `scene` shows more than `view`."""
        return self.scene(state)

    def opening(self, state: State) -> Iterable[Frame]:
        """An animation to show before play starts."""
        return ()

    def animation(self, before: State, step: Step[State]) -> Iterable[Frame]:
        """Frames to show between `before` and the step's state. The game's clock stops for them."""
        return ()

    def targets(self, state: State) -> Sequence[Target]:
        """What keys 1, 2, 3 lead to: the same kinds in the same order, whatever the state."""
        return ()

    def obstacles(self, state: State) -> frozenset[Cell]:
        """Open cells that a walk must not cross now."""
        return frozenset()

    def maze_in(self, state: State) -> Maze:
        """The walls in that state. Override it if they change, as from one level to the next."""
        return self.maze

    def search_problem(self, state: State) -> SearchProblem[Any] | None:
        """What `solve` and `astar` search. The default suits one seat and no chance."""
        can_be_planned = self.players == 1 and not self.hidden_information
        return StepwiseProblem(self, state) if can_be_planned else None

    def encode(self, state: State) -> Any:
        """The state as JSON data; equal states give equal data."""
        return codec.encode(state)

    def decode(self, data: Any) -> State:
        """The inverse of `encode`."""
        state: State = codec.decoder(self._state_type)(data)
        return state

    @cached_property
    def maze(self) -> Maze:
        """The map's walls, with neighbours and walking distances."""
        return Maze(self.layout.rows, walls=self.layout.format.marks_for("wall"))

    @cached_property
    def turn_limit(self) -> int:
        """The number of turns after which a headless match stops, unless `--max-turns` is given."""
        walls, rows = self.layout.format.marks_for("wall"), self.layout.rows
        return max(1000, 10 * sum(len(row) - sum(map(row.count, walls)) for row in rows))

    @cached_property
    def _state_type(self) -> Any:
        return type(self.start())


def _glyphs(scene: Scene) -> tuple[str, ...]:
    return tuple("".join([tile.glyph for tile in row]) for row in scene.grid)
