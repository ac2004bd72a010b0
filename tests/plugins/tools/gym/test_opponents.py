import copy
import json
import random
import sys

import gymnasium
import pytest
from gymnasium.error import ResetNeeded

from caverna import CavernaError
from caverna_gym import GameEnv

CAPTURE = "caverna_gym:caverna/Capture-v0"
UP, STAY = 0, 4


def capture(**arguments):
    return gymnasium.make(CAPTURE, maps="1-yard", **arguments)


def facts(env, arrays):
    return dict(zip(env.unwrapped.fact_names, arrays["facts"].tolist(), strict=True))


def test_the_opponent_answers_within_the_learners_step():
    env = gymnasium.make(CAPTURE, maps="1-yard", opponent="eater")
    env.reset(seed=0)
    steps = [env.step(4)]
    while not steps[-1][2]:
        steps.append(env.step(4))
    assert [arrays["facts"][1] for arrays, *_ in steps[:4]] == [1, 0, 1, 0]  # which bot is next
    assert steps[-1][4]["outcome"] == "lost"
    with pytest.raises(CavernaError, match="plays pacman, not capture"):
        gymnasium.make(CAPTURE, opponent="greedy")


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("fog", [True, False])
def test_a_file_plays_the_other_seat_under_the_learners_fog(seat, fog, save, capsys):
    source = """
import json
def act(o):
    print(json.dumps([o.player, o.state is None, dict(o.view.facts)]))
    return "stay"
"""
    env = capture(opponent=save(source, "spy.py"), seat=seat, fog=fog)
    env.reset(seed=0)
    ours = facts(env, env.step(STAY)[0])
    player, is_fogged, theirs = json.loads(capsys.readouterr().out.splitlines()[0])
    env.close()
    assert (ours["team"], player, is_fogged) == (seat, 1 - seat, fog)
    assert (-1 in ours.values(), -1 in theirs.values()) == (fog, fog)  # an enemy that is hidden


def test_an_agent_that_needs_the_state_plays_only_where_the_learner_sees_as_much():
    with pytest.raises(CavernaError, match=r"needs the whole state.*fog=False"):
        capture(opponent="mcts")
    env = GameEnv(game="trails", maps="1-open", opponent="mcts", seat=1, max_turns=1)
    env.reset(seed=0)
    assert env.step(UP)[3]


@pytest.mark.unix
def test_a_program_can_be_the_opponent_until_it_ends(save):
    source = """
import json
assert json.loads(input())["setup"] is None  # under fog
print(json.dumps({"ready": True}), flush=True)
input()
print(json.dumps({"action": "stay"}), flush=True)
"""
    env = capture(opponent=f"exec:{sys.executable} {save(source, 'program.py')}")
    env.reset(seed=0)
    assert not env.step(STAY)[2]
    with pytest.raises(CavernaError, match="forfeits"):
        env.step(STAY)
    env.close()


def test_a_broken_opponent_is_an_error_and_no_win(save):
    env = capture(opponent=save("def act(o): return 'sideways'", "broken.py"))
    env.reset(seed=0)
    with pytest.raises(CavernaError, match="broken forfeits: bad action 'sideways'"):
        env.step(STAY)
    with pytest.raises(ResetNeeded):
        env.step(STAY)
    env.close()
    with pytest.raises(CavernaError, match="no such file"):
        capture(opponent="missing.py")


def test_an_opponent_that_resigns_first_ends_the_first_step(save):
    env = capture(opponent=save("def act(o): return 'resign'", "quitter.py"), seat=1)
    env.reset(seed=0)
    assert env.step(STAY)[4]["outcome"] == "won"
    env.close()


def test_the_opponent_has_a_random_module_of_its_own_which_the_seed_fixes(save):
    path = save("import random\ndef act(o): return random.choice(o.actions)", "dice.py")
    env = capture(opponent=path, fog=False)

    def play():
        env.reset(seed=1)
        return [env.step(STAY)[0]["grid"].tolist() for _ in range(10)]

    before = random.getstate()
    history = play()
    assert random.getstate() == before
    random.random()
    assert play() == history
    twin = copy.deepcopy(env)
    twin.step(STAY)
    twin.close()
    env.step(STAY)
    env.close()
