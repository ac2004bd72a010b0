import pytest


def picture(match):
    return "\n".join(match.game.overview(match.state))


@pytest.mark.parametrize(
    ("cave", "actions", "after", "quiver"),
    [
        ("#S #", "right", "# @#", 0),
        ("#S #", "left", "#@ #", 0),
        ("S#", "left up down", "@#", 0),
        ("#SA #", "right right left", "# @ #", 1),
        ("#S P#", "shoot-right", "#@ P#", 0),
        ("#SA  PP#", "right shoot-right", "# @   P#", 0),
        ("#SAAXP#", "right shoot-right", "# @AX #", 0),
        ("#SA#P#", "right shoot-right", "# @#P#", 0),
        ("SA  ", "right shoot-right shoot-left", " @", 0),
        ("#SAAP P#", "right right shoot-right shoot-right", "#  @   #", 0),
        ("#SAP #", "right shoot-right right", "#  @ #", 0),
    ],
)
def test_each_action_takes_a_turn_and_does_this(arena, cave, actions, after, quiver):
    match = arena.match(cave, actions, game="cave")
    assert (picture(match), match.state.quiver) == (after, quiver)
    assert (match.turn, match.result) == (len(actions.split()), None)


@pytest.mark.parametrize("direction", ["up", "down", "left", "right"])
def test_shots_fly_each_way(arena, direction):
    match = arena.match("#P#\nPAP\nS #\n#P#", f"right up shoot-{direction}")
    targets = {"up": (1, 0), "down": (1, 3), "left": (0, 1), "right": (2, 1)}
    assert match.state.killed == {targets[direction]}


def test_an_exit_wins_and_a_monster_loses(arena):
    assert arena.match("#XSP#", "left").result.outcome == "won"
    assert arena.match("#XSP#", "right").result.outcome == "lost"


def test_a_quicker_win_scores_more_and_an_early_death_gains_nothing(arena):
    def score(actions):
        return arena.match("#XSP#", actions).result.score

    assert score("left") > score("up left") > score("right") == score("up right") == 0


def test_the_view_counts_what_is_left(arena):
    match = arena.match("#SAAPPP#", "right shoot-right right")
    assert match.observe().view.facts == {"quiver": 1, "arrows": 0, "monsters": 2}


@pytest.mark.parametrize(
    ("cave", "actions", "kinds"),
    [
        ("#S #", "right", []),
        ("#S #", "left", ["bumped"]),
        ("#SA#", "right", ["picked-up"]),
        ("#SX#", "right", ["escaped"]),
        ("#SP#", "right", ["eaten"]),
        ("#SP#", "shoot-right", ["empty-quiver"]),
        ("#SAP#", "right shoot-right", ["killed"]),
        ("#SAP#", "right shoot-left", ["missed"]),
        ("#SAP#", "right shoot-right right", []),
    ],
)
def test_a_step_tells_what_happened(arena, cave, actions, kinds):
    *before, last = actions.split()
    step = arena.match(cave, before, game="cave").play(last)
    assert [event.kind for event in step.events] == kinds


def test_a_shot_tells_where_it_flew(arena):
    [shot] = arena.match("#SA P#", "right").play("shoot-right").events
    assert (shot.direction, shot.stop) == ("right", (4, 0))
