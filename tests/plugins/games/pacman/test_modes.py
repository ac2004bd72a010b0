from itertools import groupby

import pytest

from tests.plugins.games.pacman.stage import Stage

CORRIDOR = "%.oP" + " " * 20 + "G" + " " * 20 + "%"


def spells(stage, turns):
    """Each mode from now on, with the turns that it lasts."""
    modes = [stage.mode, *stage.watch(turns - 1, lambda stage: stage.mode)]
    return [(mode, len(list(run))) for mode, run in groupby(modes)]


def test_normal_leaves_each_ghost_its_own_behaviour():
    Stage("%.P   G G   %", ghosts="chase,home").play("stay").shows("*.C  1 2    *")
    Stage("%.P   G G   %", ghosts="home,chase").play("stay").shows("*.C    2    *")


def test_crazy_makes_every_ghost_chase():
    assert Stage(CORRIDOR, ghosts="home").play("stay").ghost.heading == "right"
    stage = Stage(CORRIDOR, ghosts="home", GameMode="CRAZY").play("stay")
    assert (stage.mode, stage.ghost.heading) == ("crazy", "left")


def test_scatter_turns_a_chasing_ghost_round_and_sends_it_home():
    stage = Stage(CORRIDOR, NormalModeLength=0.5, ScatterModeLength=0.5)
    assert [x for x, _ in stage.watch(9)] == [23, 22, 21, 22, 23, 24, 25, 24, 23]


@pytest.mark.parametrize("base", ["normal", "crazy"])
def test_scatter_alternates_with_the_base_mode(base):
    stage = Stage("*C.*", GameMode=base, NormalModeLength=3, ScatterModeLength=1.5)
    assert spells(stage, 72) == [(base, 24), ("scatter", 12)] * 2


def test_by_default_20_seconds_alternate_with_7_and_a_bonus_lasts_10(arena):
    stage = Stage("*C%.*")
    stage.match = arena.match("*C%.*", game="pacman")
    stage.game = stage.match.game
    assert spells(stage, 217) == [("normal", 160), ("scatter", 56), ("normal", 1)]
    assert spells(stage.play("right"), 81) == [("invincible", 80), ("normal", 1)]


@pytest.mark.parametrize(("normal", "scatter", "mode"), [(0, 1, "scatter"), (1, 0, "normal")])
def test_a_mode_of_no_length_never_comes(normal, scatter, mode):
    stage = Stage("*C.*", NormalModeLength=normal, ScatterModeLength=scatter)
    assert spells(stage, 50) == [(mode, 50)]


def test_after_a_bonus_ghosts_turn_round_and_flee_at_half_speed():
    stage = Stage(CORRIDOR).play("stay", 4).play("left")
    assert [x for x, _ in stage.watch(6)] == [21, 21, 22, 22, 23, 23]


def test_ghosts_blink_for_the_last_two_seconds_of_a_bonus():
    stage = Stage("%.oP%G%", InvincibleModeLength=3).play("left")
    looks = stage.watch(25, lambda stage: stage.game.view(stage.state).rows[0][5])
    assert "".join(looks) == "~" * 7 + "!!~~" * 4 + "11"


def test_a_ghost_is_dangerous_again_when_the_bonus_ends():
    stage = Stage("%.PoG%", GhostSpeed=0, InvincibleModeLength=1).play("right").play("stay", 8)
    assert stage.play("right").state.lives == 2


def test_the_scatter_clock_stands_still_while_he_is_invincible():
    stage = Stage("*C%.*", NormalModeLength=1, ScatterModeLength=1, InvincibleModeLength=5)
    stage.play("stay", 11).play("right")
    assert spells(stage, 46) == [("invincible", 40), ("scatter", 5), ("normal", 1)]


def test_invincible_as_the_base_mode_never_ends():
    stage = Stage("%.oP G%", GameMode="INVINCIBLE", ScatterModeLength=1, NormalModeLength=1)
    assert spells(stage.play("left"), 120) == [("invincible", 120)]
    assert stage.state.lives == 3
    assert "Ghost: 200 points." in stage.news
    assert stage.status["Mode"] == "invincible"


def test_the_status_counts_down_the_mode():
    stage = Stage("*C%.*", ScatterModeLength=7)
    assert stage.status["Mode"] == "normal 20 s"
    assert stage.play("stay", 168).status["Mode"] == "scatter 6 s"
    assert stage.play("right").status["Mode"] == "invincible 10 s"


@pytest.mark.parametrize(("normal", "turns", "left"), [(2, 3, 13), (2, 17, 7), (0, 3, 0)])
def test_the_view_counts_down_to_the_next_mode(normal, turns, left):
    stage = Stage("*C .*", NormalModeLength=normal, ScatterModeLength=1).play("stay", turns)
    assert stage.game.view(stage.state).facts["mode_turns"] == left


def test_the_campaign_shortens_the_scatters():
    stage = Stage("*C.*", Campaign="ON", levels=2, NormalModeLength=1, ScatterModeLength=5)
    scattering = stage.play("right").state._replace(mode_clock=8)
    assert stage.game.view(scattering).facts["mode_turns"] == 24  # 60% of 5 seconds
