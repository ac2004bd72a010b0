"""What the last turns had to say: a line of words, and captions on the board."""

from typing import Any

from caverna.engine.game import Game, Step
from caverna.engine.match import narrate
from caverna.engine.maze import Cell

# In a real-time game a turn is too short to read anything, so news lasts for these seconds.
_SECONDS_A_MESSAGE, _SECONDS_A_CAPTION = 2, 1


class News:
    def __init__(self, game: Game[Any]) -> None:
        self._turns_a_second = game.turns_per_second or 0
        self.message = ""
        self._message_turns = 0.0
        self._captions: list[tuple[tuple[Cell, str], float]] = []

    @property
    def captions(self) -> list[tuple[Cell, str]]:
        return [caption for caption, _ in self._captions]

    def tell(self, message: str) -> None:
        self.message, self._message_turns = message, _SECONDS_A_MESSAGE * self._turns_a_second

    def follow(self, step: Step[Any]) -> None:
        self._message_turns -= 1
        if (told := narrate(step)) or self._message_turns <= 0:
            self.tell(told)
        lasting = _SECONDS_A_CAPTION * self._turns_a_second
        self._captions = [(caption, turns - 1) for caption, turns in self._captions if turns > 1]
        for event in step.events:
            match getattr(event, "caption", None):  # a game may mean something else by the name
                case ((int(x), int(y)), str(text)):
                    self._captions.append((((x, y), text), lasting))

    def clear(self) -> None:
        self.message, self._captions = "", []
