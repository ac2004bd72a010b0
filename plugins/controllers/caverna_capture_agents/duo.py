"""One bot attacks and the other defends."""

from caverna import Controller, Observation
from caverna_capture_agents import roles
from caverna_capture_agents.situation import Reader


class Duo(Controller):
    name = "duo"
    summary = "An attacker that keeps a way out, and a defender"
    games = ("capture",)

    def __init__(self) -> None:
        self._reader, self._patience = Reader(), roles.Patience()

    def act(self, observation: Observation) -> str:
        now = self._reader.read(observation)
        if now.bot == 1:
            return roles.defend(now, observation.rng)
        return roles.attack(now, observation.rng, self._patience.shunned(now))
