"""A game with a secret, drawn from the seed, and with keys that are the play loop's too."""

import pytest

from caverna import DIRECTION_KEYS, Game, KeyMap, MapFormat, Registry, Scene, Step, Tile, hookimpl
from tests.play.sitting import Sitting

YOU, FLOOR = Tile(meaning="you", glyph="@"), Tile(meaning="floor", glyph=" ")
DARK = Tile(meaning="dark", glyph=".", unseen=True)


class Dig(Game):
    """The state is the player's column and the treasure's."""

    name = "dig"
    formats = (MapFormat(extension=".dig", marks={"#": "wall", "@": "start"}),)
    tiles = (YOU, FLOOR, DARK)
    keys = KeyMap(keys={**DIRECTION_KEYS, "m": "down", "q": "up"})
    hidden_information = True

    def start(self):
        return 1, 8

    def deal(self, rng):
        return 2 + int(rng.random() * 3), 8

    def step(self, state, action, rng):
        return Step(state=(state[0] + (action == "right"), state[1]))

    def outcome(self, state):
        return "won" if state[0] == state[1] else None

    def position(self, state):
        return state[0], 0

    def scene(self, state):
        row = [{0: YOU, 1: FLOOR}.get(abs(x - state[0]), DARK) for x in range(10)]
        return Scene(grid=(tuple(row),), focus=(state[0], 0))

    @staticmethod
    @hookimpl
    def caverna_games():
        return [Dig]


@pytest.fixture
def dig(save):
    registry, path = Registry({"dig": Dig}), save("#@       #", "a.dig")
    return lambda **options: Sitting.at(registry, path, attended=True, **options)


def test_there_is_no_undo_par_or_solution(dig):
    sitting = dig().press("right u c").wait(1)
    assert (sitting.turns, "Par" in sitting.status) == (1, False)
    offered = {*sitting.press("escape").labels, *dig(menu=True).labels}
    assert not offered & {"Show the solution", "Can it still be won?", "Watch my run"}


def test_the_start_comes_from_the_seed_and_continue_keeps_it(dig):
    starts = {dig(seed=seed).scene.focus: seed for seed in range(9)}
    assert len(starts) == 3
    for (x, _), seed in starts.items():
        sitting = dig(seed=seed)
        assert sitting.scene.side.focus == (x, 0)
        sitting.press("right escape q")
        assert dig(menu=True, seed=99).press("c").scene.focus == (x + 1, 0)


def test_a_key_of_the_game_is_listed_once(dig):
    sitting = dig()
    hints = [key for key, _ in sitting.scene.hints]
    assert (hints.count("m"), hints.count("q"), dict(sitting.scene.hints)["m"]) == (1, 1, "down")
    assert [line[:2] for line in sitting.press("?").scene.text].count("q ") == 1
