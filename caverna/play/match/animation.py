"""Shows frames one after another."""

import math
from collections import deque
from collections.abc import Iterable

from caverna.engine.scene import Frame
from caverna.frontend.clock import Clock


class Animation:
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
