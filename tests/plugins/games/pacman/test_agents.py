import pytest

from caverna import Match, load_game
from caverna_pacman import Caught
from tests.plugins.games.pacman.stage import INSTALLED, Stage

POCKET = """
    %%%%%%%%%%%%%
    %.          %
    % %%%%%%%%% %
    %G   P      %
    %%%%%% %%%%%%
    %%%%%% %%%%%%
    %%%%%%.%%%%%%
    %%%%%%%%%%%%%
"""


def first_action(agent, stage):
    return INSTALLED.controllers[agent]().act(stage.match.observe())


def lives_lost(agent, match):
    controller, lost = INSTALLED.controllers[agent](), 0
    while match.result is None:
        assert match.turn < match.game.turn_limit
        step = match.play(controller.act(match.observe()))
        lost += any(isinstance(event, Caught) for event in step.events)
    return lost


def test_greedy_goes_for_the_nearest_dot():
    assert first_action("greedy", Stage("*.   C  .*")) == "right"
    assert first_action("greedy", Stage("***********\n C    .  . \n***********")) == "left"


def test_greedy_steps_away_from_a_ghost():
    assert first_action("greedy", Stage("%   P.G%")) == "left"


def test_greedy_does_not_fear_an_edible_ghost():
    assert first_action("greedy", Stage("%   P.G%", GameMode="INVINCIBLE")) == "right"


def test_greedy_wins_under_fog(arena):
    game = load_game("yard", registry=INSTALLED)
    assert arena.play(game, "greedy", fog=True).outcome == "won"


def test_lookahead_keeps_out_of_a_dead_end_that_traps_greedy():
    assert lives_lost("greedy", Stage(POCKET).match) > 0
    assert lives_lost("lookahead", Stage(POCKET).match) == 0


def test_lookahead_takes_the_bonus_and_the_ghosts_before_the_last_dot():
    stage = Stage("%. P   o        GG%", GhostSpeed=0.8)
    assert lives_lost("lookahead", stage.match) == 0
    assert stage.state.score == 10 + 50 + 200 + 400


def test_lookahead_finds_a_dot_beyond_its_horizon(arena):
    assert arena.play(f"*{' ' * 10}C{' ' * 39}.*", "lookahead", game="pacman").turns == 40


def test_lookahead_goes_round_a_ghost_that_never_moves():
    wide = " " * 30
    rows = ["%" * 35, f"%PG.{wide}%", f"% {'%' * 31} %", f"%   {wide}%", "%" * 35]
    stage = Stage("\n".join(rows), GhostSpeed=0)
    assert lives_lost("lookahead", stage.match) == 0


@pytest.mark.parametrize(
    "settings",
    [
        {"GameMode": "INVINCIBLE"},
        {"InvincibleModeLength": 9999},
        {"CherryProbability": 1},
    ],
    ids=str,
)
def test_lookahead_finishes_though_points_never_run_out(arena, settings):
    ring = "%%%%%%%\n%.Po G%\n% %%% %\n%     %\n%%%%%%%"
    assert arena.play(ring, "lookahead", game="pacman", settings=settings).outcome == "won"


@pytest.mark.parametrize("ghosts", ["chase,ambush", "random"])
def test_lookahead_clears_a_hard_level_unharmed(ghosts):
    game = load_game("yard", settings={"Difficulty": "HARD", "ghosts": ghosts}, registry=INSTALLED)
    match = Match(game, seed=1)
    assert lives_lost("lookahead", match) == 0
    assert match.result.outcome == "won"
