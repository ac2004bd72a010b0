import json

import pytest

from caverna.play.saves.scores import ScoreTable
from tests.play.sitting import Sitting


@pytest.fixture
def game(arena):
    return arena.match("*C.*", settings={"Difficulty": "HARD"}).game


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "scores.json"


def test_the_best_ten_survive_a_restart(path, game):
    ranks = [ScoreTable(path).add(game, points, "") for points in (*range(10, 110, 10), 55, 1)]
    best = ScoreTable(path).best("pacman", "map")
    assert ranks[-2:] == [6, None]
    assert [each.score for each in best] == [100, 90, 80, 70, 60, 55, 50, 40, 30, 20]


@pytest.mark.parametrize("damage", [b"", b'{"format": "caverna-sc', b"[]", b"\xff\x00", b"{}"])
def test_a_damaged_table_is_set_aside_and_never_overwritten(path, game, damage):
    for number in (1, 2):
        path.write_bytes(damage)
        table = ScoreTable(path)
        assert table.add(game, 10, "") == 1
        assert f"set aside as {path.parent}/scores.damaged-{number}.json" in table.take_notice()
    assert [each.read_bytes() for each in path.parent.glob("*damaged*")] == [damage] * 2


def test_a_newer_table_is_left_alone(path, game):
    path.write_text(newer := json.dumps({"format": "caverna-scores", "version": 2}))
    table = ScoreTable(path)
    assert table.add(game, 10, "") is None
    assert "newer Caverna" in table.take_notice()
    assert path.read_text() == newer


def test_a_failed_write_leaves_the_old_table(path, game, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    table = ScoreTable(path)
    table.add(game, 10, "")
    monkeypatch.setattr("os.fsync", full_disk)
    assert table.add(game, 20, "") is None
    assert "was not saved" in table.take_notice()
    assert [each.score for each in table.best("pacman", "map")] == [10]
    assert list(path.parent.iterdir()) == [path]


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
