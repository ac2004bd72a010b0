"""Pelita's engine and ours play the same moves on Pelita's mazes, and must agree after each."""

from collections import Counter
from random import Random

import pytest
from pelita import game as pelita
from pelita.layout import layout_as_str
from pelita.maze_generator import generate_maze

from caverna import DIRECTIONS, Match, load_game
from caverna_capture import Eaten

SIZES = (
    {"width": 16, "height": 8, "total_food": 10, "trapped_food": 0},
    {"width": 24, "height": 12, "total_food": 15, "trapped_food": 5},
    {},
)


def reckless_move(observation, greed, malice):
    """Head for food, or for an enemy whichever half it is in, or anywhere."""
    state, team, roll = observation.state, observation.player, observation.rng.random()
    if roll < greed + malice:
        goals = state.food[1 - team] if roll < greed else state.bots[1 - team :: 2]
        game = observation.game
        if way := game.maze.shortest_path(game.position(state), goals):
            return way[0]
    return observation.rng.choice(observation.actions)


def play_both(seed, folder, registry):
    rng = Random(seed)
    maze = generate_maze(**SIZES[seed % len(SIZES)], rng=rng)
    path = folder / "maze.layout"
    path.write_text(layout_as_str(**maze))
    match = Match(load_game(path, settings={"camping": "allowed"}, registry=registry), seed=seed)
    habits = [rng.choice([(0.9, 0), (0.5, 0.3), (0.1, 0.8), (0, 0)]) for _ in range(4)]

    def same_move(bot, memory):
        dx, dy = DIRECTIONS.get(action, (0, 0))
        return bot.position[0] + dx, bot.position[1] + dy

    theirs = pelita.setup_game(
        [same_move, same_move], layout_dict=maze, allow_camping=True, print_result=False, rng=rng
    )
    seen, deaths = Counter(), [0] * 4
    while match.result is None:
        action = reckless_move(match.observe(), *habits[match.turn % 4])
        eaten = [each.bot for each in match.play(action).events if isinstance(each, Eaten)]
        theirs = pelita.play_turn(theirs)
        for bot in eaten:
            deaths[bot] += 1
        seen.update({"kills": len(eaten), "double kills": len(eaten) > 1})
        ours = match.state
        assert (
            list(ours.bots),
            list(ours.scores),
            list(ours.food),
            deaths,
            bool(match.result),
        ) == (
            theirs["bots"],
            theirs["score"],
            [set(half) for half in theirs["food"]],
            theirs["deaths"],
            theirs["gameover"],
        ), f"game {seed}, move {match.turn}"
    assert match.result.outcome == ("won", "lost", "drawn")[theirs["whowins"]]
    seen.update([match.result.outcome, "early" if match.turn < 1200 else "full"])
    return seen


def test_a_few_games_agree(tmp_path, registry):
    seen = sum((play_both(seed, tmp_path, registry) for seed in (0, 3, 4)), Counter())
    assert seen["kills"] and seen["early"]


@pytest.mark.system
def test_200_games_agree(tmp_path, registry):
    seen = sum((play_both(seed, tmp_path, registry) for seed in range(200)), Counter())
    print(seen)
    assert seen["kills"] > 2000 and seen["double kills"] > 20
    assert min(seen[each] for each in ("won", "lost", "early", "full")) > 20
    assert seen["drawn"]
