"""The message line, its history, and captions on the board."""

from collections import deque
from typing import Any

from caverna.engine.game import Game, Step
from caverna.engine.match import narrate
from caverna.engine.maze import Cell

# In a real-time game a turn is too short to read anything, so the words stay for longer.
_SECONDS_A_MESSAGE, _SECONDS_A_CAPTION = 2, 1
_MESSAGES_KEPT = 500


class Messages:
    def __init__(self, game: Game[Any]) -> None:
        self._turns_a_second = game.turns_per_second or 0
        self.latest = ""
        self.history: deque[tuple[int, str]] = deque(maxlen=_MESSAGES_KEPT)
        """Each message with its turn, the newest first."""
        self._turn, self._turns_left = 0, 0.0
        self._captions: list[tuple[tuple[Cell, str], float]] = []

    @property
    def captions(self) -> list[tuple[Cell, str]]:
        return [caption for caption, _ in self._captions]

    def tell(self, message: str) -> None:
        self.latest, self._turns_left = message, _SECONDS_A_MESSAGE * self._turns_a_second
        if message:
            self.history.appendleft((self._turn, message))

    def follow(self, step: Step[Any]) -> None:
        self._turn += 1
        self._turns_left -= 1
        if (told := narrate(step)) or self._turns_left <= 0:
            self.tell(told)
        lasting = _SECONDS_A_CAPTION * self._turns_a_second
        self._captions = [(caption, turns - 1) for caption, turns in self._captions if turns > 1]
        self._captions += [(event.caption, lasting) for event in step.events if event.caption]

    def clear(self, turn: int) -> None:
        """Take the message and the captions off the screen. Play goes on from that turn."""
        self._turn, self.latest, self._captions = turn, "", []
