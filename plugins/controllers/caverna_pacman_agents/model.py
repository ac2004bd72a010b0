"""The forward model, as both searches use it."""

from random import Random

from caverna_pacman import Caught, LevelCleared, PacMan, PacManState
from caverna_pacman_agents.nearby import Surroundings


def foresee(
    game: PacMan, state: PacManState, action: str, rng: Random
) -> tuple[PacManState, bool, bool]:
    """The next state, whether he was caught, and whether he cleared the level."""
    step = game.step(state, action, rng)
    last = step.events[-1] if step.events else None
    return step.state, isinstance(last, Caught), isinstance(last, LevelCleared)


def without_far_ghosts(around: Surroundings, state: PacManState, turns: int) -> PacManState:
    """Freeze the ghosts that are too far away to matter, because steering ghosts is slow."""
    near = set(around.within(state.position, turns * (1 + state.ghost_speed) + 1))
    ghosts = (
        ghost if ghost.cell in near or ghost.eaten else ghost._replace(wait=turns + 1)
        for ghost in state.ghosts
    )
    return state._replace(ghosts=tuple(ghosts))
