from itertools import product

import pytest

from caverna import Budget, parse_game, solve


@pytest.mark.parametrize("name", ["cave", "pacman"])
def test_every_choice_gives_a_map_that_can_be_won_and_the_same_for_a_seed(name, registry):
    maps = registry.random_maps[name]()
    for seed, (size, difficulty) in enumerate(product(maps.sizes, maps.difficulties)):
        rows = maps.draw(size, difficulty, seed)
        assert rows == maps.draw(size, difficulty, seed) != maps.draw(size, difficulty, seed + 1)
        game = parse_game("\n".join(rows), game=name, registry=registry)
        assert solve(game.search_problem(game.start()), Budget(), first_plan=True).plan


def test_an_easier_cave_has_more_arrows(registry):
    maps = registry.random_maps["cave"]()
    easy, medium, hard = (
        sum("".join(maps.draw("medium", difficulty, seed)).count("A") for seed in range(20))
        for difficulty in maps.difficulties
    )
    assert easy > medium > hard
