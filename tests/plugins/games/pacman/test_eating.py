"""Moving, points, lives and levels."""

from random import Random

import pytest

from caverna_pacman import Caught, LevelCleared
from tests.plugins.games.pacman.stage import Stage


def test_a_dot_is_10_and_a_bonus_50_and_each_is_eaten_once():
    stage = Stage("*C.% .*")
    assert stage.play("right").state.score == 10
    assert stage.play("right").state.score == 60
    assert stage.play("left left right right").state.score == 60
    stage.shows("*  C .*")


def test_a_wall_or_staying_spends_the_turn():
    stage = Stage("*C .*")
    assert stage.match.observe().actions == ("right", "stay")
    stage.play("left up stay").shows("*C .*")
    assert stage.state.clock == 3


@pytest.mark.parametrize(
    ("way", "reached"), [("left", (4, 2)), ("right", (0, 2)), ("up", (2, 4)), ("down", (2, 0))]
)
def test_a_tunnel_leads_to_the_opposite_edge(way, reached):
    stage = Stage("""
        ** **
        *. .*
          C
        *. .*
        ** **
    """)
    assert stage.play(way, 3).state.position == reached


def test_a_gap_that_faces_a_wall_is_no_tunnel():
    assert Stage("****\n C.*\n****").play("left left").state.position == (0, 1)


def test_headless_the_last_dot_wins_though_a_bonus_is_left():
    stage = Stage("*C..%*").play("right right")
    result = stage.match.result
    assert (result.outcome, result.score, result.reason) == ("won", 20, "Level 1 cleared.")
    assert stage.game.step(stage.state, "right", Random(0)).state == stage.state


def test_the_next_level_lays_out_the_food_again_and_keeps_score_and_lives():
    stage = Stage("%Po.%G %", levels=2, lives=5).play("right right")
    stage.shows("*C%.*1 *")
    assert isinstance(stage.step.events[-1], LevelCleared)
    assert (stage.state.level, stage.state.score, stage.state.lives) == (2, 60, 5)
    assert stage.mode == "normal"
    assert stage.play("right right").match.result.outcome == "won"


def test_endless_levels_are_never_won():
    stage = Stage("*C.*", levels="endless").play("right", 50)
    assert (stage.state.level, stage.match.result) == (51, None)


def test_a_lost_life_puts_everyone_back_but_not_the_food():
    stage = Stage("%.P.  G%").play("right right")
    stage.shows("*.C   1*")
    assert isinstance(stage.step.events[-1], Caught)
    assert stage.news == ["Caught by ghost 1 (chase)."]
    assert (stage.state.lives, stage.state.score) == (2, 10)


@pytest.mark.parametrize(("settings", "lives"), [({}, 3), ({"lives": 1}, 1), ({"lives": 5}, 5)])
def test_the_match_is_lost_with_the_last_life(settings, lives):
    stage = Stage("%.PG%", **settings).play("stay", lives - 1)
    assert stage.match.result is None
    assert stage.play("stay").match.result.outcome == "lost"
    stage.shows("*.X *")


def test_one_more_life_at_10000_and_no_more_after():
    stage = Stage("*C.*", levels="endless")
    assert stage.play("right", 999).state.lives == 3
    assert stage.play("right").state.lives == 4
    assert "An extra life!" in stage.news[-1]
    assert stage.play("right", 1500).state.lives == 4


def test_a_cherry_appears_on_a_free_reachable_cell_and_is_100():
    for seed in range(10):
        stage = Stage("% %..Po%G%", seed=seed, CherryProbability=1)
        stage.play("left").shows("* *.C&%*1*")
    assert stage.play("right").state.score == 110
    assert (stage.state.cherry, stage.news) == (None, ["Cherry: 100 points."])


def test_no_cherry_appears_without_a_free_cell():
    stage = Stage("*C.*", CherryProbability=1, TimedCherries="ON")
    assert stage.play("stay", 16).state.cherry is None


def test_a_cherry_stays_for_ten_seconds_and_waiting_brings_no_other():
    stage = Stage("*..C    *", CherryProbability=1).play("left")
    assert stage.watch(400, lambda stage: bool(stage.state.cherry)) == [True] * 79 + [False] * 321


@pytest.mark.parametrize("pause", [0, 7, 100])
def test_every_eighth_dot_may_bring_a_cherry_however_slowly_it_is_eaten(pause):
    stage, brought = Stage(f"*C{'.' * 20}*", CherryProbability=1), []
    for dot in range(1, 20):
        stage.match.state = stage.state._replace(cherry=None)
        if stage.play("stay", pause).play("right").state.cherry:
            brought.append(dot)
    assert brought == [1, 9, 17]


def test_timed_cherries_appear_each_second():
    stage = Stage("*.C    *", CherryProbability=1, TimedCherries="ON")
    assert stage.watch(8, lambda stage: bool(stage.state.cherry)) == [False] * 7 + [True]


@pytest.mark.parametrize("odds", [2, 10])
def test_cherry_probability_is_one_chance_in_n(odds):
    stage, rng = Stage("*..C   *", CherryProbability=odds), Random(0)
    cherries = [stage.game.step(stage.state, "left", rng).state.cherry for _ in range(3000)]
    assert 1 - cherries.count(None) / 3000 == pytest.approx(1 / odds, rel=0.15)
    assert set(cherries) == {None, (3, 0), (4, 0), (5, 0), (6, 0)}


def test_the_ghosts_never_pass_their_top_speed():
    stage = Stage("*C.*", GhostSpeed=4, GhostSpeedIncrement=2, levels=5)
    assert [stage.play("right").state.ghost_speed for _ in range(3)] == [8, 10, 10]


def test_with_a_turn_cost_and_no_cherries_waiting_only_loses_points():
    def score(wait):
        stage = Stage("*C  .*", CherryProbability=1, Cherries="OFF", TurnCost=1.5)
        return stage.play("stay", wait).play("right", 3).match.result.score

    assert [score(wait) for wait in (0, 8, 100)] == [5.5, -6.5, -144.5]


def test_a_cherry_can_appear_in_any_row():
    stage, rng = Stage("*..C*\n*  **\n** **\n** **", CherryProbability=1), Random(0)
    cherries = {stage.game.step(stage.state, "left", rng).state.cherry for _ in range(200)}
    assert cherries == {(3, 0), (1, 1), (2, 1), (2, 2), (2, 3)}


def test_a_turn_reports_all_that_it_brought_and_where():
    stage = Stage("%.P%\n%%o%\n%%G%", GhostSpeed=2)
    stage.match.state = stage.state._replace(
        score=9_990, ghosts=(stage.ghost._replace(cell=(2, 1)),)
    )
    stage.play("down")
    assert stage.news == ["Bonus: 50 points. An extra life! Ghost: 200 points."]
    assert {event.caption[0] for event in stage.step.events if event.caption} == {(2, 1)}


def test_a_lost_life_keeps_the_count_of_dots_and_the_moment_of_the_catch():
    stage = Stage("%..P.G%").play("right")
    assert (stage.state.dots_left, stage.state.position) == (2, (3, 0))
    assert stage.step.events[-1].moment.position == (4, 0)


def test_a_cleared_level_keeps_its_last_moment():
    stage = Stage("*C.*", levels=2).play("right")
    assert (stage.state.level, stage.step.events[-1].moment.dots_left) == (2, 0)


def test_a_change_of_mode_does_not_revive_an_eaten_ghost():
    stage = Stage("%.Po       G%")
    stage.match.state = stage.state._replace(
        ghosts=(stage.ghost._replace(cell=(4, 0), eaten=True),)
    )
    assert stage.play("right").ghost.eaten


def test_the_other_ghosts_still_move_in_the_turn_of_a_catch():
    stage = Stage("%GP.   G%").play("stay")
    assert [ghost.cell for ghost in stage.step.events[-1].moment.ghosts] == [(2, 0), (6, 0)]
