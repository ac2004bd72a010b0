import pytest

from caverna import InputError, find_maps, load_game


@pytest.mark.parametrize(
    ("row", "actions", "outcomes"),
    [
        ("#1   2#", "right right", "won lost"),
        ("#1   2#", "left right", "drawn drawn"),
        ("#1 2#", "right left", "drawn drawn"),
        ("#12#", "right left", "drawn drawn"),  # they cannot swap cells
        ("#1    2#", "right left left left", "lost won"),  # into its own track
        ("# 12  #", "left right left left", "drawn drawn"),
        ("#  12 #", "left left", "won lost"),  # the cell that a rider leaves is track at once
    ],
)
def test_who_crashes(arena, row, actions, outcomes):
    match = arena.match(row, actions, game="trails")
    assert [result.outcome for result in match.results] == outcomes.split()
    assert sum(result.score for result in match.results) == 1


def test_a_step_alone_moves_this_seats_rider_as_told(arena):
    match = arena.match("#1   2 #", game="trails")
    step = match.game.for_player(1).step(match.state, "right", None)
    assert step.state.riders == ((2, 0), (6, 0))


@pytest.mark.parametrize("row", ["#1  #", "#1 22#"])
def test_a_map_needs_one_second_rider(arena, row):
    with pytest.raises(InputError, match="exactly one '2'"):
        arena.match(row, game="trails")


def test_the_arenas_are_the_same_for_both_riders(registry):
    for file in find_maps("trails", registry.map_sets):
        text = "".join(load_game(file, registry=registry).layout.rows)
        assert text[::-1].translate(str.maketrans("12", "21")) == text


def test_a_crash_names_its_rider(arena):
    step = arena.match("#1   2#", "right", game="trails").play("right")
    assert list(map(str, step.events)) == ["Rider 2 crashed."]


def test_a_rider_with_no_way_on_is_guessed_to_crash(arena):
    match = arena.match("# 1#2#", game="trails")
    assert match.game.step(match.state, "left", None).state.crashed == {1}
    assert [match.observe(seat).actions for seat in (0, 1)] == [("left",), match.game.actions]


def test_a_spare_rider_is_pointed_at(arena):
    with pytest.raises(InputError) as caught:
        arena.match("#1 222#", game="trails")
    assert (caught.value.line, caught.value.column) == (1, 6)
