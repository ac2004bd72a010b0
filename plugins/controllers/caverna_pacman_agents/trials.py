"""How long he can live after an action, over several guesses at the ghosts' chance."""

from random import Random

from caverna_pacman import PacMan, PacManState
from caverna_pacman_agents.model import foresee

_TRIALS = 6
HORIZON = 28
"""Further than the beam sees, so that Pac-Man notices a long dead end before entering it."""
_MOST_STEPS_A_TRIAL = 300
_GOLDEN_RATIO = 0.6180339887498949

SAFE = _TRIALS * HORIZON


class _Rigged(Random):
    """Draws that start from a chosen number."""

    draw = 0.0

    def random(self) -> float:
        draw, self.draw = self.draw, (self.draw + _GOLDEN_RATIO) % 1
        return draw


class Trials:
    """Each trial fixes the random numbers of every turn, or the search could draw until it won."""

    def __init__(self, game: PacMan, rng: Random) -> None:
        self._game, self._rigged = game, _Rigged(0)
        # Spread evenly, so that every way that a ghost could take next is in some trial.
        evenly = [(trial + 0.5) / _TRIALS for trial in range(_TRIALS)]
        by_turn = [sorted(evenly, key=lambda _: rng.random()) for _ in range(HORIZON)]
        self._draws = list(zip(*by_turn, strict=True))

    def turns_survived(self, state: PacManState, action: str) -> int:
        """The turns survived, over all trials. It is `SAFE` if Pac-Man survives every trial."""
        return sum(self._longest_life(state, action, draws) for draws in self._draws)

    def _longest_life(self, state: PacManState, action: str, draws: tuple[float, ...]) -> int:
        """Search depth first, because one escape is enough and the first try usually finds it."""
        longest, untried, seen = 0, [(state, action, 1)], set()
        for _ in range(_MOST_STEPS_A_TRIAL):
            if not untried:
                break
            before, action, depth = untried.pop()
            self._rigged.draw = draws[depth - 1]
            after, caught, cleared = foresee(self._game, before, action, self._rigged)
            if caught or (depth, after.position) in seen:
                continue
            if cleared or depth == HORIZON:
                return HORIZON
            seen.add((depth, after.position))
            longest = max(longest, depth)
            ways = self._game.useful_actions(after)
            onward = sorted(ways, key=lambda way: (way == action, way != "stay"))
            untried += [(after, way, depth + 1) for way in onward]
        return longest
