import json

import pytest

from caverna import InputError
from tests.command import caverna
from tests.tournament.contest import command

QUICK = "def act(o):\n    return 'right'\n"
# It wastes four turns, and gives up on the longest map.
SLOW = """
def act(o):
    return 'resign' if o.game.layout.width == 11 else 'right' if o.turn > 3 else 'left'
"""


def compared(*words):
    return json.loads(command("compare", *words, "--json").stdout)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, save):
    monkeypatch.chdir(tmp_path)
    for name in ("old", "new", "maps"):
        (tmp_path / name).mkdir()
    save(QUICK, "old/agent.py")
    save(SLOW, "new/agent.py")
    for length in range(8):
        save(f"#S{' ' * length}X#", f"maps/{length}.cave")


def test_the_verdict_and_the_maps_where_new_lost_most():
    found = compared("old/agent.py", "new/agent.py", "--maps", "maps")
    assert found["verdict"] == "worse"
    assert found["score_interval"][1] < 0
    assert [each["map"] for each in found["maps"]] == [f"{n}.cave" for n in (7, *range(7))]
    assert (found["maps"][0]["old"], found["maps"][0]["new"]) == (pytest.approx(100_000 / 108), 0)
    assert compared("new", "old", "--maps", "maps")["verdict"] == "better"


def test_the_command_that_it_prints_shows_the_match():
    lines = command("compare", "old", "new", "--maps", "maps", "--seeds", 2).stdout.splitlines()
    assert lines[0] == "new is worse than old."
    watch = next(line for line in lines if "caverna play" in line)
    shown = caverna(*watch.split()[1:], "--renderer", "text").stdout
    assert "7.cave" in shown
    assert "resigned" in shown.lower() or "gave up" in shown.lower()


def test_an_agent_gets_the_same_seeds_as_its_copy(save):
    save("def act(o):\n    return o.rng.choice(o.actions)\n", "a.py")
    found = compared("a.py", "a.py", "--maps", "maps", "--max-turns", 30)
    assert found["verdict"] == "unclear"
    assert [each["old"] for each in found["maps"]] == [each["new"] for each in found["maps"]]
    assert any(each["old"] for each in found["maps"])


def test_in_a_game_for_two_both_meet_the_opponent(save):
    save("def act(o):\n    return 'resign'\n", "quitter.py")
    flags = "--maps", "trails", "--opponent", "random", "--seeds", 3, "--seed", 1
    found = compared("quitter.py", "random", *flags)
    assert {each["old_win_rate"] for each in found["maps"]} == {0}
    assert found["win_rate_difference"] == pytest.approx(0.5)


def test_an_agent_with_nothing_to_run_is_refused(save):
    with pytest.raises(InputError, match=r"empty\.py is empty"):
        compared("old", save("", "empty.py"), "--maps", "maps")
