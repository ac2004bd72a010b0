"""Both bots go for the nearest food."""

from caverna import Controller, Observation
from caverna_capture_agents.situation import Reader


class Eater(Controller):
    name = "eater"
    summary = "Both bots eat the nearest food, and neither defends"
    games = ("capture",)

    def __init__(self) -> None:
        self._reader = Reader()

    def act(self, observation: Observation) -> str:
        now = self._reader.read(observation)
        danger = now.danger()
        if way := now.way_to(now.food, danger):
            return way[0]
        safe = [action for action, cell in now.moves().items() if cell not in danger] or ["stay"]
        return safe[int(observation.rng.random() * len(safe))]
