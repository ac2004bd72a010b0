"""Real-time movement: keep going, and take a turn that was pressed early at the next opening."""

from collections import deque

from caverna import Observation


class Steering:
    def __init__(self) -> None:
        self._heading: str | None = None
        # Two, so that both keys of a quick hook turn count.
        self._wanted: deque[str] = deque(maxlen=2)

    def turn(self, action: str) -> None:
        if not self._wanted or self._wanted[-1] != action:
            self._wanted.append(action)

    def next_action(self, observation: Observation) -> str:
        wanted, possible = self._wanted, observation.actions
        if len(wanted) == 2 and (wanted[0] not in possible or wanted[0] == self._heading):
            wanted.popleft()
        if wanted and wanted[0] in possible:
            self._heading = wanted.popleft()
        if self._heading is not None and self._heading in possible:
            return self._heading
        return observation.game.keys.idle or self._heading or possible[0]
