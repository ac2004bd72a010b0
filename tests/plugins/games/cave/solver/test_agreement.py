import pytest

from tests.plugins.games.cave.solver.agreement import METHODS, check, check_seeds
from tests.plugins.games.cave.solver.small_caves import cave, fewest_turns

# Each of these has fooled a plausible pruning.
TRAPS = {
    "a raid that pays, but by a dear door": (
        14,
        """
        #######
        #PPP A#
        # #S#A#
        #P A P#
        #####A#
        #X P P#
        #######
        """,
    ),
    "a monster on both the way in and the way out": (
        19,
        """
        #########
        #APAPPPX#
        # #S#####
        #AP######
        #A#P#####
        #########
        """,
    ),
    "a row of monsters that is only a short cut": (
        8,
        """
        ##########
        #SAA     #
        ###P#### #
        ###P#### #
        ##X      #
        ##########
        """,
    ),
}


@pytest.mark.parametrize("name", TRAPS)
def test_traps(name):
    turns, text = TRAPS[name]
    game = cave(text)
    assert fewest_turns(game, game.start()) == turns
    check(game, game.start(), each_method=True)


def test_the_solver_agrees_with_brute_force():
    kinds = check_seeds(range(1200), each_method=False)
    assert min(kinds["unsolvable"], kinds["shots"], kinds["walk"]) > 100


@pytest.mark.system
def test_each_method_alone_agrees_with_brute_force():
    solved_by = check_seeds(range(2000, 2120), each_method=True)
    assert min(solved_by[name] for name in METHODS) > 15
