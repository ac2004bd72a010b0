from collections import Counter
from itertools import combinations
from random import Random

import pytest

from caverna import Match, load_game
from caverna_capture.camping import nth_choice

ROOM = """
    ##############
    #a. #       x#
    #b. #    .  y#
    #   .#       #
    ##############
"""


def apart(one, other):
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


@pytest.mark.parametrize("seed", range(4))
def test_food_moves_when_and_where_the_rule_says(registry, seed):
    """Ages are counted here afresh, for bots that walk a little and then rest for long."""
    game = load_game("capture/1-yard", registry=registry)
    match, rng, ages, moved = Match(game, seed=seed), Random(seed), [Counter(), Counter()], 0
    while match.result is None:
        before, team = match.state, match.turn % 2
        bots = before.bots[team::2]
        at_home = [bot for bot in bots if (bot[0] >= 10) == team]
        guarded = [c for c in before.food[team] if any(apart(c, bot) <= 2 for bot in at_home)]
        ages[team] = Counter({cell: ages[team][cell] + 1 for cell in guarded})
        too_old = {cell for cell, age in ages[team].items() if age > 30}
        rests = match.turn % 200 > 120
        match.play("stay" if rests else rng.choice(match.observe().actions))
        arrived = match.state.food[team] - before.food[team]
        assert before.food[team] - match.state.food[team] == too_old
        assert len(arrived) == len(too_old)
        for cell in arrived:
            assert game.maze.is_open(cell) and cell not in before.bots
            assert cell[0] > 10 if team else cell[0] < 9
            assert min(apart(cell, bot) for bot in bots) > 2
        moved += len(arrived)
    assert moved > 5


def test_food_lasts_thirty_of_its_teams_moves(arena):
    food = arena.match(ROOM).state.food
    assert arena.match(ROOM, ["stay"] * 60).state.food == food
    assert arena.match(ROOM, ["stay"] * 61).state.food[0] & food[0] == {(4, 3)}
    assert arena.match(ROOM, ["stay"] * 61, settings={"camping": "allowed"}).state.food == food


def test_a_bot_abroad_ages_nothing(arena):
    match = arena.match("#b     .a  .  xy#", ["stay"] * 70, game="capture")
    assert match.state.food[0] != match.game.start().food[0]
    match = arena.match("#b     . a .  xy#", ["stay"] * 70, game="capture")
    assert match.state.food == match.game.start().food


def test_with_nowhere_to_go_the_food_stays(arena):
    match = arena.match("#a.b  x.y#", ["stay"] * 100, game="capture")
    assert (match.result, match.state.food) == (None, match.game.start().food)


def test_chances_list_every_way_in_which_the_food_can_move(arena):
    match = arena.match(ROOM, ["stay"] * 60)
    game, state, rng = match.game, match.state, Random(0)
    chances = {step.state: share for share, step in game.chances(state, "down")}
    drawn = Counter(game.step(state, "down", rng).state for _ in range(600))
    assert drawn.keys() == chances.keys()
    assert len(chances) == 3
    assert all(drawn[each] / 600 == pytest.approx(chances[each], abs=0.06) for each in chances)


def test_the_nth_choice_is_that_of_itertools():
    assert [nth_choice("abcdef", 3, n) for n in range(20)] == list(combinations("abcdef", 3))


@pytest.mark.parametrize(("camping", "turns"), [("penalised", 2), ("allowed", 60)])
def test_a_move_in_which_no_food_moves_has_one_result(arena, camping, turns):
    match = arena.match(ROOM, ["stay"] * turns, settings={"camping": camping})
    game, state = match.game, match.state
    assert list(game.chances(state, "right")) == [(1, game.step(state, "right", Random(0)))]
    assert bool(state.ages[0]) == (camping == "penalised")


def test_food_that_moves_is_announced_and_is_new(arena):
    match = arena.match(ROOM, ["stay"] * 60)
    before, step = match.state, match.play("stay")
    [event] = step.events
    assert (event.team, set(event.cells)) == (0, step.state.food[0] - before.food[0])
    assert step.state.ages == ((), before.ages[1])


def test_food_that_is_eaten_has_no_age(arena):
    match = arena.match("#b.a.x  . y#", "stay", game="capture")
    assert [cell for cell, _ in match.state.ages[0]] == [(2, 0), (4, 0)]
    assert [cell for cell, _ in match.play("left").state.ages[0]] == [(2, 0)]


def test_food_never_moves_onto_an_enemy(arena):
    match = arena.match("#a.b  x       . y#", ["stay"] * 60, game="capture")
    places = {step.events[0].cells for _, step in match.game.chances(match.state, "stay")}
    assert places == {((7, 0),)}


def test_the_last_move_reports_its_fight_as_well_as_the_score(arena):
    match = arena.match("#.a x   by .#", "stay stay stay", settings={"rounds": 1}, game="capture")
    assert [type(event).__name__ for event in match.play("left").events] == ["Eaten", "FinalScore"]
