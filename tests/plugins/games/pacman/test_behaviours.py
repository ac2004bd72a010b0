from collections import Counter
from itertools import pairwise
from types import SimpleNamespace

import pytest

from caverna import CavernaError, Registry, hookimpl
from caverna_pacman import Behaviour
from tests.plugins.games.pacman.stage import Stage, load

RING = """
    %%%%%%%%%%%%%
    %     G     %
    % %%%%%%%%% %
    %   P      .%
    %%%%%%%%%%%%%
"""


def test_chase_goes_by_maze_distance_and_not_as_the_crow_flies():
    stage = Stage(
        """
        %%%%%%%%%
        %  G    %
        % %%%%%%%
        %    P .%
        %%%%%%%%%
        """,
        ghosts="chase",
    )
    stage.play("stay", 5).shows("""
        *********
        *       *
        * *******
        * 1  C .*
        *********
    """)


def test_chase_takes_a_tunnel_if_it_is_shorter():
    stage = Stage("%%%%%%%%%%%\n G   .   P \n%%%%%%%%%%%", ghosts="chase")
    assert stage.watch(2) == [(0, 1), (10, 1)]


@pytest.mark.parametrize(("behaviour", "way"), [("chase", "left"), ("ambush", "right")])
def test_ambush_heads_for_where_he_is_going(behaviour, way):
    assert Stage(RING, ghosts=behaviour).play("right").ghost.heading == way


@pytest.mark.parametrize(("gap", "way"), [(2, "right"), (4, "left")])
def test_ambush_aims_exactly_four_cells_ahead(gap, way):
    # After his step the ghost is three cells ahead of him, or five.
    stage = Stage(f"%.P {' ' * gap}G     %", ghosts="ambush").play("right")
    assert stage.ghost.heading == way


def test_a_target_in_a_wall_or_off_the_map_becomes_the_nearest_reachable_cell():
    stage = Stage(RING, ghosts="ambush", GhostSpeed=0).play("right", 6)
    stage.match.state = stage.state._replace(ghost_speed=1)
    assert stage.watch(6)[-1] == (11, 2)


def test_a_walled_in_ghost_gets_as_near_as_it_can():
    stage = Stage("%.P%   G   %", ghosts="chase")
    assert stage.watch(3) == [(6, 0), (5, 0), (4, 0)]
    assert Stage("%.P%G%").watch(3) == [(4, 0)] * 3


def test_each_home_ghost_has_a_corner_of_its_own():
    stage = Stage(
        """
        %%%%%%%%%%%
        %         %
        % %% % %% %
        %  GG GG  %
        % %%%%%%% %
        % %%P.%%% %
        %%%%%%%%%%%
        """,
        ghosts="home",
    )
    seen = stage.watch(12, lambda stage: [ghost.cell for ghost in stage.state.ghosts])
    for path, corner in zip(zip(*seen, strict=True), [(9, 1), (1, 1), (9, 5), (1, 5)], strict=True):
        assert corner in path


def test_random_takes_every_way_about_as_often():
    cross = "%% %%%%\n% G %P.\n%% %%%%"
    ways = Counter(
        Stage(cross, seed=seed, ghosts="random").play("stay").ghost.heading for seed in range(200)
    )
    assert len(ways) == 4
    assert min(ways.values()) > 30


@pytest.mark.parametrize("behaviour", ["chase", "ambush", "random", "home"])
def test_a_ghost_turns_back_only_at_a_dead_end(behaviour):
    stage = Stage(
        """
        %%%%%%%%%%%%
        %  G    %P.%
        % %% %% %%%%
        %          %
        %%%%%%%%%%%%
        """,
        ghosts=behaviour,
    )
    path = stage.watch(200)
    assert all(a != b for a, b in pairwise(path))
    assert {b for a, b, c in zip(path, path[1:], path[2:], strict=False) if a == c} <= {(10, 3)}


def test_a_ghost_does_turn_back_at_a_dead_end():
    assert [x for x, _ in Stage("%.P% G %").watch(5)] == [4, 5, 6, 5, 4]


def test_an_eaten_ghost_goes_to_its_start_and_revives_when_the_bonus_ends():
    stage = Stage("%.oP       G%", InvincibleModeLength=4).play("stay", 7).play("left")
    stage.match.state = stage.state._replace(position=stage.ghost.cell)
    stage.play("stay").shows('*.  C "     *')
    stage.play("stay", 3).shows("*.  C      G*")
    stage.play("stay", 27).shows("*.  C      G*")
    stage.play("stay").shows("*.  C      1*")
    stage.play("stay").shows("*.  C     1 *")


def test_a_lone_g_in_a_pacmap_releases_four_ghosts_two_seconds_apart():
    stage = Stage("*.C*G   *")
    out = stage.watch(50, lambda stage: sum(not ghost.wait for ghost in stage.state.ghosts))
    assert out == [1] * 15 + [2] * 16 + [3] * 16 + [4] * 3


@pytest.mark.parametrize(
    ("drawing", "ghosts"), [("*.C*", 0), ("*.C G G*", 2), ("%.P G%", 1), ("%.P GGGGG%", 5)]
)
def test_otherwise_each_g_is_one_ghost(drawing, ghosts):
    assert [ghost.wait for ghost in Stage(drawing).state.ghosts] == [0] * ghosts


@pytest.mark.parametrize(
    ("settings", "line_up"),
    [
        ({}, "chase ambush random home"),
        ({"ghosts": "HOME, random"}, "home random home random"),
        ({"ghosts": "home home chase chase ambush"}, "home home chase chase"),
    ],
)
def test_the_line_up_is_dealt_to_the_ghosts_in_order(settings, line_up):
    game = load("*.C G*", **settings)
    meanings = [tile.meaning for tile in game.scene(game.start()).legend]
    assert meanings[1:5] == [f"{name} ghost" for name in line_up.split()]


def with_plugin(behaviour):
    plugin = SimpleNamespace(caverna_ghost_behaviours=hookimpl(lambda: [behaviour]))
    return Registry({"stranger": plugin})


def test_another_package_can_add_a_behaviour():
    class Shy(Behaviour):
        name = "shy"

        def choose(self, junction, rng):
            return junction.away_from(junction.pacman)

    stage = Stage("%.P  G  %", registry=with_plugin(Shy), ghosts="shy")
    assert stage.watch(2) == [(6, 0), (7, 0)]
    with pytest.raises(CavernaError, match="no ghost behaviour 'shy'"):
        load("%.P  G  %", ghosts="shy")


def test_a_behaviour_that_walks_into_a_wall_is_named():
    class Climber(Behaviour):
        name = "climber"

        def choose(self, junction, rng):
            return "up"

    stage = Stage("%.P  G  %", registry=with_plugin(Climber), ghosts="climber")
    with pytest.raises(CavernaError, match="'climber' chose 'up', which is not one of left, right"):
        stage.play("stay")
