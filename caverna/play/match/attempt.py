"""One try at a map: its match, what has been seen, the turns to undo or redo, and the help used."""

from typing import Any

from caverna.engine.game import Step
from caverna.engine.match import Match, Result
from caverna.engine.scene import Scene
from caverna.play.match.messages import Messages
from caverna.play.match.minimap import ExploredMap
from caverna.play.saves.progress import Run
from caverna.play.selection import Selection, is_solitaire

UNDO, HINTS, AI = "undo", "hints", "the AI"
"""The aids that a result is marked with."""

_LONG_TURNS, _LONG_SECONDS = 20, 5


class Attempt:
    def __init__(self, match: Match[Any], selection: Selection) -> None:
        self.match, self.selection = match, selection
        self.game = match.game.for_player(selection.seat)
        self.messages = Messages(self.game)
        has_map = is_solitaire(self.game) and any(tile.unseen for tile in self.game.tiles)
        self.explored = ExploredMap(self.game, match.start) if has_map else None
        self.aids = {AI} if selection.watch else set()
        self.by_person = not selection.watch
        """Whether a person has had the seat. A match that is only watched keeps no history."""
        self.is_shared = len(selection.people) > 1
        """Whether several people play it at one keyboard."""
        self.saved: Run | None = None
        """The run as it was last saved."""
        self.was_restarted = False
        self._history: dict[int, tuple[Any, object]] = {}
        """The state and the checkpoint of each turn."""
        self._undone: list[str] = []
        """The actions that redo would play, the next one last."""
        self.remember()

    @property
    def result(self) -> Result | None:
        """That of the person's seat."""
        return self.match.results[self.selection.seat] if self.match.result else None

    @property
    def is_own_work(self) -> bool:
        """Whether one person has played every turn of the seat, so that the result is theirs."""
        return AI not in self.aids and not self.is_shared

    @property
    def is_long(self) -> bool:
        """Whether it is so long that we ask before we end it."""
        pace = self.game.turns_per_second
        enough = _LONG_SECONDS * pace if pace else _LONG_TURNS
        return self.by_person and self.match.result is None and self.match.turn >= enough

    @property
    def can_undo(self) -> bool:
        result = self.match.result
        return self.match.turn - 1 in self._history and not (result and result.outcome == "won")

    @property
    def action_to_redo(self) -> str | None:
        return self._undone[-1] if self._undone else None

    @property
    def states(self) -> list[Any]:
        """The states that undo can reach, and then the present one."""
        return [state for state, _ in self._history.values()]

    def board(self) -> Scene:
        """People who take turns see it from the seat of the one to move."""
        match, game = self.match, self.game
        if self.is_shared:
            movers = [seat for seat in match.waiting_for if seat in self.selection.people]
            game = match.game.for_player(movers[0]) if movers else game
        if not self.by_person or (self.is_shared and game.turns_per_second):
            return match.game.scene(match.state)
        return (game.scene_in_fog if self.selection.fog else game.scene)(match.state)

    def known_ground(self) -> ExploredMap:
        """All that the player has seen. In a game that hides no cell, that is the board."""
        if self.explored:
            return self.explored
        ground = ExploredMap(self.game, self.match.state)
        ground.see(self.board(), self.match.state, self.match.turn)
        return ground

    def follow(self, step: Step[Any]) -> None:
        self.messages.follow(step)
        if self._undone and self._undone.pop() != self.match.actions[-1]:
            self._undone.clear()
        self.remember()

    def remember(self) -> None:
        match = self.match
        if self.by_person and self.selection.is_puzzle:
            self._history[match.turn] = match.state, match.checkpoint()
        if self.explored:
            self.explored.see(self.board(), match.state, match.turn)

    def go_back(self, turn: int) -> None:
        self._undone += reversed(self.match.actions[turn:])
        for later in range(turn + 1, self.match.turn + 1):
            del self._history[later]
        self.match.rewind(self._history[turn][1])
        self.aids.add(UNDO)
        self.messages.clear(turn)
        self.messages.tell(f"Back at {f'turn {turn}' if turn else 'the start'}. Press y to redo.")
        if self.explored:
            self.explored.rewind(turn)
        self.remember()
