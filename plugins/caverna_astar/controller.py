"""The agent that plans the whole game, and then follows its plan."""

from caverna import RESIGN, Budget, Cell, Controller, Observation, Solution, solve
from caverna_astar.planning import in_turns, problem_of, route_of

# Counts, not seconds, so that a seed fixes the match on any machine.
_WORK_TO_OPTIMISE = 600_000
_WORK_AFTER_A_MISHAP = 100_000  # chance may spoil plan after plan, and a match has only so long
_WORK_TO_DECIDE = 10_000_000
_CELLS_SHOWN = 200


class AStar(Controller):
    name = "astar"
    summary = "Plays the fewest turns that it can find, or proves that there is no solution"
    needs_state = True

    def __init__(self) -> None:
        self._plan: tuple[str, ...] = ()
        self._route: list[Cell] = []
        self._is_optimal = False
        self._planned_on = 0
        self._next_turn = 0

    def act(self, observation: Observation) -> str:
        if not self._is_on_course(observation):
            solution = self._make_plan(observation)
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

    def _is_on_course(self, observation: Observation) -> bool:
        """Not if someone else has played meanwhile, or chance has moved the player."""
        done = observation.turn - self._planned_on
        return (
            observation.turn == self._next_turn
            and done < len(self._plan)
            and observation.game.position(observation.state) == self._route[done]
        )

    def _make_plan(self, observation: Observation) -> Solution:
        game, state = observation.game, observation.state
        problem = problem_of(game, state)
        is_mishap = bool(self._plan) and observation.turn == self._next_turn
        work = _WORK_AFTER_A_MISHAP if is_mishap else _WORK_TO_OPTIMISE
        solution = solve(problem, Budget(work=work))
        if solution.status == "unknown":
            problem = problem_of(game, state)
            solution = solve(problem, Budget(work=_WORK_TO_DECIDE), first_plan=True)
        self._plan, self._is_optimal = solution.plan or (), solution.optimal
        self._route = route_of(self._plan, problem, game, state)
        self._planned_on = observation.turn
        return solution
