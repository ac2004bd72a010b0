import pytest

from caverna import InputError, find_maps, load_game, parse_game
from tests.plugins.games.pacman.stage import INSTALLED, Stage, load

ARCADE = find_maps("arcade", INSTALLED.map_sets)


def test_both_formats_give_the_same_game_with_no_hint_but_their_marks(registry):
    native = parse_game("*******\n*C.%GG*\n*******", registry=registry)
    berkeley = parse_game("%%%%%%%\n%P.oGG%\n%%%%%%%", registry=registry)
    assert native.start() == berkeley.start()
    assert native.view(native.start()) == berkeley.view(berkeley.start())


@pytest.mark.parametrize(
    ("drawing", "place", "cause"),
    [
        ("*****\n*C*.*\n*****", (2, 4), "cannot be reached from the start at line 2, column 2\\."),
        ("*******\n*C.*..*\n*******", (2, 5), "nor can 1 more"),
        ("****\n*C%*\n****", (1, 1), "no dot"),
        ("*****\n*C.C*\n*****", (2, 4), "start"),
        ("*****\n*C.x*\n*****", (2, 4), "'x'"),
    ],
)
def test_a_faulty_map_is_refused_with_place_and_cause(drawing, place, cause):
    with pytest.raises(InputError, match=cause) as refused:
        load(drawing)
    assert (refused.value.line, refused.value.column) == place


def test_a_dot_may_be_reachable_by_a_tunnel_alone_whose_blank_an_editor_trimmed():
    stage = Stage("******\n C*.\n******").play("left", 4)
    assert stage.match.result.outcome == "won"


def test_a_map_may_have_200_cells_each_way_and_no_more():
    rows = ["C" + "." * 199] + ["*" * 200] * 199
    assert load("\n".join(rows)).start().dots_left == 199
    with pytest.raises(InputError, match="200"):
        load("\n".join([*rows, "*" * 200]))


@pytest.mark.parametrize("file", ARCADE, ids=lambda file: file.name)
def test_in_a_bundled_map_ghosts_and_bonuses_can_all_be_reached(file):
    game = load_game(file, registry=INSTALLED)
    start = game.start()
    cells = [*game.bonuses(start), *(ghost.cell for ghost in start.ghosts)]
    assert len(start.ghosts) >= 2
    assert all(game.maze.distance(cell, start.position) for cell in cells)
    assert not game.layout.warnings


def test_the_default_map_has_a_tunnel():
    game = load_game(INSTALLED.games["pacman"].default_map, registry=INSTALLED)
    assert game.maze.move((0, 9), "left") == (game.maze.width - 1, 9)
