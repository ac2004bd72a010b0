"""The campaign: what changes from one level to the next. Replays depend on all of it."""

from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from caverna import Layout
from caverna_pacman.behaviours import Behaviour, Junction
from caverna_pacman.board import NATIVE

_MAZES = 6


class Flank(Behaviour):
    """Chases, but leaves the shortest way to a ghost that is on it, and so comes from behind."""

    name = "flank"

    def choose(self, junction: Junction, rng: Random) -> str:
        distances, own = junction._board.routes.distances, junction.ghost.cell
        to_pacman = distances(own, junction.pacman)
        best, second, *_ = sorted(junction.ways, key=to_pacman.__getitem__)
        for other in junction.ghosts:
            if other.cell != own and not (other.eaten or other.wait):
                onward = min(distances(other.cell, junction.pacman).values(), default=0) + 1
                if distances(own, other.cell)[best] + onward <= to_pacman[best]:
                    return second
        return best


class Stage(NamedTuple):
    """How a level differs from the first."""

    more_speed: float = 0
    """Added to the ghosts' speed as the level begins."""
    time_share: float = 1
    """The share of their usual length that a bonus and a scatter last."""
    replaced: tuple[tuple[str, Behaviour], ...] = ()
    """Behaviours of the line-up, by name, and what they become."""


_ONE_FLANKS = (("home", Flank()),)
_TWO_FLANK = (*_ONE_FLANKS, ("chase", Flank()))
STAGES = (
    Stage(),
    Stage(0.11, 0.6, _ONE_FLANKS),
    Stage(0.06, 0.45, _TWO_FLANK),
    Stage(0.003, 0.4, _TWO_FLANK),
    Stage(0.003, 0.35, _TWO_FLANK),
    Stage(0.003, 0.3, _TWO_FLANK),
    Stage(0.003, 0.25, _TWO_FLANK),
    Stage(0.003, 0.2, _TWO_FLANK),
    # From here on they outrun Pac-Man, so that every game ends.
    Stage(0.01, 0.2, _TWO_FLANK),
)
"""By level. The last serves for all later levels too."""


def maze_number(level: int) -> int:
    """0 is the player's own map, which comes round again after the campaign's mazes."""
    return (level - 1) % _MAZES


@cache
def maze(number: int) -> Layout:
    path = Path(__file__).with_name("mazes") / f"level-{number + 1}.pacmap"
    rows = path.read_text(encoding="ascii").splitlines()
    even = tuple(row.ljust(max(map(len, rows))) for row in rows)
    return Layout(name=path.stem, format=NATIVE, rows=even, source=str(path))
