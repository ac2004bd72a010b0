"""Animations, and the countdowns that let a person get ready for a real-time game."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import replace

from caverna.engine.scene import Frame, Scene
from caverna.frontend.clock import Clock
from caverna.play.match.seats import Seats

_SECONDS_A_COUNT = 0.5
_SECONDS_OF_A_LONG_ONE = 0.5  # a real-time game keeps its keys through a shorter animation


class Animation:
    """Shows frames one after another."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._frames: deque[Frame] = deque()
        self._speed: float = 1
        self._frame_ends = 0.0

    def __bool__(self) -> bool:
        return bool(self._frames)

    @property
    def frame(self) -> Frame:
        return self._frames[0]

    @property
    def deadline(self) -> float | None:
        """When the frame now showing is over. None if it stays until it is skipped."""
        return None if self._frame_ends == math.inf else self._frame_ends

    def start(self, frames: Iterable[Frame], speed: float = 1) -> None:
        self._frames, self._speed = deque(frames), speed
        self.rewind_frame()

    def rewind_frame(self) -> None:
        if self._frames:
            self._frame_ends = self._clock.now() + self._frames[0].seconds / self._speed

    def tick(self) -> None:
        if self._frames and self._frame_ends <= self._clock.now():
            self._frames.popleft()
            self.rewind_frame()

    def skip(self) -> None:
        self._frames.clear()


class MatchAnimation(Animation):
    """Adds "Ready!" before a real-time game starts, and a countdown whenever it starts again."""

    def __init__(self, clock: Clock, seats: Seats, *, attended: bool) -> None:
        super().__init__(clock)
        self._seats, self._attended = seats, attended
        self._is_long = True

    @property
    def is_getting_ready(self) -> bool:
        return bool(self) and self.frame.ready

    @property
    def awaits_start(self) -> bool:
        return bool(self) and self.deadline is None

    @property
    def drops_keys(self) -> bool:
        """Keys typed in a long animation are dropped, or they would all act at once after it.

        In a countdown they are kept, so that the player can choose the first direction.
        """
        is_aiming = self._attended and self.is_getting_ready
        return bool(self) and self._seats.in_real_time and self._is_long and not is_aiming

    def open(self, opening: Iterable[Frame], board: Scene) -> None:
        if self._needs_warning:
            ready = Frame(scene=replace(board, banner="Ready!"), seconds=math.inf, ready=True)
            opening = [*(frame for frame in opening if not frame.ready), ready]
        self.start(opening)

    def set_off(self) -> None:
        if self.awaits_start:
            # One person has pressed the key, and another may need a moment.
            self.start(_countdown(self.frame.scene) if self._seats.is_shared else ())
            self._seats.pace.restart()

    def after_turn(self, frames: list[Frame]) -> None:
        self._is_long = sum(frame.seconds for frame in frames) >= _SECONDS_OF_A_LONG_ONE
        if self._is_long and self._seats.in_real_time:
            self._seats.drop_keys()
        if self._needs_warning:
            frames = [new for f in frames for new in (_countdown(f.scene) if f.ready else [f])]
        self.start(frames, self._seats.pace.speed)

    def after_pause(self, board: Scene) -> None:
        is_opening = any(frame.seconds == math.inf for frame in self._frames)
        if self._needs_warning and not is_opening:
            self.start(_countdown(board))

    @property
    def _needs_warning(self) -> bool:
        return self._attended and self._seats.in_real_time


def _countdown(board: Scene) -> list[Frame]:
    scenes = (replace(board, banner=count) for count in "321")
    return [Frame(scene=scene, seconds=_SECONDS_A_COUNT, ready=True) for scene in scenes]
