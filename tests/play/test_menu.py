import pytest

from tests.command import caverna, refusal
from tests.play.sitting import Sitting, glyphs


@pytest.fixture
def menu(registry):
    return Sitting.at(registry, "01-daylight", menu=True)


@pytest.mark.parametrize("keys", ["g d p", "down down right down down down right home enter"])
def test_letters_and_arrows_both_work(menu, keys):
    *choosing, play = keys.split()
    assert "Difficulty < HARD >" in menu.press(" ".join(choosing)).labels
    assert menu.press(play).scene.title == "pacman: arcade/classic"


def test_a_map_is_picked_from_its_set(menu):
    assert menu.press("m enter down enter p").scene.title == "cave: lessons/02-so-near"


def test_only_agents_that_play_the_game_are_offered(menu):
    offered = {label for _ in range(9) for label in menu.press("a").labels if "AI <" in label}
    assert {"AI < astar >", "AI < explorer >", "AI < random >"} <= offered
    assert not {"AI < greedy >", "AI < keyboard >"} & offered


def test_an_option_applies_to_the_match(menu):
    assert "." not in "".join(menu.press("s s p").rows)


def test_watching_plays_by_itself(menu):
    assert menu.press("w").wait(30).scene.banner == "astar won"


def test_the_selected_entry_is_explained(menu):
    assert menu.press("s").scene.message == "How far you see"


def test_keys_and_ticks_after_quitting_are_harmless(menu):
    menu.press("q p").loop.tick()
    assert (menu.loop.finished, menu.loop.deadline, menu.scene.menu) == (True, None, ())


def test_a_key_still_held_from_the_game_picks_nothing(menu):
    assert menu.press("p:repeat p:release").scene.title == "Caverna"


def test_lessons_come_first(open_menu):
    assert open_menu().press("m").labels[0] == "lessons"


def test_the_preview_is_the_first_screen_of_the_map_under_the_cursor(open_menu):
    menu = open_menu().press("m enter down down down")
    preview = glyphs(menu.scene.side)
    assert "X" not in "".join(preview)
    assert menu.press("enter p").rows == preview


def test_the_campaign_is_offered_to_a_person_first(open_menu):
    assert "Campaign < OFF >" in open_menu(attended=False).press("g").labels
    assert "Campaign < ON >" in open_menu().press("g").labels


def test_a_random_cave_by_size_and_difficulty_leads_to_another(open_menu):
    sitting = open_menu().press("r s d d p")
    assert sitting.scene.title == "cave: medium-hard-1.cave"
    assert sitting.press("tab").wait(600).scene.banner == "astar won"
    assert sitting.press("n").labels == ["Play", "Size < medium >", "Difficulty < hard >"]


def test_a_file_of_any_game_is_found_through_folders(open_menu, tmp_path, monkeypatch, save):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()
    save("#X#", "mine/broken.cave"), save("*C.*", "mine/maze.pacmap")
    menu = open_menu().press("f m")
    assert menu.labels == ["broken.cave", "maze.pacmap", "All of these, as a set", "../"]
    assert "broken.cave:1:1: the map has no start" in menu.press("enter").scene.message
    assert menu.press("down enter p").scene.title == "pacman: maze.pacmap"


def test_a_replay_opens_ends_in_plain_words_and_leads_back(
    person, open_menu, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    person("#SPX#", record=tmp_path / "run.json").press("right q")
    menu = open_menu()
    assert menu.press("o enter").wait(9).scene.banner == "The player lost"
    assert menu.press("escape escape v").wait(9).scene.banner == "You lost"
    assert menu.press("q").scene.title == "Caverna"


def test_a_map_without_a_solution_says_why(registry, save):
    menu = Sitting.at(registry, save("#S#X#"), menu=True)
    assert menu.press("l").scene.text[0].startswith("No solution: ")


@pytest.mark.parametrize("game", range(4))
def test_no_two_rows_share_a_letter(open_menu, person, game):
    person("#S X#").press("right q")
    keys = [item.key for item in open_menu().press("g " * game).scene.menu]
    assert len(set(keys) - {""}) == len(keys)


def test_the_mouse_picks_a_row_and_turns_a_setting(menu):
    sight = menu.labels.index("Sight < near >")
    assert menu.click(row=sight, button="right").click(row=99).selected.endswith("< full >")
    assert menu.click(row=0).scene.kind == "match"


@pytest.fixture
def mine(tmp_path, monkeypatch, save):
    """A folder with two caves, and files that are no caves."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()
    for name, text in {"2.cave": "#SX#", "10.txt": "#XS#", "z.pacmap": "*C.*"}.items():
        save(text, f"mine/{name}")
    save("Remember the milk", "mine/notes.txt")


@pytest.mark.usefixtures("mine")
def test_a_folder_is_a_set_that_is_ticked_and_continued_to_its_ending(open_menu):
    open_menu().press("f m end up enter p right q")
    menu = open_menu()
    assert menu.press("m").scene.menu[-1].detail == "1 of 2 won"
    assert menu.press("q c left").wait(5).selected == "mine complete!"


@pytest.mark.usefixtures("mine")
def test_play_takes_a_folder_or_the_name_of_a_set():
    assert "mine complete!" in caverna("play", "mine", "--renderer=text", stdin="d n a").stdout
    assert (
        "z.pacmap" in caverna("play", "mine", "--game=pacman", "--renderer=text", stdin="").stdout
    )
    assert "01-daylight" in caverna("play", "lessons", "--renderer=text", stdin="").stdout
    assert "no maps for trails" in refusal("play", "mine", "--game=trails")


def test_a_settings_file_is_loaded_remembered_and_dropped(open_menu, tmp_path, monkeypatch, save):
    monkeypatch.chdir(tmp_path)
    save("Dificulty: HARD", "bad.txt"), save("Difficulty: EASY\nlives: 7", "good.txt")
    menu = open_menu().press("g d s")
    assert "bad.txt:1:1: unknown setting" in menu.press("b").scene.message
    assert {"Difficulty < EASY >", "Settings < good.txt >"} <= set(menu.press("g").labels)
    menu.press("p right").wait(0.5).press("q")
    menu = open_menu()
    assert menu.press("p").status["Lives"].startswith("7")
    assert "Settings < no file >" in menu.press("p m s q left").labels
