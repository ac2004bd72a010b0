"""When the next turn is due: a steady beat, with pause, step and speed for a watcher."""

from typing import Any

from caverna.engine.match import Match
from caverna.frontend.clock import Clock

_WATCHED_TURNS_PER_SECOND = 6  # for a game that has no pace of its own
_SPEEDS = (0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32)
_LONGEST_CATCH_UP = 0.1

WATCH_HINTS = (("space", "pause"), (".", "step"), ("+ -", "speed"))


class Pace:
    def __init__(self, clock: Clock, match: Match[Any]) -> None:
        self._clock = clock
        # If players move one at a time, each of them moves as often as a single player would.
        share = match.players / max(len(match.waiting_for), 1)
        self._turns_per_second = match.game.turns_per_second or _WATCHED_TURNS_PER_SECOND * share
        self.speed: float = 1
        self.paused = False
        self._stepping = False
        self._due = 0.0

    @property
    def deadline(self) -> float | None:
        if self._stepping:
            return self._clock.now()
        return None if self.paused else self._due

    @property
    def is_due(self) -> bool:
        return self._stepping or (not self.paused and self._due <= self._clock.now())

    @property
    def status(self) -> tuple[str, str]:
        return "Speed", "paused" if self.paused else f"x{self.speed:g}"

    def restart(self) -> None:
        """After a break, the next turn is a whole beat away."""
        self._due = self._clock.now() + self._interval

    def advance(self) -> None:
        """Count from when the turn was due, not from now, or every delay would add up."""
        self._stepping = False
        if self._clock.now() - self._due > _LONGEST_CATCH_UP:
            self.restart()
        else:
            self._due += self._interval

    def key(self, key: str) -> bool:
        """Obey a watcher's key. False if it is none of them."""
        if key in ("space", "p"):
            self.paused = not self.paused
        elif key in (".", "right"):
            self.paused = self._stepping = True
        elif key in ("+", "=", "up"):
            self.speed = min((s for s in _SPEEDS if s > self.speed), default=self.speed)
        elif key in ("-", "down"):
            self.speed = max((s for s in _SPEEDS if s < self.speed), default=self.speed)
        else:
            return False
        self.restart()
        return True

    @property
    def _interval(self) -> float:
        return 1 / (self._turns_per_second * self.speed)
