from tests.command import caverna


def test_with_no_map_an_agent_is_watched_in_its_own_game():
    output = caverna("play", "--agent", "greedy", "--renderer", "text", "--set", "lives=1").stdout
    assert output.startswith("pacman: arcade/classic")


def test_the_cave_in_a_pipe_uses_the_maps_own_marks(save):
    cave = save("#####\n#XS A P  #\n#####")
    output = caverna("play", cave, "--renderer", "text", stdin="right").stdout
    assert output.split("\n\n")[1].splitlines() == [
        "cave: a.cave",
        *["#########"] * 3,
        "###### ..",
        "##X @A P.",
        "###### ..",
        *["#########"] * 3,
        "Quiver: 0  Turns: 1  Arrows: 1 (1 in reach)  Monsters: 1 (1 in reach)",
    ]
