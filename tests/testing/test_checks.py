"""Each conformance check catches the fault that it is for, and says what to fix."""

import itertools
import random
from dataclasses import dataclass, replace

import pytest

from caverna import Controller, Game, KeyMap, MapFormat, Renderer, Scene, Step, Tile
from caverna_text import Text

YOU, FLOOR = Tile(meaning="you", glyph="@"), Tile(meaning="floor", glyph=" ")
COUNTER = itertools.count()


@dataclass(frozen=True)
class Place:
    x: int


class Line(Game):
    name = "line"
    formats = (MapFormat(extension=".line", marks={"#": "wall", "@": "start"}),)
    tiles = (YOU, FLOOR)

    def start(self):
        return Place(0)

    def step(self, state, action, rng):
        return Step(state=Place((state.x + (rng.random() < 0.5)) % 9))

    def outcome(self, state):
        return None

    def position(self, state):
        return state.x, 0

    def scene(self, state):
        return Scene(grid=(tuple(YOU if x == state.x else FLOOR for x in range(9)),))


def mutating_step(self, state, action, rng):
    object.__setattr__(state, "x", (state.x + 1) % 9)
    return Step(state=state)


def start_that_remembers(self):
    if not hasattr(self, "x"):
        self.x = next(COUNTER) % 9
    return Place(self.x)


GAME_FAULTS = [
    ({"start": lambda _: Place([0])}, "not hashable"),
    ({"start": lambda _: Place((0,))}, "JSON round trip"),
    ({"deal": lambda *_: Place(next(COUNTER) % 9)}, "two different starts"),
    ({"step": mutating_step}, "changed the state it was given"),
    ({"step": lambda _, s, a, rng: Step(state=Place(rng.randrange(9)))}, "used rng.randrange"),
    ({"step": lambda *_: Step(state=Place(random.randrange(9)))}, "used the `random` module"),
    ({"step": lambda *_: Step(state=Place(next(COUNTER) % 9))}, "two different states"),
    ({"step": lambda _, state, *__: state}, r"must return Step"),
    ({"start": start_that_remembers}, "on a fresh game"),
    ({"tiles": (YOU,)}, "list it in `tiles`"),
    ({"tiles": (YOU, FLOOR, Tile(meaning="foe", glyph="@"))}, "shares the glyph '@' with 'you'"),
    ({"tiles": (YOU, FLOOR, Tile(meaning="x", glyph="x", symbol="x"))}, "two columns wide"),
    ({"keys": KeyMap(keys={"j": "jump"})}, "'jump', which is not in `actions`"),
    ({"outcome": lambda *_: False}, '"won", "lost" or None'),
    ({"useful_actions": lambda *_: ("fly",)}, "tuple of the game's `actions`"),
    ({"score": lambda *_: 1 / 0}, "line on map, seed 0: turn 0: it raised ZeroDivisionError"),
]


def test_a_sound_game_passes_without_being_installed(arena):
    arena.check_game(Line, ["@"])
    assert arena.play("@", "random", game=Line, max_turns=5).outcome == "turn-limit"


@pytest.mark.parametrize(("fault", "advice"), GAME_FAULTS, ids=[each[1] for each in GAME_FAULTS])
def test_a_faulty_game(arena, fault, advice):
    with pytest.raises(AssertionError, match=advice):
        arena.check_game(type("Faulty", (Line,), fault), ["@"])


def test_a_game_with_nothing_to_play_on(arena):
    with pytest.raises(AssertionError, match="no installed maps"):
        arena.check_game(Line)


class Idler(Controller):
    name = "idler"

    def act(self, observation):
        return "up"


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        ({"act": lambda *_: None}, "turn 0: `act` returned None. Return one of: up, down"),
        ({"act": lambda _, o: random.SystemRandom().choice(o.actions)}, "one seed gave two"),
        ({"act": lambda _, o: o.game.actions[0]}, "set `needs_state = True`"),
        ({"act": lambda _, o: o.mark((1, 2)) or "up"}, r"Give it \(x, y\) cells"),
        ({"games": "cave"}, "with the comma"),
        ({"games": ("caves",)}, "names 'caves'. Installed: .*cave"),
        ({"__init__": lambda _, depth: None}, "with no arguments"),
    ],
)
def test_a_faulty_controller(arena, fault, advice):
    with pytest.raises(AssertionError, match=advice):
        arena.check_controller(type("Faulty", (Idler,), fault))


def drawing(change):
    return {"draw": lambda self, scene: Text.draw(self, change(scene))}


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        ({"draw": lambda *_: None}, "printed nothing"),
        ({"open": lambda _: print("\x1b[?25l")}, "`close` must show the cursor again"),
        ({"open": lambda _: print("█")}, "more than ASCII"),
        (drawing(lambda scene: scene.grid[0] and scene), "an empty scene: it raised IndexError"),
        (drawing(lambda scene: replace(scene, menu=())), "`menu` beside a grid: a change"),
        (drawing(lambda scene: replace(scene, banner="")), "`banner`: a change"),
    ],
)
def test_a_faulty_renderer(arena, fault, advice):
    with pytest.raises(AssertionError, match=advice):
        arena.check_renderer(type("Faulty", (Text,), fault))


def test_a_renderer_that_draws_elsewhere_is_checked_through_output(arena):
    drawn = []

    class Keeper(Renderer):
        name = "keeper"

        def draw(self, scene):
            drawn.append(scene)

    arena.check_renderer(Keeper, output=drawn.pop)
    with pytest.raises(AssertionError, match="did not show"):
        arena.check_renderer(Keeper, output=lambda: "always this")


def test_a_key_that_collides_with_a_reserved_one_is_reported(arena):
    game = type("Colliding", (Line,), {"keys": KeyMap(keys={"u": "up", "1": "down"})})
    with pytest.warns(UserWarning, match=r"reserved key 'u'.*undo") as reports:
        arena.check_game(game, ["@"])
    assert len(reports) == 1  # with no targets, the digits are free
