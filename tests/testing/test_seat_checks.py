"""The conformance check catches each fault in seats, chances and pickling."""

import pytest

from caverna import Step
from caverna_trails import Trails
from tests.testing.test_checks import Line, Place

ARENA = "1    \n     \n    2"


def own_seat(self, player):
    self.me = player
    return self


def selfish_step(self, state, actions, rng):
    return Trails.step_all(self, state, dict.fromkeys(actions, actions[self.me]), rng)


SEAT_FAULTS = [
    ({"players": 1}, "set `players` to 2"),
    ({"for_player": own_seat}, "two seats the same object"),
    ({"for_player": lambda *_: None}, "must return a game"),
    ({"movers": lambda *_: ()}, r"`movers` gave \(\)"),
    ({"movers": lambda *_: (0, 1, 1)}, "each once"),
    ({"movers": lambda *_: (0, 2)}, "from 0 to 1"),
    ({"step_all": Line.step_all}, "override `step_all`"),
    ({"step_all": selfish_step}, "the same state from every seat"),
    ({"position": lambda self, _: (9 * self.me, 0)}, "off the grid"),
    ({"__getstate__": lambda self: vars(self) | {"f": lambda: 0}}, "cannot be pickled"),
]


@pytest.mark.parametrize(("fault", "advice"), SEAT_FAULTS, ids=[each[1] for each in SEAT_FAULTS])
def test_a_faulty_game_with_seats(arena, fault, advice):
    with pytest.raises(AssertionError, match=advice):
        arena.check_game(type("Faulty", (Trails,), fault), [ARENA])


def test_a_pickle_must_keep_its_seat(arena):
    class Forgetful(Trails):
        def for_player(self, player):
            seat = Forgetful(self.layout, self.settings)
            seat.me = player
            return seat

        def __reduce__(self):
            return Forgetful, (self.layout, self.settings)

    with pytest.raises(AssertionError, match=r"seat 1: .* keep its seat"):
        arena.check_game(Forgetful, [ARENA])


def test_a_game_of_one_seat_that_cannot_be_pickled_gets_only_a_warning(arena):
    with pytest.warns(UserWarning, match="cannot be pickled"):
        arena.check_game(type("Old", (Line,), {"__getstate__": lambda _: {"f": lambda: 0}}), ["@"])


def test_only_a_game_with_seats_can_be_drawn(arena):
    with pytest.raises(AssertionError, match='with seats "drawn"'):
        arena.check_game(type("Faulty", (Line,), {"outcome": lambda *_: "drawn"}), ["@"])


def with_chances(shares):
    def chances(self, state, action):
        return [(share, Step(state=Place((state.x + n) % 9))) for n, share in shares.items()]

    return type("Listed", (Line,), {"chances": chances})


def test_true_chances_pass(arena):
    arena.check_game(with_chances({0: 0.5, 1: 0.5}), ["@"])


@pytest.mark.parametrize(
    ("shares", "advice"),
    [({0: 0.5, 1: 0.4}, "add up to 0.9"), ({0: 1, 1: 0}, "each above 0"), ({0: 1}, "leaves out")],
)
def test_false_chances_fail(arena, shares, advice):
    with pytest.raises(AssertionError, match=advice):
        arena.check_game(with_chances(shares), ["@"])
