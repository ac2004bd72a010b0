"""The agent that plans the whole game, and then follows its plan."""

from collections.abc import Iterator
from random import Random
from typing import Any

from caverna import RESIGN, Budget, Cell, Controller, Game, Observation, Solution, solve
from caverna_astar.long_search import search_in_shares
from caverna_astar.planning import in_turns, problem_of, route_of

# Counts, not seconds, so that a seed fixes the match on any machine. A unit of a cave takes up to
# 3 microseconds, and a tournament allows one second a turn and ten more in all.
_WORK_TO_OPTIMISE = 600_000
_WORK_A_CELL, _MOST_WORK = 15, 1_400_000  # a large map needs more, just to be measured
_WORK_AFTER_A_MISHAP = 100_000  # chance may spoil plan after plan, and a match has only so long
_WORK_TO_DECIDE = 15_000_000
_WORK_WHILE_WAITING = 150_000  # a turn
_CELLS_SHOWN = 200

_Planning = Iterator[tuple[Solution, list[Cell]] | None]
"""`None` after each turn's work, and last the solution with its route. Dropping it ends it."""


class AStar(Controller):
    name = "astar"
    summary = "Plays the fewest turns that it can find, or proves that there is no solution"
    needs_state = True
    plays_alone = True

    def __init__(self) -> None:
        self._plan: tuple[str, ...] = ()
        self._route: list[Cell] = []
        self._is_optimal = False
        self._planned_on = 0
        self._next_turn = 0
        self._unfinished: tuple[Any, _Planning] | None = None
        """A search that goes on next turn, and the state that it is for."""

    def act(self, observation: Observation) -> str:
        if not self._is_on_course(observation):
            planning = self._resume_or_start(observation)
            while (answer := next(planning)) is None:
                if wait := _way_to_wait(observation.game, observation.state):
                    self._plan, self._unfinished = (), (observation.state, planning)
                    observation.say("Still searching.")
                    return wait
            solution, self._route = answer
            self._plan, self._is_optimal = solution.plan or (), solution.optimal
            self._planned_on = observation.turn
            if not solution.plan:
                verdict = "No solution" if solution.status == "unsolvable" else "No plan found"
                observation.say(f"{verdict}: {solution.reason}.")
                return RESIGN
        done = observation.turn - self._planned_on
        quality = "the fewest possible" if self._is_optimal else "the best found"
        observation.say(f"{in_turns(len(self._plan) - done)} to go, {quality}.")
        observation.mark(self._route[done + 1 : done + 1 + _CELLS_SHOWN])
        self._next_turn = observation.turn + 1
        return self._plan[done]

    def close(self) -> None:
        self._unfinished = None

    def _is_on_course(self, observation: Observation) -> bool:
        """Not if someone else has played meanwhile, or chance has moved the player."""
        done = observation.turn - self._planned_on
        return (
            observation.turn == self._next_turn
            and done < len(self._plan)
            and observation.game.position(observation.state) == self._route[done]
        )

    def _resume_or_start(self, observation: Observation) -> _Planning:
        unfinished, self._unfinished = self._unfinished, None
        if unfinished and unfinished[0] == observation.state:
            return unfinished[1]
        is_mishap = bool(self._plan) and observation.turn == self._next_turn
        layout = observation.game.layout
        work = max(_WORK_TO_OPTIMISE, min(_WORK_A_CELL * layout.width * layout.height, _MOST_WORK))
        work = _WORK_AFTER_A_MISHAP if is_mishap else work
        return _planning(observation.game, observation.state, work)


def _planning(game: Game[Any], state: Any, work: int) -> _Planning:
    """The best plan that `work` finds. Failing that, any plan, at a pace that a turn allows."""
    problem = problem_of(game, state)
    solution = solve(problem, Budget(work=work))
    if solution.status == "unknown":
        problem = problem_of(game, state)
        solution = yield from search_in_shares(problem, _WORK_TO_DECIDE, _WORK_WHILE_WAITING)
    yield solution, route_of(solution.plan or (), problem, game, state)


def _way_to_wait(game: Game[Any], state: Any) -> str | None:
    """An action that changes nothing, such as a step into a wall."""
    return next((a for a in game.actions if game.step(state, a, Random(0)).state == state), None)
