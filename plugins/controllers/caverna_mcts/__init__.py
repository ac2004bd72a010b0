"""An agent for any game: Monte Carlo tree search through the game's own forward model."""

from collections import Counter

from caverna import Cell, Controller, Observation, hookimpl
from caverna_mcts.search import Search

__all__ = ["MonteCarlo"]


class MonteCarlo(Controller):
    """The agent `mcts`. Subclass it and set `steps` to make it stronger or quicker."""

    name = "mcts"
    summary = "Monte Carlo tree search, for any game"
    needs_state = True
    steps = 1500
    """The turns that it simulates for each move. A subclass may take more."""

    def __init__(self) -> None:
        self._visits: Counter[Cell] = Counter()

    def act(self, observation: Observation) -> str:
        self._visits[observation.game.position(observation.state)] += 1
        if len(observation.actions) == 1:
            return observation.actions[0]
        return Search(observation, self._visits).best_action(self.steps)


@hookimpl
def caverna_controllers() -> list[type[Controller]]:
    return [MonteCarlo]
