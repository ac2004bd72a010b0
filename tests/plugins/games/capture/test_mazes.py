from random import Random

import pytest

from caverna import parse_game
from caverna_capture.generator import CaptureGenerator
from caverna_generate import MapRequest
from tests.command import caverna, refusal


@pytest.mark.parametrize(("width", "height"), [(10, 6), (16, 9), (32, 16)])
@pytest.mark.parametrize("seed", range(4))
def test_a_maze_is_connected_and_the_same_for_both_teams(registry, width, height, seed):
    request = MapRequest(style="maze", width=width, height=height, solvable=True, rng=Random(seed))
    text = "\n".join(CaptureGenerator().draw(request))
    assert text[::-1].translate(str.maketrans("abxy", "xyab")) == text
    game = parse_game(text, registry=registry)
    ground = [(x, y) for x in range(width) for y in range(height) if game.maze.is_open((x, y))]
    assert all(game.maze.distance(cell, game.layout.start) is not None for cell in ground)
    assert len(game.start().food[0]) == width * height // 17


def test_the_generate_command_draws_them():
    assert caverna("generate", "capture", "--size", "12x8").stdout.count("#" * 12) == 2
    assert "even width" in refusal("generate", "capture", "--size", "13x8")
