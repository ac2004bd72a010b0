from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from caverna import Match, load_game, parse_game, play_out
from caverna_explorer.controller import Explorer
from caverna_generate.series import Series
from tests.command import caverna_json
from tests.plugins.maps.caves import quickest_win

SIGHTS = ("near", "shadow", "full")


@pytest.fixture(scope="module")
def explore(registry):
    def play(drawing, sight="near", *, fog=True):
        game = parse_game(drawing, game="cave", settings={"sight": sight}, registry=registry)
        match = Match(game, fog=fog, max_turns=game.turn_limit)
        play_out(match, Explorer().act)
        return match

    return play


def shots(match):
    return sum(action.startswith("shoot") for action in match.actions)


@st.composite
def scrambles(draw):
    """Marks thrown at random into a border of wall."""
    width, height, rng = (
        draw(st.integers(3, 13)),
        draw(st.integers(1, 6)),
        Random(draw(st.integers())),
    )
    cells = [*"SX", *("A" * rng.randint(0, 4)), *rng.choices("##PP    ", k=width * height)]
    cells = rng.sample(cells[: width * height], width * height)
    rows = ["".join(cells[y * width : (y + 1) * width]) for y in range(height)]
    return "\n".join(f"#{row}#" for row in ["#" * width, *rows, "#" * width])


@given(scrambles(), st.sampled_from(SIGHTS))
@settings(max_examples=250)
def test_it_never_dies_misses_or_dithers_and_resigns_only_a_lost_position(explore, cave, sight):
    match = explore(cave, sight)
    assert shots(match) == len(match.state.killed)
    if match.result.outcome != "won":
        assert (match.result.outcome, bool(match.result.reason)) == ("resigned", True)
        assert quickest_win(match.game, match.state) is None


@pytest.mark.system
@pytest.mark.parametrize(("sight", "least"), [("near", 23), ("shadow", 18), ("full", 25)])
def test_it_wins_most_generated_caves(sight, least, explore, registry):
    series = Series(registry, "cave", seed=11, size=(25, 13))
    outcomes = [explore(series.text(number), sight).result.outcome for number in range(1, 31)]
    assert outcomes.count("won") >= least


@pytest.mark.parametrize("sight", SIGHTS)
def test_it_walks_round_a_monster_to_save_its_only_arrow(sight, explore):
    cave = """
        ###################
        #SA P         P  X#
        ### # #############
        ###   #############
        ###################
    """
    match = explore(cave, sight)
    assert (match.result.outcome, match.state.killed) == ("won", {(14, 1)})


def test_it_passes_a_closet_for_the_door_with_more_unseen_ground_behind_it(explore):
    cave = """
        ###########################
        #                         #
        #     ###############P#####
        #     #                   #
        #  SA #                   #
        #     #                  X#
        ##P########################
        #   #######################
        ###########################
    """
    assert explore(cave, "shadow").result.outcome == "won"


def test_it_looks_behind_both_doors_before_it_risks_its_arrow(explore):
    cave = """
        ####################
        #  PSA             #
        # ## ###P###########
        # ## ###           #
        #X## ###           #
        #### ###           #
        ####################
    """
    assert explore(cave).result.outcome == "won"


def test_it_raids_a_hoard_to_pay_for_the_guards_of_the_exit(explore):
    cave = """
        ##############
        #AAPS A  PPX##
        ##############
    """
    assert explore(cave).result.outcome == "won"


def test_it_takes_the_cheaper_of_two_doors_to_one_hoard(registry):
    game = load_game("14-back-door", settings={"sight": "full"}, registry=registry)
    assert play_out(Match(game, fog=True), Explorer().act).outcome == "won"


@pytest.mark.parametrize(("arrows", "scouts"), [("AA", False), ("A ", True)])
def test_it_scouts_only_when_arrows_are_scarce(arrows, scouts, registry):
    cave = f"{'#' * 21}\n#X     P{arrows}S  P      #\n{'#' * 21}"
    match, explorer, said = Match(parse_game(cave, registry=registry), fog=True), Explorer(), set()
    while match.result is None:
        observation = match.observe()
        match.play(explorer.act(observation))
        said.add(observation.said)
    assert ("Scouting before I risk an arrow." in said) == scouts


@pytest.mark.parametrize(
    ("row", "reason"),
    [("#S  P X#", "My quiver is empty"), ("#SA PPX#", "My arrows will not take me to an exit")],
)
def test_it_resigns_with_the_reason_and_wastes_no_shot(row, reason, explore):
    match = explore(f"########\n{row}\n########")
    assert (match.result.outcome, shots(match)) == ("resigned", 0)
    assert match.result.reason.startswith(reason)


def test_it_plays_alike_with_and_without_fog(explore, registry):
    cave = Series(registry, "cave", seed=11).text(1)
    assert explore(cave, fog=False).actions == explore(cave).actions


@pytest.mark.parametrize(("fog", "caver"), [(True, (4, 4)), (False, (1, 1))])
def test_it_shows_a_watcher_its_walk_and_purpose(fog, caver, registry):
    game = parse_game("#######\n#S  X #\n#######", game="cave", registry=registry)
    observation = Match(game, fog=fog).observe()
    assert Explorer().act(observation) == "right"
    assert observation.said == "Heading for the exit."
    assert list(observation.marked) == [(caver[0] + n, caver[1]) for n in (1, 2, 3)]


def test_it_takes_over_in_the_middle_of_a_match(registry):
    match = Match(load_game("04-first-arrow", registry=registry), fog=True)
    match.play("right")
    match.play("right")
    assert play_out(match, Explorer().act).outcome == "won"


def test_the_command_line_plays_it_under_fog():
    result = caverna_json("run", "06-single-file", "--agent", "explorer", "--fog")
    assert result["outcome"] == "won"
