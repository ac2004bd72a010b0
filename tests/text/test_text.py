from tests.command import caverna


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
