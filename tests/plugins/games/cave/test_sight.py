import random

import numpy as np
import pytest
import tcod

from caverna_cave.sight import shadow

HALL = """
    PPPPPPPPPPP
    PPPPPPPPPPP
    PPPPPPPPPPP
    PPPPPPPPPP#
    PPPPP#PPP#P
    PPPPPS PPPP
    PPPPPPPPPPP
    PPPPPPPPPPP
    PPPPPPPPPPP
    PPPPPPPPPPP
"""

SEEN = {
    "near": """
        .........
        ....P....
        ..PPPPP..
        ..PP#PP.#
        .PPP@ PP.
        ..PPPPP..
        ..PPPPP..
        ....P....
        .........
    """,
    "shadow": """
        .........
        .........
        .........
        ...P#P..#
        ..PP@ P..
        ...PPP...
        ....P....
        .........
        .........
    """,
    "full": """
        PPPPPPPPP
        PPPPPPPPP
        PPPPPPPPP
        PPPP#PPP#
        PPPP@ PPP
        PPPPPPPPP
        PPPPPPPPP
        PPPPPPPPP
        PPPPPPPPP
    """,
}


@pytest.mark.parametrize("sight", SEEN)
def test_each_kind_of_sight(arena, sight):
    view = arena.match(HALL, game="cave", settings={"sight": sight}).observe().view
    assert list(view.rows) == [row.strip() for row in SEEN[sight].strip().splitlines()]


def test_the_cave_scrolls_and_outside_it_is_wall(arena):
    match = arena.match("SA P   X", game="cave")
    middles = []
    for action in ("right", "shoot-right", "right", "right", "right", "right"):
        middles.append(match.observe().view.rows[4])
        match.play(action)
    assert middles == [
        *("####@A P.", "### @ P .", "### @   .", "##  @   .", "#   @   .", ".   @  X#")
    ]
    assert match.observe().view.rows[3] == "#########"


def test_shadow_agrees_with_tcod_on_every_wall_pattern_tried():
    rng = random.Random(1)
    for _ in range(3000):
        density = rng.random()
        walls = np.array([[rng.random() < density for _ in range(9)] for _ in range(9)])
        walls[4, 4] = False
        lit = tcod.map.compute_fov(
            ~walls, (4, 4), algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST
        )
        expected = {
            (x - 4, y - 4)
            for y, x in zip(*np.nonzero(lit & ~walls), strict=True)
            if (x - 4) ** 2 + (y - 4) ** 2 <= 4
        }
        assert shadow(lambda dx, dy, walls=walls: walls[4 + dy, 4 + dx]) == expected
