import pytest

from tests.plugins.games.pacman.stage import Stage


def test_swapping_cells_with_a_ghost_is_a_collision():
    assert Stage("%. PG %").play("right").state.lives == 2


def test_swapping_cells_through_a_tunnel_is_a_collision():
    assert Stage("P%.%G\n   %%").play("left").state.lives == 2


def test_swapping_cells_with_an_edible_ghost_eats_it():
    stage = Stage("%.PoG%").play("right right")
    assert (stage.state.lives, stage.state.score, stage.ghost.eaten) == (3, 250, False)
    assert stage.news[-1] == "Ghost: 200 points."


def test_a_ghost_right_behind_does_not_catch_him():
    stage = Stage("%.     PG%").play("left", 5)
    stage.shows("*.C1     *")
    assert stage.state.lives == 3


@pytest.mark.parametrize("speed", [2, 2.5, 3, 10])
@pytest.mark.parametrize("gap", range(1, 6))
def test_a_faster_ghost_cannot_jump_over_him(speed, gap):
    stage = Stage(f"%.           P{' ' * gap}G%", GhostSpeed=speed, lives=1)
    while stage.match.result is None:
        assert stage.ghost.cell[0] > stage.state.position[0]
        stage.play("stay")
    assert stage.ghost.cell == stage.state.position
    assert stage.match.turn == -(-(gap + 1) // speed)


def test_a_faster_ghost_runs_him_down():
    stage = Stage("%.      P  G%", GhostSpeed=2).play("left left")
    stage.shows("*.    C1    *")
    assert stage.play("left").state.lives == 2


def test_two_ghosts_at_once_cost_one_life():
    assert Stage("%.GPG%").play("stay").state.lives == 2


def test_the_last_dot_counts_though_a_ghost_stands_on_it():
    stage = Stage("%P.G%").play("stay")
    assert stage.ghost.cell == (2, 0)
    assert stage.play("right").match.result.outcome == "won"


def test_a_bonus_under_a_ghost_takes_effect_first():
    stage = Stage("%.PoG%").play("stay right")
    assert (stage.state.lives, stage.state.score) == (3, 250)


def test_ghosts_double_within_one_bonus_up_to_1600():
    stage = Stage("%.PoGGGGG%", GhostSpeed=0).play("right")
    scores = [stage.play("right").state.score - 50 for _ in range(5)]
    assert scores == [200, 600, 1400, 3000, 4600]


def test_a_bonus_eaten_while_invincible_restarts_the_time_and_the_doubling():
    stage = Stage("%.PoGGoG%", GhostSpeed=0, InvincibleModeLength=2).play("right", 3)
    assert stage.state.invincible == 14
    assert stage.play("right").state.invincible == 16
    assert stage.play("right").state.score == 50 + 200 + 400 + 50 + 200
    assert stage.play("stay", 14).mode == "invincible"
    assert stage.play("stay").mode == "normal"


def test_a_waiting_ghost_is_harmless_until_it_comes_out():
    stage = Stage("*.CG*", GhostSpeed=0, InvincibleModeLength=0)
    state = stage.state
    stage.match.state = state._replace(ghosts=state.ghosts[1:2])
    assert stage.play("right").play("stay", 14).state.lives == 3
    assert stage.play("stay").state.lives == 2
