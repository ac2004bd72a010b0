"""Draws a small map, plays it, and reads the picture back."""

from textwrap import dedent

from caverna import Match, Registry, parse_game
from caverna.engine.match import narrate

INSTALLED = Registry()
# No cherries, no scatters, and a ghost step for each of Pac-Man's, unless a test says otherwise.
PLAIN = {"CherryProbability": 1e15, "ScatterModeLength": 0, "GhostSpeed": 1}


def load(drawing, registry=INSTALLED, **settings):
    return parse_game(drawing, game="pacman", settings=settings, registry=registry)


class Stage:
    """A lone G is one ghost in Berkeley's marks, so most scenes are drawn in those."""

    def __init__(self, drawing, seed=0, registry=INSTALLED, **settings):
        self.game = load(drawing, registry, **PLAIN | settings)
        self.match = Match(self.game, seed=seed)
        self.news = []

    @property
    def state(self):
        return self.match.state

    @property
    def ghost(self):
        return self.state.ghosts[0]

    @property
    def mode(self):
        return self.game.mode(self.state)

    @property
    def status(self):
        return dict(self.game.scene(self.state).status)

    def play(self, actions, times=1):
        for action in actions.split() * times:
            self.step = self.match.play(action)
            self.news += filter(None, [narrate(self.step)])
        return self

    def watch(self, turns, look=lambda stage: stage.ghost.cell):
        """What `look` finds after each turn of standing still."""
        return [look(self.play("stay")) for _ in range(turns)]

    def shows(self, drawing):
        rows = [row.rstrip() for row in self.game.view(self.state).rows]
        assert rows == dedent(drawing).strip("\n").splitlines()
