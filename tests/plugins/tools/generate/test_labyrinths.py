from hypothesis import given, settings
from hypothesis import strategies as st

from caverna import parse_game
from caverna_generate.series import Series


@given(st.integers(0, 10**9), st.integers(13, 45), st.integers(12, 35))
@settings(max_examples=80)
def test_a_labyrinth_is_mirrored_and_joined_with_a_tunnel_and_no_dead_end(
    registry, seed, width, height
):
    text = Series(registry, "pacman", seed=seed, size=(width, height)).text(1)
    game = parse_game(text, registry=registry)
    layout, maze = game.layout, game.maze
    assert (layout.width, layout.height, layout.warnings) == (width, height, ())
    walls = set(layout.cells("wall"))
    assert walls == {(width - 1 - x, y) for x, y in walls}
    floor = {(x, y) for x in range(width) for y in range(height)} - walls
    assert all(maze.distance(cell, layout.start) is not None for cell in floor)
    assert all(len(maze.neighbours(cell)) >= 2 for cell in floor)
    assert any(x == 0 for x, _ in floor)
    assert len(layout.cells("bonus")) >= 4
    assert len(game.start().ghosts) == 4
