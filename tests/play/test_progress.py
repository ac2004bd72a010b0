import json
import shutil
from pathlib import Path

import pytest

from caverna import MapSet, Registry, hookimpl
from caverna.play.saves.progress import VERSION, ProgressFile
from tests.play.sitting import Sitting

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def start(save):
    """Starts the program, with a set of two small caves as its first."""
    paths = (save("#S X#", "one.cave"), save("#X  S#", "two.cave"))

    class Plugin:
        @hookimpl
        def caverna_map_sets(self):
            return [MapSet(name="pair", game="cave", paths=paths)]

    registry = Registry({"pair": Plugin()})
    return lambda attended=True: Sitting.at(registry, "pair/one", menu=True, attended=attended)


def marks(menu):
    return [(item.ticked, item.detail) for item in menu.press("m enter").scene.menu]


def test_a_win_is_ticked_after_a_restart_and_only_a_better_one_replaces_it(start):
    for keys in ("left left right right", "left right right", "left left left right right"):
        start().press(f"p {keys} q")
    assert marks(start()) == [(True, "3 turns, par 2"), (False, "")]


def test_an_equal_result_without_help_is_the_better_one(start):
    start().press("p left u right right q")
    assert marks(start())[0] == (True, "2 turns, par 2, with undo")
    assert "A new best!" in start().press("p right right").wait(5).scene.message
    assert marks(start())[0] == (True, "2 turns, par 2")


def test_a_win_by_the_ai_is_not_ticked(start):
    start().press("p tab").wait(5).press("q")
    assert marks(start())[0] == (False, "")


def test_continue_takes_up_a_run_where_it_was_left_with_its_undo(start):
    start().press("p 3 left right q")
    menu = start()
    assert (menu.selected, menu.scene.message) == ("Continue", "pair/one, turn 2")
    assert menu.press("enter").turns == 2
    assert menu.press("u right right").wait(5).scene.message.endswith("with undo, hints.")


def test_continue_starts_afresh_on_a_map_that_was_edited(start, save):
    start().press("p right q")
    save("#SPX#", "one.cave")
    sitting = start().press("c")
    assert (sitting.turns, "has changed" in sitting.scene.message) == (0, True)


def test_continue_leads_on_after_a_win_and_the_last_win_to_an_ending(start):
    start().press("p right right q")
    sitting = start().press("c left left left").wait(5)
    assert sitting.selected == "pair complete!"
    assert "every map of pair" in sitting.press("enter").scene.text[0]
    assert [item.key for item in sitting.scene.menu[:2]] == ["l", "c"]  # lessons, then caverns
    assert sitting.press("enter").scene.title == "cave: lessons/01-daylight"


def test_the_last_map_of_a_set_leads_back_to_one_not_yet_won(start):
    sitting = start().press("m enter down enter p left left left").wait(5)
    assert sitting.press("enter").scene.title == "cave: pair/one"


def test_choices_are_remembered_for_each_game_but_not_for_a_script(start):
    start().press("s g d g g g p right q")
    menu = start()
    assert "Sight < shadow >" in menu.labels
    assert "Difficulty < HARD >" in menu.press("g").labels
    assert "Sight < near >" in start(attended=False).labels


def test_a_map_that_is_gone_is_forgotten(person, open_menu, tmp_path):
    person("#S X#").press("right q")
    (tmp_path / "a.cave").unlink()
    labels = open_menu().labels
    assert ("Continue" in labels, "Map < lessons/01-daylight >" in labels) == (False, True)


@pytest.mark.parametrize(
    "damage", [{"wins": [{}]}, {"wins": 3}, {"run": {"choices": []}}, {"choices": [None]}]
)
def test_a_damaged_file_is_set_aside(start, home, damage):
    start().press("p right right q")
    path = home / "progress.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | damage))
    assert "set aside" in start().scene.message
    assert (home / "progress.damaged-1.json").exists()


def test_a_newer_file_is_left_alone_and_play_goes_on(start, home):
    home.mkdir()
    (home / "progress.json").write_text(newer := '{"format": "caverna-progress", "version": 99}')
    assert "newer Caverna" in start().press("p right right").wait(5).scene.message
    assert (home / "progress.json").read_text() == newer


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_the_sample_of_each_version_opens_whole(tmp_path, version):
    sample = SAMPLES / f"progress-v{version}.json"
    file = ProgressFile(shutil.copy(sample, tmp_path / "progress.json"))
    with file.changing() as progress:
        assert progress.wins and progress.choices and progress.run
    assert json.loads((tmp_path / "progress.json").read_text()) == json.loads(sample.read_text())


def test_a_win_that_cannot_be_saved_says_so(start, home):
    home.write_text("a file, where a folder should be")
    assert "progress was not saved" in start().press("p right right").wait(5).scene.message


def test_continue_has_the_same_letter_in_every_game(start):
    start().press("p right q")
    menu = start()
    assert {menu.press("g").scene.menu[0].key for _ in range(4)} == {"c"}
