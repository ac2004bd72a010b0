import pytest

from caverna import InputError, Match, load_game, parse_game
from caverna_capture import Eaten

YARD = """
    ##########
    #a .  . y#
    #b .  . x#
    ##########
"""


def only(bot, actions):
    """Whole rounds in which the other bots stay."""
    return [way if each == bot else "stay" for way in actions.split() for each in "axby"]


def endings(match):
    return [(result.outcome, result.score) for result in match.results]


def test_bots_move_in_the_order_a_x_b_y_and_a_wall_wastes_the_move(arena):
    match, seen = arena.match(YARD), []
    for action in ("right", "left", "down", "left"):
        observation = match.observe()
        seen.append((observation.player, observation.game.position(match.state)))
        match.play(action)
    assert seen == [(0, (1, 1)), (1, (8, 2)), (0, (1, 2)), (1, (8, 1))]
    assert match.state.bots == ((2, 1), (7, 2), (1, 2), (7, 1))


def test_a_bot_eats_only_the_other_teams_food(arena):
    match = arena.match(YARD, only("a", "right " * 5))
    assert match.state.scores == (1, 0)
    assert match.state.food == ({(3, 1), (3, 2)}, {(6, 2)})


def test_it_ends_when_a_half_has_no_food(arena):
    match = arena.match(YARD, only("x", "left " * 5 + "up")[:-2])
    assert endings(match) == [("lost", 0), ("won", 2)]
    assert match.result.reason == "Red wins, 2 to 0."


def test_equal_scores_draw_after_the_last_round(arena):
    match = arena.match(YARD, ["stay"] * 8, settings={"rounds": 2})
    assert (endings(match), match.game.turn_limit) == ([("drawn", 0), ("drawn", 0)], 8)


@pytest.mark.parametrize(
    ("row", "actions", "scores"),
    [
        ("#.b ax y.#", "right", (0, 5)),
        ("#.b ax y.#", "stay left", (5, 0)),
        ("#.ba x y.#", "right stay stay stay stay left", (5, 0)),
        ("#.b a.xy.#", "stay left stay stay right", (1, 5)),  # it eats first, and is eaten then
    ],
)
def test_the_team_at_home_eats_the_intruder(arena, row, actions, scores):
    match = arena.match(row, actions, game="capture")
    assert match.state.scores == scores
    eaten = int(scores[0] == 5)
    assert match.state.bots[eaten] == match.game.start().bots[eaten]


def test_two_intruders_on_a_cell_are_both_eaten(arena):
    game = arena.match(YARD).game
    state = game.start()._replace(bots=((2, 2), (3, 2), (1, 2), (3, 2)))
    step = game.step(state, "right", None)
    assert (step.state.scores, step.state.bots[1::2]) == ((10, 0), game.start().bots[1::2])
    assert [event.caption for event in step.events] == [((3, 2), "+5")] * 2


def test_an_eaten_bot_eats_an_intruder_on_its_start(arena):
    game = arena.match(YARD).game
    state = game.start()._replace(bots=((4, 1), (5, 1), (1, 2), (1, 1)))
    step = game.step(state, "right", None)
    assert step.events == (Eaten(bot=0, cell=(5, 1)), Eaten(bot=3, cell=(1, 1)))
    assert step.state.scores == (5, 5)


def test_a_bot_that_starts_abroad_is_eaten_once_a_move(arena):
    assert arena.match("#.b  xay.#", "stay right", game="capture").state.scores == (0, 5)


def test_the_middle_column_of_an_odd_width_is_the_first_teams(arena):
    assert arena.match("#ab.xy.", game="capture").state.food == ({(3, 0)}, {(6, 0)})


def test_under_fog_an_enemy_shows_within_five_cells_of_either_bot(arena):
    match = arena.match("#.a  b    xy.#", game="capture", fog=True)
    ours, theirs = match.observe(0).view, match.observe(1).view
    assert (ours.rows, theirs.rows) == (("#.a  b    x .#",), ("#.   b    xy.#",))
    assert [ours.facts[f"enemy{n}_x"] for n in (0, 1)] == [10, -1]
    scene = match.game.for_player(0).scene_in_fog(match.state)
    assert "".join(tile.glyph for tile in scene.grid[0]) == "#.A  b    x:.#"


def test_without_fog_the_view_has_every_enemy(arena):
    view = arena.match("#.a  b    xy.#", game="capture").observe(0).view
    assert (view.rows, view.facts["enemy1_x"]) == (("#.a  b    xy.#",), 11)


def test_a_person_sees_which_of_their_bots_is_next(arena):
    def shown(game, actions):
        scene = game.scene(arena.match(YARD, actions).state)
        capitals = [tile.glyph for row in scene.grid for tile in row if tile.glyph.isupper()]
        return capitals, dict(scene.status)["Next"]

    game = arena.match(YARD).game
    assert shown(game.for_player(0), "") == (["A"], "Blue a")
    assert (
        shown(game.for_player(0), "stay") == shown(game.for_player(0), "up up") == (["B"], "Blue b")
    )
    assert shown(game, "stay") == ([], "Red x")


def test_pelitas_older_files_number_the_bots(save, registry):
    numbered = save(YARD.translate(str.maketrans("axby", "0123")), "old.layout")
    assert load_game(numbered, registry=registry).start() == parse_game(YARD).start()


@pytest.mark.parametrize(
    ("text", "message"),
    [("#a.b.x#", "1:1: the map has no bot 'y'"), ("#a.b.xyx#", "1:8: a second bot 'x'")],
)
def test_a_map_needs_each_bot_once(registry, text, message):
    with pytest.raises(InputError, match=message):
        parse_game(text, game="capture", registry=registry)


def test_a_half_with_no_food_ends_it_at_once(registry):
    assert Match(parse_game("#ab  xy.#", registry=registry)).result.outcome == "drawn"


def test_a_cave_with_no_start_is_not_taken_for_a_maze(registry):
    with pytest.raises(InputError, match="add one 'S'"):
        parse_game("#####\n# AX#\n#####", registry=registry)
