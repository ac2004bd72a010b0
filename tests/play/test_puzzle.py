"""Undo, par, "can it still be won?" and the explored map."""

import pytest

from caverna import Game, MapFormat, Registry, Scene, Step, Tile, hookimpl
from caverna.replays.replay import Replay
from tests.play.sitting import Sitting, glyphs

TILE = Tile(meaning="you", glyph="@")


def test_undo_goes_back_a_turn_at_a_time_as_far_as_the_start(person):
    sitting = person("#SAP X#")
    before = [sitting.rows, sitting.press("right").rows]
    sitting.press("space right").wait(2)
    assert [sitting.press("u").rows, sitting.press("u").rows] == before[::-1]
    assert sitting.press("u").scene.message == "There is nothing to undo."
    assert (sitting.turns, sitting.status["Monsters"]) == (0, "1 (1 in reach)")


@pytest.mark.parametrize("seconds", [0, 5], ids=["while it is drawn", "from the end menu"])
def test_a_death_is_undone_and_left_out_of_the_recording(person, tmp_path, registry, seconds):
    sitting = person("#X SP#", record=tmp_path / "run.json")
    sitting.press("right").wait(seconds).press("u left left").wait(5)
    assert sitting.scene.banner == "You won"
    assert "with undo" in sitting.scene.message
    replay = Replay.read(tmp_path / "run.json")
    assert replay.actions == ("left", "left")
    assert replay.differences(replay.simulate(replay.game(registry))) == []
    assert not (tmp_path / "run-2.json").exists()


def test_a_death_that_stands_is_recorded(person, tmp_path):
    person("#X SP#", record=tmp_path / "run.json").press("right q")
    assert Replay.read(tmp_path / "run.json").end.outcome == "lost"


class Dice(Game):
    name = "dice"
    formats = (MapFormat(extension=".dice", marks={"#": "wall", "@": "start"}),)
    tiles = (TILE,)

    def start(self):
        return 0

    def step(self, state, action, rng):
        return Step(state=int(rng.random() * 10**9))

    def outcome(self, state):
        return None

    def position(self, state):
        return 0, 0

    def scene(self, state):
        return Scene(grid=((TILE,),), status=(("Roll", str(state)),))

    @staticmethod
    @hookimpl
    def caverna_games():
        return [Dice]


def test_undo_takes_chance_back_too_and_a_game_without_a_solver_says_so(save):
    sitting = Sitting.at(Registry({"dice": Dice}), save("#@#", "a.dice"), attended=True)
    roll = sitting.press("up up").status["Roll"]
    assert sitting.press("u up").status["Roll"] == roll
    assert "The solver cannot tell" in sitting.ask("c").scene.message
    assert "Par" not in sitting.status


def test_a_game_whose_states_cannot_be_encoded_is_still_played(save, monkeypatch):
    monkeypatch.setattr(Dice, "step", lambda *_: Step(state=object()))
    sitting = Sitting.at(Registry({"dice": Dice}), save("#@#", "a.dice")).press("up p m")
    assert "cannot be recorded" in sitting.scene.message


def test_par_shows_once_it_is_found(person):
    sitting = person("#S  X#")
    assert sitting.until(lambda: "Par" in sitting.status).status["Par"] == "3"


@pytest.mark.parametrize(
    ("keys", "settings", "words"),
    [
        ("right right", {}, "2 turns, on par."),
        ("left right right", {}, "3 turns, 1 over par."),
        ("3 right right", {}, "2 turns, on par, with hints."),
        ("left u right right", {"sight": "full"}, "2 turns, on par, with undo, full sight."),
    ],
)
def test_a_result_is_set_against_par_and_names_the_help_used(person, keys, settings, words):
    sitting = person("#S X#", **settings)
    sitting.until(lambda: "Par" in sitting.status)
    assert sitting.press(keys).wait(5).scene.message.endswith(words)


def test_a_cave_that_can_be_won_says_so_and_play_goes_on(person):
    sitting = person("#SAP X#").press("right").ask("c")
    assert (sitting.scene.message, sitting.labels) == ("It can still be won.", [])


@pytest.mark.parametrize("ending", ["", "right right right"], ids=["alive", "dead"])
def test_a_lost_cave_offers_the_last_turn_from_which_it_could_be_won(person, ending):
    sitting = person("#SA P X#").press(f"right left space up right left right {ending}").wait(5)
    assert "can no longer be won" in sitting.ask("c").scene.message
    assert sitting.selected == "Go back to turn 2"
    assert (sitting.press("enter").turns, sitting.status["Quiver"], sitting.labels) == (2, "1", [])


def test_a_cave_that_never_could_be_won_offers_no_way_back(person):
    sitting = person("#S PX#").press("right").ask("c")
    assert ("cannot be won" in sitting.scene.message, sitting.labels) == (True, ["Play on"])


def test_the_reason_why_a_target_is_unreachable_is_shown(person):
    assert person("#SPX#").press("3").scene.text == ("A monster blocks the way.",)


def test_the_map_holds_what_was_seen_and_no_more(person):
    sitting = person("#AS         P  X#")
    assert glyphs(sitting.scene.side) == ["#A@   ."]
    sitting.press("right " * 7)
    assert glyphs(sitting.scene.side) == ["#A       @  P."]
    assert sitting.press("m").rows == ["#A       @  P."]
    assert sitting.press("right m").turns == 7


def test_ground_that_was_never_on_the_screen_is_not_drawn_as_floor(person):
    cave = "\n".join(["S       #", *["####### #"] * 7])
    sitting = person(cave).press("right " * 7 + "down " * 3)
    assert glyphs(sitting.scene.side)[5:] == ["???#### #", "???#### #", "???####.#"]


def test_going_back_keeps_the_ground_and_restores_what_was_taken(person):
    sitting = (
        person("#XPS A       #").press("right right space right right right right right").wait(5)
    )
    assert glyphs(sitting.scene.side) == ["#XP      @   #"]
    sitting.ask("c").press("enter u u")
    assert glyphs(sitting.scene.side) == ["#XP@ A       #"]


def test_the_map_of_a_large_cave_scrolls(person):
    sitting = person(f"#AS{' ' * 200}X#").press("right " * 150 + "m")
    assert "A" not in sitting.rows[0]
    assert sitting.press("left " * 40).rows[0].startswith("#A")


def test_watching_the_solution_leads_back_and_counts_as_a_hint(person):
    sitting = person("#S  X#").press("right escape").ask("l").wait(5)
    assert sitting.scene.banner == "The solver won"
    assert sitting.press("escape r right right right").wait(5).scene.message.endswith("hints.")
