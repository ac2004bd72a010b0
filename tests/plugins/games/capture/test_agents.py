import pytest

from caverna import Match, find_maps, load_game, play_out

TRAP = """
    ################
    #b  a          #
    #.## ####### #y#
    #### #####.# #.#
    ##..x#####     #
    ################
"""


def duel(registry, game, first, second, **options):
    match = Match(game, **options)
    act, other = (registry.controllers[name]().act for name in (first, second))
    play_out(match, act, opponents=[other])
    return [result.score for result in match.results]


@pytest.mark.system
@pytest.mark.parametrize(
    ("stronger", "weaker"), [("eater", "random"), ("duo", "eater"), ("tactician", "duo")]
)
def test_each_agent_outscores_the_one_below_it(registry, stronger, weaker):
    lead = 0
    for file in find_maps("capture", registry.map_sets):
        game = load_game(file, registry=registry)
        ours, theirs = duel(registry, game, stronger, weaker)
        theirs_too, ours_too = duel(registry, game, weaker, stronger)
        lead += ours + ours_too - theirs - theirs_too
    assert lead > 0


@pytest.mark.parametrize("name", ["eater", "duo", "tactician"])
def test_they_clear_a_maze_under_fog_too(registry, name):
    game = load_game("capture/1-yard", registry=registry)
    assert duel(registry, game, "random", name, fog=True)[1] >= len(game.start().food[0])


@pytest.mark.parametrize("name", ["eater", "duo", "tactician"])
@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("row", ["#a#.#b#x#.#y#", "#.xy ab.#", "#ab.# #.xy#"])
def test_they_play_on_where_nothing_can_be_reached(arena, name, fog, row):
    game = arena.match(row, game="capture", settings={"rounds": 40}).game
    match = Match(game, fog=fog)
    act, other = (arena.registry.controllers[name]().act for _ in range(2))
    assert play_out(match, act, opponents=[other]).outcome in ("won", "lost", "drawn")


def test_the_tactician_shuts_an_intruder_in_a_dead_end(arena):
    game = arena.match(TRAP, settings={"rounds": 8}).game
    assert duel(arena.registry, game, "tactician", "eater")[0] >= 5
