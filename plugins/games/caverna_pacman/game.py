"""Pac-Man as a game plugin."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from random import Random
from typing import Any, ClassVar, Literal

from caverna import (
    DIRECTIONS,
    Catalogue,
    Cell,
    Frame,
    Game,
    KeyMap,
    Layout,
    Maze,
    Scene,
    SearchProblem,
    Settings,
    Step,
    Target,
    View,
)
from caverna_pacman import animations, look
from caverna_pacman.behaviours import BUILT_IN, Behaviour, catalogue_of
from caverna_pacman.board import BERKELEY, NATIVE, columns
from caverna_pacman.chances import chances
from caverna_pacman.options import declare_options
from caverna_pacman.picture import Picture
from caverna_pacman.rules import Rules
from caverna_pacman.state import STAY, TURNS_PER_SECOND, PacManState
from caverna_pacman.turn import Turn

_CACHES = ("_rules", "_level", "_picture", "_cells_in_row", "_left_of", "maze")
"""Left out of a pickle or a copy, and made again."""
_TURNS_FOR_A_CAMPAIGN_MAZE = 3000
_LEVELS_IN_AN_ENDLESS_MATCH = 100


class PacMan(Game[PacManState]):
    """Eat every dot before the ghosts catch you."""

    name = "pacman"
    summary = "Eat every dot before the ghosts catch you"
    guide = (
        "Eat every dot to clear the level. You keep going until a wall stops you,\n"
        "and a turn pressed early is taken at the next opening. A ghost costs a\n"
        "life, but after a bonus they flee and you can eat them, until they have\n"
        "blinked. An opening in the border is a tunnel to the other side.\n"
        "Dot 10, bonus 50, cherry 100, ghosts 200 to 1600; a life at 10,000."
    )
    formats = (NATIVE, BERKELEY)
    tiles = look.TILES
    behaviours: ClassVar[Catalogue[type[Behaviour]]] = catalogue_of(BUILT_IN)
    """Those that the `ghosts` setting can name. A registry's game has its plugins' too."""
    options = declare_options(behaviours)
    actions = (*DIRECTIONS, STAY)
    keys = KeyMap(idle=STAY)
    turns_per_second = TURNS_PER_SECOND
    keeps_scores = True
    default_map = "arcade/classic"
    default_agent = "lookahead"

    def __init__(self, layout: Layout, settings: Settings) -> None:
        super().__init__(layout, settings)
        line_up = [self.behaviours[name]() for name in settings["ghosts"]]
        self._rules = Rules(layout, settings, line_up)
        self._level = self._rules.level
        self._picture = cache(Picture)
        self._cells_in_row = lru_cache(4 * layout.height)(_cells_in_row)
        self._left_of = lru_cache(4)(self._find_left_of)

    def __reduce__(self) -> tuple[Any, ...]:
        state = {name: value for name, value in vars(self).items() if name not in _CACHES}
        # Pickle finds a class by its name, which one that `with_behaviours` made does not have.
        if type(self).__qualname__.startswith(with_behaviours.__name__):
            used = tuple(self.behaviours[name] for name in self.settings["ghosts"])
            return _blank_game, (used,), state
        return object.__new__, (type(self),), state

    def __setstate__(self, state: dict[str, Any]) -> None:
        PacMan.__init__(self, state["layout"], state["settings"])
        vars(self).update(state)

    def start(self) -> PacManState:
        return self._rules.start

    def step(self, state: PacManState, action: str, rng: Random) -> Step[PacManState]:
        if not (state.lives and state.dots_left):
            return Step(state=state)
        return Turn(self._rules, state, rng).play(action)

    def chances(self, state: PacManState, action: str) -> list[tuple[float, Step[PacManState]]]:
        if not (state.lives and state.dots_left):
            return [(1.0, Step(state=state))]
        return chances(self._rules, state, action)

    def outcome(self, state: PacManState) -> Literal["won", "lost"] | None:
        if not state.lives:
            return "lost"
        return None if state.dots_left else "won"

    def position(self, state: PacManState) -> Cell:
        return state.position

    def useful_actions(self, state: PacManState) -> tuple[str, ...]:
        return self._level(state.level).board.useful_actions(state.position)

    def score(self, state: PacManState, turns: int) -> float:
        cost = self._rules.turn_cost
        return round(state.score - cost * turns, 6) if cost else state.score

    def dots(self, state: PacManState) -> frozenset[Cell]:
        """Those not yet eaten."""
        return self._left_of(self._level(state.level).board.dots, state.food)

    def bonuses(self, state: PacManState) -> frozenset[Cell]:
        """Those not yet eaten."""
        return self._left_of(self._level(state.level).board.bonuses, state.food)

    def mode(self, state: PacManState) -> str:
        """One of "normal", "scatter", "crazy" and "invincible"."""
        return self._level(state.level).schedule.at(state.mode_clock, state.invincible)[0].name

    def view(self, state: PacManState) -> View:
        return self._picture(self._level(state.level)).view(state)

    def scene(self, state: PacManState) -> Scene:
        scene = self._picture(self._level(state.level)).scene(state)
        if cost := self._rules.turn_cost:
            return replace(scene, status=(*scene.status, ("Turn cost", f"{cost:g}")))
        return scene

    def overview(self, state: PacManState) -> tuple[str, ...]:
        return self.view(state).rows

    def opening(self, state: PacManState) -> Iterable[Frame]:
        return (animations.ready(self.scene(state)),)

    def animation(self, before: PacManState, step: Step[PacManState]) -> Iterable[Frame]:
        return animations.endings(step, self.scene)

    def targets(self, state: PacManState) -> tuple[Target, ...]:
        return (
            Target(name="dot", cells=self.dots(state)),
            Target(name="bonus", cells=self.bonuses(state)),
            Target(name="cherry", cells=frozenset([state.cherry] if state.cherry else [])),
        )

    def search_problem(self, state: PacManState) -> SearchProblem[Any]:
        from caverna_pacman.solver import DotsProblem

        exits = self._level(state.level).board.routes.exits
        return DotsProblem(exits, state.position, sorted(self.dots(state)))

    def maze_in(self, state: PacManState) -> Maze:
        return self._level(state.level).board.maze

    @cached_property
    def maze(self) -> Maze:
        return self.maze_in(self.start())

    @cached_property
    def turn_limit(self) -> int:
        a_level = max(super().turn_limit, _TURNS_FOR_A_CAMPAIGN_MAZE * self._rules.is_campaign)
        return a_level * (self._rules.last_level or _LEVELS_IN_AN_ENDLESS_MATCH)

    def _find_left_of(self, laid_out: tuple[int, ...], food: tuple[int, ...]) -> frozenset[Cell]:
        rows = map(int.__and__, laid_out, food)
        return frozenset[Cell]().union(*map(self._cells_in_row, range(len(food)), rows))


def with_behaviours(catalogue: Catalogue[type[Behaviour]]) -> type[PacMan]:
    """A class for each registry, so that one registry's plugins never show in another's game."""
    if set(catalogue) == set(BUILT_IN):
        return PacMan  # which an agent's process can import without loading every plugin

    class InstalledPacMan(PacMan):
        behaviours = catalogue
        options = declare_options(catalogue)

    return InstalledPacMan


def _blank_game(used: tuple[type[Behaviour], ...]) -> PacMan:
    return object.__new__(with_behaviours(catalogue_of((*BUILT_IN, *used))))


def _cells_in_row(y: int, bits: int) -> frozenset[Cell]:
    return frozenset([(x, y) for x in columns(bits)])
