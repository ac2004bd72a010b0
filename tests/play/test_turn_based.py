import os
from pathlib import Path

import pytest

from tests.play.sitting import Sitting


@pytest.fixture
def sit(registry, save):
    return lambda cave, **options: Sitting.at(registry, save(cave), **options)


def test_the_status_counts_what_is_left_and_what_is_in_reach(sit):
    assert sit("#ASAPAP#").press("left").status == {
        "Quiver": "1",
        "Turns": "1",
        "Arrows": "2 (1 in reach)",
        "Monsters": "2 (1 in reach)",
    }


def test_an_arrow_is_seen_to_fly(sit):
    sitting = sit("#SA  P#").press("right space right")
    seen = [sitting.rows[4][4:8]] + [sitting.next_frame().rows[4][4:8] for _ in range(3)]
    assert seen == ["@- P", "@ -P", "@  *", "@   "]


def test_comments_above_the_map_stay_until_it_is_won(sit):
    sitting = sit("; Go \x1b[31mright\n#SA X#").press("right right")
    assert sitting.scene.text == (r"Go \x1b[31mright",)
    assert sitting.press("right").wait(2).scene.text == ()


def test_escape_pauses_and_never_quits(sit):
    sitting = sit("#S X#")
    assert [sitting.press("escape").scene.banner for _ in range(3)] == ["Paused", "", "Paused"]
    sitting.press("escape right right escape escape escape")
    assert "Play" in sitting.labels


def test_help_then_back_then_restart(sit):
    sitting = sit("#S  X#").press("right ?")
    assert any("hold space" in line for line in sitting.scene.text)
    assert sitting.press("escape").turns == 1
    assert sitting.press("r").turns == 0


def test_a_restart_takes_up_an_edit_and_a_broken_one_keeps_the_match(registry, save):
    sitting = Sitting.at(registry, save("#S  X#")).press("right")
    save("#S S X#")
    assert "a.cave:1:4" in sitting.press("r").scene.message
    assert sitting.turns == 1
    save("#XS#")
    assert "You won" in sitting.press("r left").scene.banner


@pytest.mark.unix
def test_a_map_from_a_pipe_can_be_restarted(registry):
    reading, writing = os.pipe()
    os.write(writing, b"#S  X#")
    os.close(writing)
    sitting = Sitting.at(registry, Path(f"/dev/fd/{reading}")).press("right r")
    os.close(reading)
    assert sitting.turns == 0


def test_a_win_leads_on_to_the_next_cave(registry, save):
    save("#XS#", "10.cave")
    sitting = Sitting.at(registry, save("#SX#", "9.cave")).press("right")
    assert sitting.press("enter").scene.title == "cave: 10.cave"
    assert "Next map" not in sitting.press("left").labels


def test_a_broken_next_cave_is_a_message(registry, save):
    save("#X#", "2.cave")
    sitting = Sitting.at(registry, save("#SX#", "1.cave")).press("right n")
    assert "2.cave:1:1: the map has no start" in sitting.scene.message


def test_a_watcher_can_pause_step_and_speed_up(sit):
    sitting = sit(f"#S{' ' * 60}X#", agent="astar").wait(1.01)
    assert sitting.turns == 6
    assert sitting.press("space").wait(5).turns == 6
    assert sitting.press(". .").wait(5).turns == 8
    assert sitting.press("+ space").wait(1.01).turns == 20


def test_the_agents_plan_is_marked_on_the_board(sit):
    assert {(5, 4), (6, 4)} <= sit("#S   X#", agent="astar").wait(0).scene.marks


def test_tab_hands_the_position_to_the_ai_and_back(sit):
    sitting = sit("#SAP     X#").press("right tab").wait(0.7)
    turns = sitting.press("tab").turns
    assert 1 < turns == sitting.wait(5).turns
    assert sitting.press("tab").wait(5).scene.banner == "astar won"
    assert sitting.turns == 9


def test_an_ai_that_cannot_play_the_game_hands_it_back(sit, monkeypatch):
    monkeypatch.setattr("caverna_cave.game.Cave.search_problem", lambda *_: None)
    sitting = sit("#S X#").press("tab").wait(1)
    assert "it has no solver" in sitting.scene.message
    assert sitting.press("right").turns == 1


def test_an_ai_that_was_asked_for_help_hands_back_a_lost_position(sit):
    sitting = sit("#SAPX#").press("right space left tab").wait(1)
    assert "The AI gives up" in sitting.scene.message
    assert sitting.press("left").turns == 3
