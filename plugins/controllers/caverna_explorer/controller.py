"""Carries out the strategy's tasks, one turn at a time."""

from collections import deque
from itertools import islice

from caverna import RESIGN, Controller, Observation
from caverna_explorer.memory import MONSTER, STEPS, Memory, Place
from caverna_explorer.strategy import Strategy

_WAYS = {step: way for way, step in STEPS.items()}
_MOST_MARKS = 20


class Explorer(Controller):
    name = "explorer"
    summary = "Maps the cave as it goes and thinks before it shoots; plays under --fog"
    games = ("cave",)

    def __init__(self) -> None:
        self._memory = Memory()
        self._tasks = Strategy(self._memory).tasks()
        self._purpose = ""
        self._walk: deque[Place] = deque()
        self._only_to_look = False

    def act(self, observation: Observation) -> str:
        memory = self._memory
        memory.look(observation.view)
        if not self._walk or (self._only_to_look and self._walk[-1] not in memory.unexplored):
            self._purpose, walk = next(self._tasks)
            self._walk = deque(walk)
            self._only_to_look = bool(walk) and walk[-1] in memory.unexplored
        observation.say(self._purpose)
        if not self._walk:
            return RESIGN
        self._show_walk(observation)
        ahead = self._walk.popleft()
        way = _WAYS[ahead - memory.here]
        if memory.marks[ahead] == MONSTER:  # a cell next to the caver is always in sight
            self._walk.clear()
            return f"shoot-{way}"
        memory.here, memory.heading = ahead, ahead - memory.here
        return way

    def _show_walk(self, observation: Observation) -> None:
        # Marks are cells of the view under fog, and of the map without. No choice depends on this.
        game = observation.game
        caver = game.position(observation.state) if game else observation.view.position
        shift = complex(*caver) - self._memory.here
        shown = [place + shift for place in islice(self._walk, _MOST_MARKS)]
        observation.mark([(int(place.real), int(place.imag)) for place in shown])
