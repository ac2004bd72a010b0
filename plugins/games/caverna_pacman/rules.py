"""The rules on one map with its settings, and how a life and a level begin."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import cycle, islice

from caverna import Layout, Settings
from caverna_pacman import campaign
from caverna_pacman.behaviours import Behaviour
from caverna_pacman.board import Board
from caverna_pacman.modes import Schedule
from caverna_pacman.options import SPEEDS, TOP_SPEED
from caverna_pacman.state import PacManState


class Level:
    """What stays the same for the length of a level."""

    __slots__ = ("behaviours", "board", "maze_number", "schedule")

    def __init__(
        self, board: Board, maze_number: int, schedule: Schedule, line_up: Sequence[Behaviour]
    ) -> None:
        self.board, self.maze_number, self.schedule = board, maze_number, schedule
        self.behaviours = tuple(islice(cycle(line_up), len(board.posts)))


class Rules:
    def __init__(self, layout: Layout, settings: Settings, line_up: Sequence[Behaviour]) -> None:
        self._settings, self._line_up = settings, line_up
        self.cherry_odds: float = settings["CherryProbability"]
        self.last_level: int | None = settings["levels"]
        self.has_cherries: bool = settings["Cherries"] == "ON"
        self.cherries_are_timed: bool = settings["TimedCherries"] == "ON"
        self.turn_cost: float = settings["TurnCost"]
        self.is_campaign: bool = settings["Campaign"] == "ON"
        self._board = cache(lambda number: Board(campaign.maze(number) if number else layout))
        self._shared_level = cache(self._new_level)
        self.level = lru_cache(8)(self._find_level)
        """The `Level` with a number."""
        speed = settings["GhostSpeed"]
        speed = SPEEDS[settings["Difficulty"]] if speed is None else speed
        self.start = self._begin(1, 0, settings["lives"], speed)

    def next_life(self, state: PacManState) -> PacManState:
        fresh = self._begin(state.level, state.score, state.lives, state.ghost_speed)
        return fresh._replace(food=state.food, dots_left=state.dots_left)

    def next_level(self, state: PacManState) -> PacManState:
        # Multiplying gives the same bits on every platform, which `**` does not promise.
        speed = state.ghost_speed * self._settings["GhostSpeedIncrement"]
        speed += self._stage(state.level + 1).more_speed
        return self._begin(state.level + 1, state.score, state.lives, min(speed, TOP_SPEED))

    def _begin(self, level: int, score: int, lives: int, ghost_speed: float) -> PacManState:
        board = self.level(level).board
        return PacManState(
            position=board.start,
            heading="left",
            ghosts=board.ghosts,
            food=board.food,
            dots_left=board.dot_count,
            score=score,
            lives=lives,
            level=level,
            ghost_speed=ghost_speed,
        )

    def _stage(self, level: int) -> campaign.Stage:
        return campaign.STAGES[min(level, len(campaign.STAGES)) - 1 if self.is_campaign else 0]

    def _find_level(self, number: int) -> Level:
        maze_number = campaign.maze_number(number) if self.is_campaign else 0
        return self._shared_level(maze_number, self._stage(number))

    def _new_level(self, maze_number: int, stage: campaign.Stage) -> Level:
        line_up = [dict(stage.replaced).get(each.name, each) for each in self._line_up]
        schedule = Schedule(self._settings, stage.time_share)
        return Level(self._board(maze_number), maze_number, schedule, line_up)
