import threading

from caverna import Match, parse_game, play_out
from caverna_astar import controller
from caverna_astar.controller import AStar
from tests.plugins.games.cave.solver import families
from tests.plugins.games.cave.solver.small_caves import cave

GUARDED = """
    #######
    #AS PX#
    #######
"""


def test_it_plays_the_fewest_turns():
    result = play_out(Match(cave(GUARDED)), AStar().act)
    assert (result.outcome, result.turns) == ("won", 6)


def test_it_shows_the_rest_of_its_plan():
    match, agent = Match(cave(GUARDED)), AStar()
    match.play(agent.act(match.observe()))
    observation = match.observe()
    agent.act(observation)
    assert observation.said == "5 turns to go, the fewest possible."
    assert set(observation.marked) == {(2, 1), (3, 1), (4, 1), (5, 1)}


def test_it_plans_anew_when_someone_else_has_played():
    match, agent = Match(cave(GUARDED)), AStar()
    match.play(agent.act(match.observe()))
    match.play("up")
    result = play_out(match, agent.act)
    assert (result.outcome, result.turns) == ("won", 7)


def test_it_resigns_with_the_reason_once_the_cave_is_spoilt():
    match, agent = Match(cave(GUARDED)), AStar()
    match.play(agent.act(match.observe()))
    match.play("shoot-up")
    result = play_out(match, agent.act)
    assert result.outcome == "resigned"
    assert result.reason.startswith("No solution: the arrows that can be won do not pay")


def test_it_wins_a_cave_that_it_has_no_time_to_optimise(monkeypatch):
    monkeypatch.setattr(controller, "_WORK_TO_OPTIMISE", 1)
    monkeypatch.setattr(controller, "_MOST_WORK", 1)
    match, agent = Match(cave(families.closets(30, seed=1))), AStar()
    observation = match.observe()
    match.play(agent.act(observation))
    assert observation.said.endswith("the best found.")
    assert play_out(match, agent.act).outcome == "won"


def impatient(monkeypatch):
    monkeypatch.setattr(controller, "_WORK_TO_OPTIMISE", 1)
    monkeypatch.setattr(controller, "_MOST_WORK", 1)
    monkeypatch.setattr(controller, "_WORK_WHILE_WAITING", 100)
    return Match(cave(families.closets(30, seed=1))), AStar()


def test_it_waits_in_place_while_a_long_search_goes_on(monkeypatch):
    match, agent = impatient(monkeypatch)
    start, said = match.state, []
    for _ in range(3):
        observation = match.observe()
        match.play(agent.act(observation))
        said.append(observation.said)
    assert (match.state, said) == (start, ["Still searching."] * 3)
    assert play_out(match, agent.act).outcome == "won"


def test_a_long_search_starts_again_if_someone_else_moves(monkeypatch):
    match, agent = impatient(monkeypatch)
    match.play(agent.act(match.observe()))
    match.play("right")
    assert play_out(match, agent.act).outcome == "won"


def test_a_long_search_ends_with_the_match(monkeypatch):
    match, agent = impatient(monkeypatch)
    before = set(threading.enumerate())
    agent.act(match.observe())
    (search,) = set(threading.enumerate()) - before
    agent.close()
    search.join(60)
    assert not search.is_alive()


def test_without_a_proof_it_does_not_say_that_there_is_no_solution(monkeypatch):
    monkeypatch.setattr(controller, "_WORK_TO_OPTIMISE", 1)
    monkeypatch.setattr(controller, "_MOST_WORK", 1)
    monkeypatch.setattr(controller, "_WORK_TO_DECIDE", 2)
    result = play_out(Match(cave(GUARDED)), AStar().act)
    assert result.reason == "No plan found: the work limit was reached."


def test_it_plays_pac_man_through_a_tunnel(registry):
    game = parse_game("*******\n C*.. .\n*******", game="pacman", registry=registry)
    result = play_out(Match(game), AStar().act)
    assert (result.outcome, result.turns) == ("won", 5)
