import pytest

from caverna import parse_game


def survey(registry, match, target):
    return registry.navigators["bfs"](match.game).survey(match.state, target)


@pytest.mark.parametrize(
    ("cave", "target", "advice"),
    [
        ("#A  S A#", "arrow", "go right"),
        ("#A  SPA#", "arrow", "go left"),
        ("#A  SXA#", "arrow", "go left"),
        ("#SXA#", "arrow", "unreachable"),
        ("#SPX#", "exit", "unreachable"),
        ("#S#X#", "exit", "unreachable"),
        ("#S  #", "monster", "unreachable"),
        ("#S P#", "monster", "go right"),
        ("#PS #", "monster", "cannot shoot now"),
        ("#SPX#\n#   #", "exit", "go down"),
    ],
)
def test_advises_only_the_next_step(arena, registry, cave, target, advice):
    assert survey(registry, arena.match(cave), target).advice == advice


@pytest.mark.parametrize(
    ("cave", "target", "reason"),
    [
        ("#S PX#", "exit", "A monster blocks the way."),
        ("#SXA#", "arrow", "An exit blocks the way."),
        ("#SP#X#", "exit", "Walls shut off every exit."),
        ("#S  #", "monster", "There is no monster to go to."),
        ("#S X#", "exit", ""),
    ],
)
def test_says_why_a_target_is_unreachable(arena, registry, cave, target, reason):
    assert survey(registry, arena.match(cave), target).reason == reason


def test_says_which_way_to_shoot_once_there_is_an_arrow(arena, registry):
    match = arena.match("#PAS#")
    match.play("left")
    found = survey(registry, match, "monster")
    assert (found.advice, found.direction) == ("shoot left", "left")


def test_counts_and_advice_follow_the_match(arena, registry):
    match = arena.match("#SAPAP#XA#")
    navigator, seen = registry.navigators["bfs"](match.game), []
    for action in ("right", "shoot-right", "right"):
        found = navigator.survey(match.state, "arrow")
        seen.append((found.advice, found.reachable["arrow"], found.reachable["monster"]))
        match.play(action)
    assert seen == [("go right", 1, 1), ("unreachable", 0, 1), ("go right", 1, 1)]


def test_a_large_cave_is_surveyed_in_slices(registry):
    rows = ["S" + " " * 298 + "#", *[" " * 299 + "#"] * 298, "#" * 298 + "A#"]
    game = parse_game("\n".join(rows), registry=registry)
    navigator = registry.navigators["bfs"](game)
    surveys = [navigator.survey(game.start(), "arrow") for _ in range(20)]
    assert not surveys[0].complete
    assert surveys[-1].complete
    assert (surveys[-1].advice, surveys[-1].reachable["arrow"]) == ("go down", 1)
