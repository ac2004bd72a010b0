import json

import pytest

from tests.command import caverna, caverna_json, refusal
from tests.plugins.games.cave.solver import families
from tests.plugins.games.cave.solver.small_caves import cave, wins
from tests.terminal import Terminal

LOOP = """\
########
#S   P #
# #### #
#A#X   #
########
"""
ENDLESS = families.field(200, seed=0)


def test_the_route_is_drawn_on_the_map(save):
    done = caverna("solve", save(LOOP))
    assert done.stdout == (
        "########\n"
        "#@>>>Pv#\n"
        "#+####v#\n"
        "#A#X<<<#\n"
        "########\n"
        "\n"
        "down*2 up*2 right*3 shoot-right right*2 down*2 left*3\n"
        "\n"
        "Solved in 15 turns, the fewest possible.\n"
    )
    assert done.stderr == ""


def test_json(save):
    assert caverna_json("solve", save("#SAPX#")) == {
        "status": "solved",
        "plan": ["right", "shoot-right", "right", "right"],
        "turns": 4,
        "optimal": True,
        "lower_bound": 4,
        "reason": "",
    }


def test_no_solution_is_status_1(save):
    path = save("#S#X#")
    assert caverna("solve", path, status=1).stdout == "No solution: the exit is walled off.\n"
    answer = caverna_json("solve", path, status=1)
    assert (answer["status"], answer["turns"], answer["plan"]) == ("unsolvable", None, None)


def test_undecided_is_status_3(save):
    done = caverna("solve", save(LOOP), "--seconds", "1e-9", status=3)
    assert done.stdout.startswith("Undecided: time ran out")


def test_any_stops_at_the_first_plan(save):
    verdict = caverna("solve", save(ENDLESS), "--any", "--seconds", 100).stdout.splitlines()[-1]
    assert "perhaps not the fewest: stopped at the first plan. No plan has fewer than" in verdict


def test_the_memory_cap_ends_the_search(save):
    crowded = "\n".join(["SA" + "P " * 299, *[" P" * 300, "P " * 300] * 300, "X"])
    answer = caverna_json("solve", save(crowded), "--memory-mb", 64, "--seconds", 100, status=3)
    assert answer["reason"] == "the memory limit was reached"


def test_a_terminal_shows_progress_and_ctrl_c_gives_the_best_plan(save):
    with Terminal("solve", save(ENDLESS), "--seconds", 100, "--json") as terminal:
        terminal.wait_for(r"of 100 s: best [\d,]+ turns, at least \d+")
        terminal.press("ctrl-c")
        assert terminal.wait_for_exit() == 0
        assert terminal.is_as_found()
    answer = json.loads(terminal.output[terminal.output.index('{"status"') :])
    assert answer["reason"] == "the search was interrupted"
    assert 0 < answer["lower_bound"] < answer["turns"]
    game = cave(ENDLESS)
    assert wins(game, game.start(), answer["plan"])


@pytest.mark.parametrize(
    ("option", "value"), [("--seconds", "0"), ("--seconds", "nan"), ("--memory-mb", "5")]
)
def test_a_bad_limit_is_refused(save, option, value):
    assert option in refusal("solve", save(LOOP), option, value)
