"""The navigator's part of the screen: the chosen target, the way to it, and the counts."""

from typing import Any

from caverna.engine.match import Match
from caverna.engine.maze import Cell
from caverna.engine.navigator import Navigator


class Navigation:
    def __init__(self, navigator: Navigator, match: Match[Any]) -> None:
        self._navigator, self._match = navigator, match
        names = [target.name for target in navigator.game.targets(match.state)]
        self.keys = {str(number): name for number, name in enumerate(names[:9], start=1)}
        self._chosen: str | None = None
        self.look()

    @property
    def is_complete(self) -> bool:
        return self._survey.complete

    @property
    def reason(self) -> str:
        """Why the chosen target is unreachable, if it is."""
        return self._survey.reason

    @property
    def next_step(self) -> list[tuple[Cell, str]]:
        """The cell that the advice points at, with its direction; or nothing."""
        game, state, direction = self._navigator.game, self._match.state, self._survey.direction
        if not direction or self._match.result:
            return []
        cell = game.maze_in(state).move(game.position(state), direction)
        return [(cell, direction)] if cell else []

    def key(self, key: str) -> bool:
        """Choose a target, or with 0 none. False for any other key."""
        if key != "0" and key not in self.keys:
            return False
        self._chosen = self.keys.get(key)
        self.look()
        return True

    def look(self) -> None:
        self._survey = self._navigator.survey(self._match.state, self._chosen)

    def status(self) -> list[tuple[str, str]]:
        reachable = self._survey.reachable
        lines = [
            (target.counted_as, f"{len(target.cells)} ({reachable.get(target.name, '?')} in reach)")
            for target in self._navigator.game.targets(self._match.state)
            if target.counted_as
        ]
        if self._chosen and not self._match.result:
            lines.append((f"To {self._chosen}", self._survey.advice or "looking..."))
        return lines
