import json
import pickle
from copy import deepcopy
from random import Random

import pytest

from caverna import Match, Registry, hookimpl, load_game, play_out
from caverna.replays.replay import Replay
from caverna_pacman import Behaviour
from tests.plugins.games.pacman.stage import INSTALLED, Stage

CAMPAIGN = {"Campaign": "ON", "levels": "endless"}


def step_onto(game, state, cell):
    maze = game.maze_in(state)
    beside = next(iter(maze.neighbours(cell).values()))
    [way] = maze.shortest_path(beside, [cell])
    return game.step(state._replace(position=beside), way, Random(0)).state


def level_starts(game, count):
    """The first state of each level, reached by eating a last dot."""
    state = game.start()
    for _ in range(count):
        yield state
        state = step_onto(game, state._replace(dots_left=1), min(game.dots(state)))


def test_each_level_has_a_new_maze_faster_ghosts_and_a_shorter_bonus():
    game = load_game("classic", settings=CAMPAIGN, registry=INSTALLED)
    states = list(level_starts(game, 7))
    views = [game.view(state).rows for state in states]
    assert len(set(views[:6])) == 6
    assert views[6] == views[0]
    assert {(len(rows), len(rows[0])) for rows in views} == {(19, 27)}
    speeds = [state.ghost_speed for state in states]
    bonuses = [step_onto(game, state, min(game.bonuses(state))).invincible for state in states]
    assert speeds == sorted(set(speeds))
    assert bonuses == sorted(set(bonuses), reverse=True)


def test_the_campaigns_mazes_have_no_dot_in_a_dead_end():
    game = load_game("classic", settings=CAMPAIGN, registry=INSTALLED)
    for state in list(level_starts(game, 6))[1:]:
        assert all(len(game.maze_in(state).neighbours(dot)) > 1 for dot in game.dots(state))


def test_without_the_setting_every_level_is_the_same_maze():
    game = load_game("yard", settings={"levels": 9}, registry=INSTALLED)
    assert len({game.view(state).rows for state in level_starts(game, 3)}) == 1


def test_a_flanking_ghost_leaves_a_way_that_another_ghost_is_on():
    ring = "%%%%%%%%%%%\n%P    G  G%\n% %%%%%%% %\n%.        %\n%%%%%%%%%%%"
    game = Stage(ring, ghosts="chase,home", **CAMPAIGN).game
    seventh = list(level_starts(game, 7))[-1]._replace(ghost_speed=1)
    assert [g.heading for g in game.step(seventh, "stay", Random(0)).state.ghosts] == [
        "left",
        "down",
    ]


def test_greedy_usually_falls_within_three_levels_and_its_replay_verifies():
    game, levels = load_game("classic", settings=CAMPAIGN, registry=INSTALLED), []
    for seed in range(5):
        match = Match(game, seed=seed)
        play_out(match, INSTALLED.controllers["greedy"]().act)
        levels.append(match.state.level)
    assert 2 <= sorted(levels)[2] <= 3
    replay = Replay.parse(Replay.of(match).dump(), source="replay")
    assert not replay.differences(replay.simulate(replay.game(INSTALLED)))


def test_a_replay_from_before_the_new_settings_keeps_its_meaning():
    match = Stage("*C .*").play("right right").match
    data = json.loads(Replay.of(match).dump())
    for name in ("Campaign", "Cherries", "TurnCost"):
        del data["setup"]["settings"][name]
    replay = Replay.parse(json.dumps(data), source="replay")
    assert not replay.differences(replay.simulate(replay.game(INSTALLED)))


class Last(Behaviour):
    name = "last"

    def choose(self, junction, rng):
        return junction.ways[-1]


class Plugin:
    @hookimpl
    def caverna_ghost_behaviours(self):
        return [Last]


@pytest.mark.parametrize("copy", [deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_of_the_game_plays_the_same_with_a_plugins_ghosts(copy):
    settings = {"ghosts": "last,random", "Difficulty": "HARD"}
    game = load_game("yard", settings=settings, registry=Registry({"last": Plugin()}))
    matches = Match(game), Match(copy(copy(game)))
    for match in matches:
        for _ in range(20):
            match.play("stay")
    assert matches[0].state == matches[1].state
    one, other = (match.game.scene(match.state) for match in matches)
    assert one.grid == other.grid
