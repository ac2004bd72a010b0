"""Many steps for one key: running along a corridor, and travelling to a cell.

Both choose their steps from what the player has seen, and each step is an ordinary turn.
"""

from collections import deque
from collections.abc import Generator, Iterator
from random import Random
from typing import Any

from caverna.engine.game import Game
from caverna.engine.maze import DIRECTIONS, Cell
from caverna.play.match.attempt import Attempt
from caverna.play.match.minimap import UNEXPLORED, ExploredMap, is_floor, is_thing
from caverna.play.selection import is_solitaire
from caverna.support.errors import CavernaError


def can_travel(game: Game[Any]) -> bool:
    """Whether it has one player, no clock, and an action for each arrow key."""
    return is_solitaire(game) and DIRECTIONS.keys() <= game.keys.keys.keys()


def run(attempt: Attempt, direction: str) -> Iterator[str]:
    """Actions that follow a corridor round its bends, or cross open ground in a straight line.

    It stops at a fork, in front of a thing, and when a thing comes into sight.
    """
    ground = attempt.known_ground()
    here, visited = ground.player, {ground.player}
    if not is_floor(ground[_beside(here, direction)]):
        raise CavernaError("You can run only over empty floor.")
    while is_floor(ground[ahead := _beside(here, direction)]) and ahead not in visited:
        sides_before = _open_sides(ground, here, direction)
        if not (yield from _step(attempt, direction)):
            return
        ground, here = attempt.known_ground(), ahead
        visited.add(here)
        sides = _open_sides(ground, here, direction)
        if not sides_before and len(sides) == 1 and not _is_open(ground, _beside(here, direction)):
            (direction,) = sides  # a bend
        elif not sides <= sides_before:
            return


def travel(attempt: Attempt, goal: Cell) -> Iterator[str]:
    """The actions of a shortest walk over seen ground. It stops when a thing comes into sight."""
    for _, direction in route(attempt, goal):
        _check_step(attempt, direction)
        if not (yield from _step(attempt, direction)):
            return


def route(attempt: Attempt, goal: Cell) -> list[tuple[Cell, str]]:
    """Each cell to leave, and the direction. It crosses only floor and things to pick up."""
    game, state, ground = attempt.game, attempt.match.state, attempt.known_ground()
    if ground[goal].unseen and goal != ground.player:
        raise CavernaError("You have not seen that cell yet.")
    harmless = {goal}
    if not game.hidden_information:
        to_pick_up = (target.cells for target in game.targets(state) if target.verb == "go")
        harmless |= set[Cell]().union(*to_pick_up) - game.obstacles(state)
    came_by: dict[Cell, tuple[Cell, str] | None] = {ground.player: None}
    frontier = deque(came_by)
    while frontier and goal not in came_by:
        cell = frontier.popleft()
        for direction in DIRECTIONS:
            tile = ground[near := _beside(cell, direction)]
            if near not in came_by and (is_floor(tile) or (is_thing(tile) and near in harmless)):
                came_by[near] = cell, direction
                frontier.append(near)
    if goal not in came_by:
        raise CavernaError("You know no safe way there.")
    steps = []
    while step := came_by[goal]:
        steps.append(step)
        goal = step[0]
    return steps[::-1]


def _step(attempt: Attempt, direction: str) -> Generator[str, None, bool]:
    """Yields one action for the caller to play. Returns False if there is a reason to stop."""
    before = attempt.known_ground()
    ahead, discoveries = _beside(before.player, direction), before.discoveries
    yield attempt.game.keys.keys[direction]
    after = attempt.known_ground()
    if attempt.match.result or after.player != ahead:
        return False
    if after.discoveries > discoveries and not attempt.messages.latest:
        attempt.messages.tell("Something has come into sight.")
    return not attempt.messages.latest


def _check_step(attempt: Attempt, direction: str) -> None:
    """Refuse a step onto a thing, unless the rules say that it is safe."""
    game, ground = attempt.game, attempt.known_ground()
    if is_floor(ground[_beside(ground.player, direction)]):
        return
    if game.hidden_information:  # asking the rules would give a secret away
        raise CavernaError("Stopped: the next step may be dangerous, so take it yourself.")
    step = game.step(attempt.match.state, game.keys.keys[direction], Random(0))
    if game.outcome(step.state) == "lost":
        raise CavernaError("Stopped: the next step would lose.")


def _open_sides(ground: ExploredMap, cell: Cell, heading: str) -> set[str]:
    sides = ("left", "right") if heading in ("up", "down") else ("up", "down")
    return {side for side in sides if _is_open(ground, _beside(cell, side))}


def _is_open(ground: ExploredMap, cell: Cell) -> bool:
    return not ground[cell].solid and ground[cell] is not UNEXPLORED


def _beside(cell: Cell, direction: str) -> Cell:
    dx, dy = DIRECTIONS[direction]
    return cell[0] + dx, cell[1] + dy
