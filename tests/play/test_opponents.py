import pytest

from caverna.replays.replay import Replay
from tests.command import caverna, refusal
from tests.play.sitting import Sitting

YARD, OPEN = "capture/1-yard", "trails/1-open"


def test_a_person_moves_both_bots_and_the_opponent_answers_each(registry, tmp_path):
    path = tmp_path / "run.json"
    sitting = Sitting.at(registry, YARD, opponents=("random",), fog=True, record=path, rounds="2")
    assert (sitting.status["Player 1"], sitting.status["Player 2"]) == ("You", "random")
    assert sitting.press("space").wait(9).turns == 2
    assert sitting.press("u space space space").wait(9).scene.banner == "A draw"
    replay = Replay.read(path)
    assert (replay.agents, replay.actions[::2]) == (("keyboard", "random"), ("stay",) * 4)


def test_two_agents_are_watched_to_the_end(registry):
    sitting = Sitting.at(registry, YARD, agent="random", opponents=("eater",), rounds="30")
    assert sitting.wait(60).scene.banner == "eater won"


def test_an_opponents_plans_are_hidden_from_a_person_and_shown_to_a_watcher(registry, save):
    source = "def act(o):\n o.say('secret')\n o.mark([(1, 1)])\n return o.actions[0]"
    bot = str(save(source, "bot.py"))
    playing = Sitting.at(registry, OPEN, opponents=(bot,)).wait(0.4)
    assert (playing.turns > 0, playing.scene.message, playing.scene.marks) == (True, "", set())
    watching = Sitting.at(registry, OPEN, agent="random", opponents=(bot,)).wait(0.4)
    assert (watching.scene.message, watching.scene.marks) == ("bot: secret", {(1, 1)})


@pytest.mark.parametrize("answer", ["resign", "fly"])
def test_an_opponent_that_gives_up_or_forfeits_loses(registry, save, answer):
    bot = save(f"def act(o):\n return {answer!r}", "bot.py")
    assert Sitting.at(registry, OPEN, opponents=(str(bot),)).wait(5).scene.banner == "You won"


def test_the_menu_offers_an_opponent_and_the_replay_names_both_sides(open_menu):
    menu = open_menu().press("g g g")
    while "Opponent < random >" not in menu.labels:
        menu.press("t")
    banner = menu.press("p space").wait(60).scene.banner
    status = menu.press("v").wait(60).status
    assert (status["Player 1"], status["Player 2"], menu.scene.banner) == ("You", "random", banner)


def test_a_game_for_one_takes_no_opponent():
    assert "takes no opponent" in refusal("play", "01-daylight", "--opponent", "random")


def test_an_agent_that_plays_alone_is_not_offered_as_an_opponent(open_menu):
    menu = open_menu(attended=False).press("g g g")
    offered = {label for _ in range(6) for label in menu.press("t").labels if "Opponent" in label}
    assert offered == {"Opponent < mcts >", "Opponent < random >", "Opponent < keyboard >"}


def test_two_agents_that_give_up_in_one_turn_both_lose(registry, save):
    bot = str(save("def act(o):\n return 'resign'", "bot.py"))
    assert (
        Sitting.at(registry, OPEN, agent=bot, opponents=(bot,)).wait(5).scene.banner == "No winner"
    )


@pytest.mark.parametrize(
    ("keys", "banner"), [("s left", "Player 2 won"), ("d down", "Player 1 won")]
)
def test_two_people_ride_with_wasd_and_the_arrows(person, home, keys, banner):
    sitting = person("#########\n#1     2#\n# ##### #", "a.trails", opponents=("keyboard",))
    assert (sitting.status["Player 1"], sitting.status["Player 2"]) == ("WASD", "arrows")
    assert sitting.press(keys).scene.banner == "3"
    assert sitting.wait(5).scene.banner == banner
    assert sitting.press("v").wait(5).scene.banner == banner
    assert not (home / "best").exists()


def test_two_people_take_turns_with_the_same_keys(registry, tmp_path):
    path = tmp_path / "run.json"
    sitting = Sitting.at(registry, YARD, opponents=("keyboard",), record=path, rounds="1")
    assert (sitting.press("up tab").status["Player 2"], sitting.turns) == ("to move", 1)
    assert sitting.press("down w space").wait(5).scene.banner == "A draw"
    replay = Replay.read(path)
    assert (replay.agents, replay.actions) == (("keyboard",) * 2, ("up", "down", "up", "stay"))


def test_a_person_in_the_second_seat_has_that_seats_result(person, save, open_menu):
    bot = str(save("def act(o):\n return 'up'", "bot.py"))
    sitting = person("#####\n#1 2#\n#####", "a.trails", opponents=(bot,), seat=1)
    assert (sitting.status["Player 1"], sitting.status["Player 2"]) == ("bot", "You")
    assert sitting.press("left").wait(5).scene.banner == "You won"
    menu = open_menu()
    assert "Seat < player 2 >" in menu.labels
    assert "against bot, as player 2" in menu.press("m q").scene.message


def test_the_menu_offers_a_seat_and_a_second_person(open_menu):
    menu = open_menu().press("g g g s")
    assert menu.press("p").status["Player 2"] == "You"
    menu.press("p m t left left")
    assert menu.press("p").status["Player 2"] == "arrows"
    assert "mcts" in menu.press("p m w").status["Player 1"]


@pytest.mark.parametrize(
    ("flags", "sides"),
    [
        ("--seat 2 --opponent random", "Player 1: random  Player 2: You"),
        ("--seat 2 --agent random --opponent eater", "Player 1: eater  Player 2: random"),
        ("--agent random --opponent keyboard", "Player 1: random  Player 2: You"),
    ],
)
def test_the_command_line_chooses_the_seats(flags, sides):
    words = ["play", YARD, "--set=rounds=1", "--renderer=text", *flags.split()]
    assert sides in caverna(*words, stdin="q").stdout


def test_a_seat_that_the_game_does_not_have_is_refused():
    assert "has only 2 seats" in refusal("play", YARD, "--seat", "3")


def test_tab_hands_the_ai_the_persons_own_seat(registry):
    sitting = Sitting.at(registry, YARD, opponents=("random",), seat=1, rounds="30")
    assert sitting.wait(1).press("tab").wait(60).scene.banner == "duo won"
