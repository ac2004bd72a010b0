import json
import subprocess
from pathlib import Path

import pytest

from caverna import MapSet, Registry, hookimpl
from caverna.play.saves.progress import VERSION, ProgressFile
from tests.command import CAVERNA, caverna_json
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


def test_a_script_starts_on_play_whatever_is_saved(start):
    start().press("p right q")
    assert (start().selected, start(attended=False).selected) == ("Continue", "Play")


def test_a_map_that_is_gone_is_forgotten(person, open_menu, tmp_path):
    person("#S X#").press("right q")
    (tmp_path / "a.cave").unlink()
    labels = open_menu().labels
    assert ("Continue" in labels, "Map < lessons/01-daylight >" in labels) == (False, True)


@pytest.mark.parametrize(
    "damage", [{"wins": [{}]}, {"wins": 3}, {"runs": [{"choices": []}]}, {"choices": [None]}]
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
    sample = json.loads((SAMPLES / f"progress-v{version}.json").read_text())
    (path := tmp_path / "progress.json").write_text(json.dumps(sample))
    with ProgressFile(path).changing():
        pass
    saved = json.loads(path.read_text())
    assert (saved["version"], saved["wins"]) == (VERSION, sample["wins"])
    for old, new in zip(sample["choices"], saved["choices"], strict=True):
        assert old.items() <= new.items()
    for old, new in zip(sample.get("runs") or [sample["run"]], saved["runs"], strict=True):
        assert old.pop("choices").items() <= new["choices"].items()
        assert old.items() <= new.items()


def test_each_map_keeps_its_run_whatever_is_played_after_it(start, person):
    start().press("p left right q")
    start().press("m enter down enter p left q")
    person("*C   .*", "a.pacmap").press("right").wait(0.3).press("q")
    assert start().press("u").labels == ["pair/two, turn 1", "pair/one, turn 2"]
    assert start().press("c").turns == 1
    assert start().press("u down enter").turns == 2


def test_a_fresh_start_does_not_replace_a_longer_run_on_the_same_map(start, home):
    start().press("p left left left q")
    for _ in range(3):
        sitting = start().press("p")
        assert "saved run" in sitting.scene.message
        sitting.press("left q")
    assert start().press("u").labels == ["pair/one, turn 1", "pair/one, turn 3"]
    assert len(list((home / "runs").iterdir())) == 2
    assert start().press("p escape o").turns == 1


def test_a_run_that_was_restarted_or_finished_is_not_offered(start):
    start().press("p left r left q")
    assert start().press("u").labels == ["pair/one, turn 1"]
    start().press("c right right q")
    assert "Saved runs" not in start().labels


def test_a_run_is_saved_while_it_is_played(start):
    still_open = start().press("p left left").wait(6)
    assert start().press("c").turns == still_open.turns == 2


def test_a_win_is_kept_though_play_ends_in_its_animation(start):
    sitting = start().press("p").click(cell=(3, 0))
    assert sitting.scene.animating
    sitting.session.stack.clear()  # as Ctrl-C does
    assert marks(start())[0][0]


def test_the_best_keeps_its_moves_to_watch_and_to_share(start, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for keys in ("left left right right", "left right right", "left left left right right"):
        start().press(f"p {keys} q")
    menu = start().press("y")
    assert menu.press("w").wait(9).status["Turns"] == "3 of 3"
    assert "one-best (2).json" in menu.press("q c c").scene.message
    verdict = caverna_json("replay", "one-best.json", "--verify")
    assert (verdict["verified"], verdict["turns"]) == (True, 3)


@pytest.mark.system
def test_games_that_end_at_once_all_keep_their_results(save, home):
    keys = save("wait:3 right right wait:9", "keys.txt")
    maps = [save("#S X#", f"{n}.cave") for n in range(8)]
    maps += [save("*C..*", f"{n}.pacmap") for n in range(8)]
    options = ["--renderer=text", f"--input=script:{keys}"]
    games = [
        subprocess.Popen(
            [CAVERNA, "play", path, *options, *["--set=levels=1"] * (path.suffix != ".cave")],
            stdout=subprocess.DEVNULL,
        )
        for path in maps
    ]
    assert [game.wait() for game in games] == [0] * 16
    assert len(json.loads((home / "progress.json").read_text())["wins"]) == 16
    assert len(json.loads((home / "scores.json").read_text())["scores"]) == 8


def test_a_win_that_cannot_be_saved_says_so(start, home):
    home.write_text("a file, where a folder should be")
    assert "progress was not saved" in start().press("p right right").wait(5).scene.message


def test_continue_has_the_same_letter_in_every_game(start):
    start().press("p right q")
    menu = start()
    assert {menu.press("g").scene.menu[0].key for _ in range(4)} == {"c"}


def test_a_fresh_start_keeps_every_longer_run(start):
    for turns in (5, 3, 1):
        start().press("p" + " left" * turns + " q")
    assert start().press("u").labels == [f"pair/one, turn {turns}" for turns in (1, 3, 5)]


def test_a_run_with_other_settings_is_kept_apart(person, open_menu, tmp_path):
    person("#S X#", sight="shadow").press("left q")
    person("#S X#", sight="full").press("left left q")
    menu = open_menu().press("u down")
    assert menu.labels == ["a.cave, turn 2", "a.cave, turn 1"]
    assert menu.scene.message == f"sight=shadow {tmp_path.resolve() / 'a.cave'}"


def test_a_run_that_is_open_in_two_windows_keeps_the_turns_of_both(start):
    start().press("p left q")
    forgotten = start().press("c")
    start().press("c left left q")
    forgotten.press("q")
    assert start().press("u").labels == ["pair/one, turn 1", "pair/one, turn 3"]
    assert start().press("u down enter").turns == 3


@pytest.mark.parametrize("key", ["escape", "m", "?"])
def test_a_run_is_saved_when_another_screen_covers_it(start, key):
    start().press(f"p left left {key}")
    assert start().press("c").turns == 2


def test_a_run_is_saved_though_the_player_never_rests(start):
    sitting = start().press("p")
    for _ in range(9):
        sitting.press("left").wait(0.5)
    assert start().press("c").turns >= 4


def test_a_win_after_an_undone_death_is_kept_though_play_ends_at_once(person, home):
    sitting = person("#PS  X#").press("left").wait(5).press("u").click(cell=(5, 0))
    sitting.session.stack.clear()
    assert len(ProgressFile(home / "progress.json").peek().wins) == 1
