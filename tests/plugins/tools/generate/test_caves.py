from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from caverna import parse_game
from caverna_generate import MapMaker
from caverna_generate.series import Series
from tests.plugins.maps.caves import fewest_kills, reach

STYLES = ("maze", "cavern", "rooms")
requests = st.fixed_dictionaries(
    {
        "seed": st.integers(-10, 10**9),
        "style": st.sampled_from(STYLES),
        "size": st.tuples(st.integers(11, 28), st.integers(7, 14)),
    }
)


def cave(registry, number=1, **request):
    return parse_game(Series(registry, "cave", **request).text(number), registry=registry)


@given(requests)
@settings(max_examples=150)
def test_a_cave_can_be_won_but_not_without_two_kills(registry, request_):
    assert fewest_kills(cave(registry, **request_)) >= 2


@given(requests)
@settings(max_examples=150)
def test_an_unsolvable_cave_has_an_exit_that_no_order_of_kills_opens(registry, request_):
    game = cave(registry, solvable=False, **request_)
    assert game.layout.cells("exit")
    assert fewest_kills(game) is None


@given(requests)
@settings(max_examples=30)
def test_the_easiest_caves_take_no_kill_or_one(registry, request_):
    assert fewest_kills(cave(registry, difficulty="no-kills", **request_)) == 0
    assert fewest_kills(cave(registry, difficulty="one-kill", **request_)) == 1


def test_a_maker_draws_by_the_generator_that_it_is_given(registry):
    make = MapMaker("cave", size=(15, 9), difficulty="easy", registry=registry)
    assert make(Random(1)) == make(Random(1)) != make(Random(2))
    layout = parse_game(make(Random(1)), registry=registry).layout
    assert (layout.width, layout.height) == (15, 9)


@given(requests, st.booleans())
def test_a_cave_has_its_size_a_closed_border_and_no_sealed_floor(registry, request_, solvable):
    game = cave(registry, solvable=solvable, **request_)
    layout = game.layout
    assert (layout.width, layout.height) == request_["size"]
    assert layout.warnings == ()
    assert {*layout.rows[0], *layout.rows[-1], *(r[x] for r in layout.rows for x in (0, -1))} == {
        "#"
    }
    cells, _ = reach(game, killed=set(layout.cells("monster")))
    assert len(cells) == sum(len(row) - row.count("#") for row in layout.rows)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("size", [(11, 7), (200, 7), (11, 200), (120, 90)])
def test_extreme_shapes_are_drawn(style, size, registry):
    layout = cave(registry, seed=5, style=style, size=size).layout
    assert (layout.width, layout.height) == size


@pytest.mark.parametrize("style", STYLES)
def test_caves_of_one_style_differ_in_walls_and_in_difficulty(style, registry):
    games = [cave(registry, n, seed=7, style=style, size=(25, 13)) for n in range(1, 21)]
    assert len({tuple(game.layout.cells("wall")) for game in games}) == len(games)
    assert len({fewest_kills(game) for game in games}) >= 3
