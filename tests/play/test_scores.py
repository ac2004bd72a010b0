import json

import pytest

from caverna.play.saves.scores import Score, ScoreTable
from tests.play.sitting import Sitting


@pytest.fixture
def finish(person):
    """Plays a short game of Pac-Man to its end, for 20 points."""
    return lambda: person("*C..*", "a.pacmap", levels="1").press("right").wait(9)


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "scores.json"


def test_the_best_ten_survive_a_restart(path):
    for points in (*range(10, 110, 10), 55, 1):
        with ScoreTable(path).changing() as table:
            table.add(Score(game="g", map="m", score=points, date="", settings=""))
    best = ScoreTable(path).peek().scores
    assert [each.score for each in best] == [100, 90, 80, 70, 60, 55, 50, 40, 30, 20]


@pytest.mark.parametrize("damage", [b"", b'{"format": "caverna-sc', b"[]", b"\xff\x00", b"{}"])
def test_a_damaged_table_is_set_aside_and_never_overwritten(path, finish, damage):
    for number in (1, 2):
        path.write_bytes(damage)
        message = finish().scene.message
        assert "Number 1 " in message
        assert f"set aside as {path.with_name(f'scores.damaged-{number}.json')}" in message
    assert [each.read_bytes() for each in path.parent.glob("*damaged*")] == [damage] * 2


def test_a_newer_table_is_left_alone(path, finish):
    path.write_text(newer := json.dumps({"format": "caverna-scores", "version": 2}))
    assert "newer Caverna" in finish().scene.message
    assert path.read_text() == newer


def test_a_failed_write_leaves_the_old_table(path, finish, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    finish()
    monkeypatch.setattr("os.fsync", full_disk)
    assert "score of 20 was not saved" in finish().scene.message
    assert [each.score for each in ScoreTable(path).peek().scores] == [20]
    assert not list(path.parent.rglob("*.part"))


def test_the_highest_score_keeps_its_moves(person):
    person("*C...  .*", "a.pacmap").press("right").wait(0.4).press("q")
    sitting = person("*C...  .*", "a.pacmap").press("right").wait(0.15).press("p m y w")
    assert sitting.wait(9).status["Score"] == "30"


@pytest.mark.parametrize(("keys", "line"), [("right", "1. 20"), ("tab", "No scores yet.")])
def test_only_a_persons_own_game_counts(registry, save, keys, line):
    sitting = Sitting.at(registry, save("*C..*", "a.pacmap"), levels="1")
    sitting.wait(5).press(keys).wait(10).press("b")
    assert " ".join(sitting.scene.text[-1].split()).startswith(line)


def test_scores_are_kept_apart_by_settings_and_set_the_high_score(person):
    def play(**settings):
        return person("*C..*", "a.pacmap", levels="1", lives="5", **settings)

    play().press("right").wait(9)
    assert (play().status["High score"], play(Difficulty="HARD").status["High score"]) == (
        "20",
        "0",
    )
    hard = play(Difficulty="HARD").press("right").wait(9)
    assert "Number 1 " in hard.scene.message
    headings = [line for line in hard.press("b").scene.text if "=" in line]
    assert headings == ["Difficulty=HARD lives=5", "lives=5"]


def test_maps_of_one_name_in_two_folders_keep_their_own_scores_and_moves(person, tmp_path):
    (tmp_path / "other").mkdir()
    person("*C..*", "a.pacmap", levels="1").press("right").wait(9)
    other = person("*C...*", "other/a.pacmap", levels="1")
    assert other.status["High score"] == "0"
    other.press("right").wait(9)
    again = person("*C..*", "a.pacmap", levels="1")
    assert again.status["High score"] == "20"
    assert again.press("right p m y w").wait(9).status["Score"] == "20"


def test_an_old_score_that_has_only_the_maps_name_still_counts(path, finish):
    with ScoreTable(path).changing() as table:
        table.add(Score(game="pacman", map="a.pacmap", score=99, date="", settings=""))
    sitting = finish()
    assert ("Number 2 " in sitting.scene.message, sitting.status["High score"]) == (True, "99")
