"""How a ghost chooses its way."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar

from caverna import DIRECTIONS, Catalogue, Cell, Maze
from caverna_pacman.board import Board
from caverna_pacman.probing import odds
from caverna_pacman.state import Ghost

NOUN = "ghost behaviour"
_AMBUSH_LEAD = 4


class Junction:
    """What a ghost knows where it has a choice. The game makes it; only read it."""

    __slots__ = ("_board", "ghosts", "index", "pacman", "pacman_heading", "ways")

    def __init__(
        self,
        board: Board,
        ghosts: Sequence[Ghost],
        index: int,
        ways: tuple[str, ...],
        pacman: Cell,
        pacman_heading: str,
    ) -> None:
        self._board = board
        self.ghosts = ghosts
        """All of them."""
        self.index = index
        """Which of `ghosts` is choosing."""
        self.ways = ways
        """The two or more directions that it may take."""
        self.pacman = pacman
        """His cell."""
        self.pacman_heading = pacman_heading
        """The way he last moved."""

    @property
    def ghost(self) -> Ghost:
        """The one that is choosing."""
        return self.ghosts[self.index]

    @property
    def home(self) -> Cell:
        """The ghost's own corner of the map, or its start once it is eaten."""
        post = self._board.posts[self.index]
        return post.start if self.ghost.eaten else post.corner

    @property
    def maze(self) -> Maze:
        """The walls of this level."""
        return self._board.maze

    def towards(self, target: Cell) -> str:
        """The way with the shortest walk to `target`, or to the reachable cell nearest it."""
        steps = self._board.routes.distances(self.ghosts[self.index].cell, target)
        return min(self.ways, key=steps.__getitem__)

    def away_from(self, target: Cell) -> str:
        """The way with the longest such walk."""
        steps = self._board.routes.distances(self.ghosts[self.index].cell, target)
        return max(self.ways, key=steps.__getitem__)


class Behaviour(ABC):
    """How a ghost chooses its way. It must remember nothing, because look-ahead calls it too."""

    name: ClassVar[str]
    """What the `ghosts` setting calls it."""

    @abstractmethod
    def choose(self, junction: Junction, rng: Random) -> str:
        """Return one of `junction.ways`. Draw random numbers only with `rng.random()`."""

    def chances(self, junction: Junction) -> Mapping[str, float]:
        """The probability of each way that `choose` can return.

        By default it is found by calling `choose`. Override it for speed, or if that draws more
        than twice.
        """
        return odds(lambda rng: self.choose(junction, rng))


class Chase(Behaviour):
    name = "chase"

    def choose(self, junction: Junction, rng: Random) -> str:
        return junction.towards(junction.pacman)


class Ambush(Behaviour):
    name = "ambush"

    def choose(self, junction: Junction, rng: Random) -> str:
        (x, y), (dx, dy) = junction.pacman, DIRECTIONS[junction.pacman_heading]
        return junction.towards((x + _AMBUSH_LEAD * dx, y + _AMBUSH_LEAD * dy))


class Wander(Behaviour):
    name = "random"

    def choose(self, junction: Junction, rng: Random) -> str:
        return junction.ways[int(rng.random() * len(junction.ways))]

    def chances(self, junction: Junction) -> Mapping[str, float]:
        return dict.fromkeys(junction.ways, 1 / len(junction.ways))


class Home(Behaviour):
    name = "home"

    def choose(self, junction: Junction, rng: Random) -> str:
        return junction.towards(junction.home)


class Flee(Behaviour):
    """Every ghost does this while Pac-Man is invincible. The `ghosts` setting cannot name it."""

    name = "flee"

    def choose(self, junction: Junction, rng: Random) -> str:
        return junction.away_from(junction.pacman)


BUILT_IN: tuple[type[Behaviour], ...] = (Chase, Ambush, Wander, Home)


def catalogue_of(behaviours: Sequence[type[Behaviour]]) -> Catalogue[type[Behaviour]]:
    return Catalogue(NOUN, {each.name: [("pacman", each)] for each in behaviours})
