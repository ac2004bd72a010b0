"""What a person and an agent are shown, and where the navigator leads."""

import pytest

from caverna_pacman import look
from tests.plugins.games.pacman.stage import Stage


def test_no_wall_has_the_colour_of_anything_that_moves_or_is_eaten():
    others = {tile.colour for tile in look.TILES if not tile.solid}
    assert others.isdisjoint(wall.colour for wall in look.WALLS)


def test_the_view_shows_everything_in_a_pacmaps_marks():
    stage = Stage("%.o.P%GG%", GhostSpeed=0, ScatterModeLength=7).play("left")
    view = stage.game.view(stage.state)
    assert (view.rows, view.position) == (("*.%C *12*",), (3, 0))
    assert view.facts == {
        "score": 10,
        "lives": 3,
        "level": 1,
        "dots": 1,
        "mode": 0,
        "mode_turns": 159,
        "cherry_turns": 0,
    }


@pytest.mark.parametrize("theme", ["ascii", "unicode"])
def test_ghosts_are_told_apart_without_colour(theme):
    stage = Stage("%.P%GGGG%")
    [row] = stage.game.scene(stage.state).grid
    assert len({tile.pair(theme) for tile in row[4:8]}) == 4


def test_he_chews_in_the_direction_that_he_moves():
    stage = Stage("*C    .*")

    def face(way):
        scene = stage.game.scene(stage.play(way).state)
        return scene.grid[0][scene.focus[0]].symbol

    assert [face(way) for way in ["right"] * 3 + ["left", "stay"]] == ["◖◗", "◖<", "◖◗", ">◗", ">◗"]


def banners(stage, action):
    before = stage.state
    frames = stage.game.animation(before, stage.play(action).step)
    return [frame.scene.banner for frame in frames if frame.scene.banner]


def test_ready_comes_before_each_life_but_not_after_the_last():
    stage = Stage("%.PG%", lives=2)
    assert [frame.scene.banner for frame in stage.game.opening(stage.state)] == ["Ready!"]
    assert banners(stage, "stay") == ["Ready!"]
    assert banners(stage, "stay") == []


def test_ready_comes_before_each_level_but_not_after_the_last():
    stage = Stage("*C.*", levels=2)
    assert banners(stage, "stay") == []
    assert banners(stage, "right") == ["Level 1 cleared", "Ready!"]
    assert banners(stage, "right") == ["Level 2 cleared"]


def test_the_navigator_leads_to_the_nearest_dot_bonus_and_cherry(registry):
    stage = Stage("*%.C..*", CherryProbability=1, TimedCherries="ON")
    navigator = registry.navigators["bfs"](stage.game)

    def advice():
        targets = stage.game.targets(stage.state)
        return {each.name: navigator.survey(stage.state, each.name).advice for each in targets}

    stage.play("right")
    assert list(advice().items()) == [
        ("dot", "go right"),
        ("bonus", "go left"),
        ("cherry", "unreachable"),
    ]
    stage.play("left left left").play("stay", 4)
    assert advice() == {"dot": "go right", "bonus": "unreachable", "cherry": "go right"}


def test_the_navigator_knows_tunnels(registry):
    stage = Stage("*********\n C     . \n*********")
    assert registry.navigators["bfs"](stage.game).survey(stage.state, "dot").advice == "go left"


def test_points_are_captioned_where_they_are_won_and_the_bonus_runs_out():
    stage = Stage("%.Po G%", InvincibleModeLength=1, GhostSpeed=0)
    assert [event.caption for event in stage.play("right").step.events] == [((3, 0), "50")]
    assert [event.caption for event in stage.play("right right").step.events] == [((5, 0), "200")]
    shares = stage.watch(6, lambda stage: dict(stage.game.scene(stage.state).gauges)["Bonus"])
    assert shares == [n / 8 for n in (5, 4, 3, 2, 1, 0)]


def test_a_death_is_drawn_where_it_happened():
    stage = Stage("%.P G%")
    before = stage.state
    *death, ready = stage.game.animation(before, stage.play("right").step)
    assert "".join(frame.scene.grid[0][3].glyph for frame in death) == "CCXX "
    assert ready.ready


def test_the_glyphs_that_number_gymnasiums_tiles_never_change():
    glyphs = {tile.glyph for tile in Stage("*C.*").game.tiles}
    assert "".join(sorted(glyphs)) == ' !"%&*.123456789CGX~'
