"""Starts an agent outside a tournament: Python in this process, or a program beside it."""

import random
from typing import Any

from caverna.agents.spec import AgentSpec, ProgramAgent, SourceAgent
from caverna.engine.controller import Controller, Observation
from caverna.engine.headless import seed_global_random
from caverna.engine.match import Match
from caverna.engine.seats import seat_seed


def start_agent(spec: AgentSpec, match: Match[Any], player: int = 0) -> Controller:
    """The controller for one seat, which the caller closes. See `AgentSpec.load` for errors."""
    if isinstance(spec, ProgramAgent):
        from caverna.isolation.program import ProgramController  # slow to import

        return ProgramController(spec, match, player)
    seed_global_random(seat_seed(match.seed, player))
    controller = spec.load(match.game.name, fog=match.fog)
    if isinstance(spec, SourceAgent) and match.players > 1:
        return _WithOwnRandom(controller)
    return controller


class _WithOwnRandom(Controller):
    """Gives a seat the `random` module to itself, as it has in a process of its own."""

    name = "seat"

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._state = random.getstate()

    def act(self, observation: Observation) -> Any:
        random.setstate(self._state)
        action = self._controller.act(observation)
        self._state = random.getstate()
        return action

    def close(self) -> None:
        self._controller.close()
