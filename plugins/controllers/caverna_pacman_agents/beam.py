"""A beam search of the forward model for the richest line of play."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from caverna import Cell, Maze
from caverna_pacman import PacMan, PacManState
from caverna_pacman_agents.aims import Aim
from caverna_pacman_agents.model import foresee

_DEPTH = 16
_WIDTH = 10
_PATIENCE = 0.85
"""A reward is multiplied by this for each turn that it lies in the future."""
_STEP_WORTH = 0.1


class Line(NamedTuple):
    """A run of actions, and where it leads."""

    worth: float
    first: str
    path: tuple[Cell, ...]
    state: PacManState
    has_arrived: bool = False
    """It has reached the goal or something as good, so the way to the goal no longer counts."""


class Beam:
    def __init__(self, game: PacMan, maze: Maze, rng: Random, aim: Aim) -> None:
        self._game, self._rng, self._aim = game, rng, aim
        self._actions = game.useful_actions
        self._to_goal = maze.flood([aim.goal], avoid=aim.avoid)

    def best_lines(self, state: PacManState) -> list[Line]:
        """The best line for each first action: the one that lives longest, then scores most."""
        start = Line(0, "", (), state)
        best = {action: (0, start._replace(first=action)) for action in self._actions(state)}
        beam, weight = [start], 1.0
        for depth in range(1, _DEPTH + 1):
            # Lines that end on the same cell mostly go on alike, so keep only the one that scores
            # most.
            at: dict[Cell, Line] = {}
            for line, cleared in self._continuations(beam, weight):
                lived, known = best[line.first]
                if (turns := _DEPTH if cleared else depth, line.worth) > (lived, known.worth):
                    best[line.first] = turns, line
                rival = at.get(line.state.position)
                if not cleared and (rival is None or line.worth > rival.worth):
                    at[line.state.position] = line
            beam = sorted(at.values(), key=lambda line: -line.worth)[:_WIDTH]
            weight *= _PATIENCE
        ranked = sorted(best.values(), key=lambda pair: (-pair[0], -pair[1].worth))
        return [line for _, line in ranked]

    def _continuations(self, beam: list[Line], weight: float) -> Iterator[tuple[Line, bool]]:
        """The lines that are one turn longer and that Pac-Man survives, and whether each wins."""
        for worth, first, path, before, has_arrived in beam:
            for action in self._actions(before):
                after, caught, cleared = foresee(self._game, before, action, self._rng)
                if caught:
                    continue
                gain = self._aim.level if cleared else self._reward(before, after)
                arrives = has_arrived or gain >= 1
                if not (arrives or cleared):
                    gain += _STEP_WORTH * self._steps_nearer(before.position, after.position)
                trail = path if cleared else (*path, after.position)
                yield Line(worth + weight * gain, first or action, trail, after, arrives), cleared

    def _reward(self, before: PacManState, after: PacManState) -> float:
        if after.score == before.score:
            return 0
        aim, ate_dot = self._aim, after.dots_left < before.dots_left
        ate_bonus = not ate_dot and after.food != before.food
        ghosts = after.ghosts_eaten - (0 if ate_bonus else before.ghosts_eaten)
        ate_cherry = after.position == before.cherry
        food = aim.dot * ate_dot + aim.bonus * ate_bonus + aim.cherry * ate_cherry
        return food + aim.ghost * ghosts

    def _steps_nearer(self, before: Cell, after: Cell) -> int:
        flood = self._to_goal
        flood.grow(until=before)
        flood.grow(until=after)
        old, new = flood.distance(before), flood.distance(after)
        return 0 if old is None or new is None else old - new
