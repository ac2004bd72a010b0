"""Capture as a game plugin."""

import copy
from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Literal, Self

from caverna import (
    DIRECTION_KEYS,
    Cell,
    Choice,
    Game,
    KeyMap,
    Layout,
    Maze,
    Number,
    Scene,
    Settings,
    Step,
    Target,
    View,
)
from caverna_capture import look, picture
from caverna_capture.board import ACTIONS, FORMAT, STAY, Board
from caverna_capture.picture import next_bot
from caverna_capture.rules import Rules
from caverna_capture.state import TEAMS, CaptureState


class Capture(Game[CaptureState]):
    """Two teams of two bots. Until `for_player` is called, outcomes and scores are team 0's."""

    name = "capture"
    summary = "Two teams: eat their food, and guard your own"
    guide = (
        "You move two bots in turn; the yellow one, a capital letter, is next, and\n"
        "Space leaves it where it is. Blue's home is the left half, Red's the right.\n"
        "Food in the other half is worth 1. At home you eat intruders, for 5 each,\n"
        "and abroad you are eaten. Food that you camp beside for long moves away.\n"
        "The higher score wins, when a half has no food or the rounds run out."
    )
    formats = (FORMAT,)
    tiles = look.TILES
    options = (
        Number(
            name="rounds",
            summary="Moves that each bot has",
            default=300,
            least=1,
            most=1_000_000,
            whole=True,
        ),
        Choice(
            name="camping",
            summary="Whether food moves away from bots that camp beside it",
            default="penalised",
            choices=("penalised", "allowed"),
        ),
    )
    actions = ACTIONS
    keys = KeyMap(keys={**DIRECTION_KEYS, "space": STAY})
    players = 2
    seat_names = TEAMS
    default_agent = "duo"

    def __init__(self, layout: Layout, settings: Settings) -> None:
        super().__init__(layout, settings)
        self._board = Board(layout)
        penalise = settings["camping"] == "penalised"
        self._rules = Rules(self._board, rounds=settings["rounds"], penalise_camping=penalise)
        self._seat: int | None = None
        self._team = 0

    def for_player(self, player: int) -> Self:
        seat = copy.copy(self)
        seat._seat = seat._team = player
        return seat

    def start(self) -> CaptureState:
        return self._rules.start()

    def to_move(self, state: CaptureState) -> int:
        return state.moves & 1

    def step(self, state: CaptureState, action: str, rng: Random) -> Step[CaptureState]:
        return self._rules.step(state, action, rng)

    def chances(
        self, state: CaptureState, action: str
    ) -> Sequence[tuple[float, Step[CaptureState]]]:
        return self._rules.chances(state, action)

    def outcome(self, state: CaptureState) -> Literal["won", "lost", "drawn"] | None:
        left, right = state.food
        if left and right and state.moves < self._rules.last_move:
            return None
        ours, theirs = state.scores[self._team], state.scores[1 - self._team]
        return "won" if ours > theirs else "lost" if ours < theirs else "drawn"

    def score(self, state: CaptureState, turns: int) -> float:
        return state.scores[self._team]

    def position(self, state: CaptureState) -> Cell:
        return state.bots[next_bot(state, self._seat)]

    def useful_actions(self, state: CaptureState) -> tuple[str, ...]:
        return self._board.useful[state.bots[next_bot(state, self._seat)]]

    def home_of(self, cell: Cell) -> int:
        """The team in whose half the cell lies."""
        return self._board.half(cell)

    def view(self, state: CaptureState) -> View:
        return picture.view(self._rules, state, self._seat, fog=True)

    def view_without_fog(self, state: CaptureState) -> View:
        return picture.view(self._rules, state, self._seat, fog=False)

    def scene(self, state: CaptureState) -> Scene:
        over = bool(self.outcome(state))
        return picture.scene(self._rules, state, self._seat, fog=False, over=over)

    def scene_in_fog(self, state: CaptureState) -> Scene:
        over = bool(self.outcome(state))
        return picture.scene(self._rules, state, self._team, fog=not over, over=over)

    def targets(self, state: CaptureState) -> tuple[Target, ...]:
        return (Target(name="food", cells=state.food[1 - self._team]),)

    @cached_property
    def maze(self) -> Maze:
        return self._board.maze

    @cached_property
    def turn_limit(self) -> int:
        return self._rules.last_move
