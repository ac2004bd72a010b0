"""The strong agent: it searches the game's own rules, with its own guesses at chance."""

from functools import cache

from caverna import Controller, Observation
from caverna_pacman import PacManState
from caverna_pacman_agents.aims import choose_aim
from caverna_pacman_agents.beam import Beam, Line
from caverna_pacman_agents.model import without_far_ghosts
from caverna_pacman_agents.nearby import Surroundings
from caverna_pacman_agents.trials import HORIZON, SAFE, Trials


class Lookahead(Controller):
    name = "lookahead"
    summary = "Searches the coming turns for the most points that it can live to score"
    games = ("pacman",)
    needs_state = True

    def __init__(self) -> None:
        self._surroundings = cache(Surroundings)

    def act(self, observation: Observation) -> str:
        game, rng = observation.game, observation.rng
        around = self._surroundings(game.maze_in(observation.state))
        aim = choose_aim(game, around, observation.state, observation.turn)
        state = without_far_ghosts(around, observation.state, HORIZON)
        line = _safest(
            Beam(game, around.maze, rng, aim).best_lines(state), Trials(game, rng), state
        )
        observation.mark(line.path)
        return line.first


def _safest(lines: list[Line], trials: Trials, state: PacManState) -> Line:
    """The first line whose first action is safe. If none is safe, the least risky."""
    risky = []
    for line in lines:
        turns = trials.turns_survived(state, line.first)
        if turns == SAFE:
            return line
        risky.append((turns, line))
    return max(risky, key=lambda pair: pair[0])[1]
