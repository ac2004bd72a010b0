"""One go at a map: its match, what has been seen, the turns to take back, and the help used."""

from typing import Any

from caverna.engine.game import Step
from caverna.engine.match import Match
from caverna.engine.scene import Scene
from caverna.play.match.messages import News
from caverna.play.match.minimap import ExploredMap
from caverna.play.selection import Selection

UNDO, HINTS, AI = "undo", "hints", "the AI"
"""The aids that a result is marked with."""

_LONG_TURNS, _LONG_SECONDS = 20, 5


class Attempt:
    def __init__(self, match: Match[Any], selection: Selection) -> None:
        self.match, self.selection = match, selection
        self.game = match.game.for_player(0)
        self.news = News(self.game)
        self.explored = ExploredMap.of(self.game) if selection.is_puzzle else None
        self.aids = {AI} if selection.watch else set()
        self.by_person = not selection.watch
        """Whether a person has had the seat. A match that is only watched keeps no history."""
        self._history: dict[int, tuple[Any, object]] = {}
        """The state and the checkpoint of each turn."""
        self.remember()

    @property
    def is_long(self) -> bool:
        """Whether there is enough of it that a slip of the finger should not end it."""
        pace = self.game.turns_per_second
        enough = _LONG_SECONDS * pace if pace else _LONG_TURNS
        return self.by_person and self.match.result is None and self.match.turn >= enough

    @property
    def can_undo(self) -> bool:
        result = self.match.result
        return self.match.turn - 1 in self._history and not (result and result.outcome == "won")

    @property
    def states(self) -> list[Any]:
        """Those that can be gone back to, and the present one last."""
        return [state for state, _ in self._history.values()]

    def board(self) -> Scene:
        match = self.match
        if not self.by_person:
            return match.game.scene(match.state)
        return (self.game.scene_in_fog if self.selection.fog else self.game.scene)(match.state)

    def follow(self, step: Step[Any]) -> None:
        self.news.follow(step)
        self.remember()

    def remember(self) -> None:
        match = self.match
        if self.by_person and self.selection.is_puzzle:
            self._history[match.turn] = match.state, match.checkpoint()
        if self.explored:
            self.explored.see(match.state, match.turn)

    def go_back(self, turn: int) -> None:
        for later in range(turn + 1, self.match.turn + 1):
            del self._history[later]
        self.match.rewind(self._history[turn][1])
        self.aids.add(UNDO)
        self.news.clear()
        self.news.tell(f"Back at turn {turn}." if turn else "Back at the start.")
        if self.explored:
            self.explored.rewind(turn)
            self.explored.see(self.match.state, turn)
