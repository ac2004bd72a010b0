"""How an attacker moves, and how a defender does."""

from random import Random

from caverna import Cell
from caverna_capture_agents.situation import FAR, Situation

_THREAT_DISTANCE = 7
_PATIENCE = 30


class Patience:
    """Ends a stand-off: after many moves with no food eaten, a bot avoids its nearest food."""

    def __init__(self) -> None:
        self._food_left, self._hungry_for = 0, 0
        self._shunned: set[Cell] = set()

    def shunned(self, now: Situation) -> set[Cell]:
        """Call it once for each of the bot's moves."""
        if len(now.food) != self._food_left:
            self._food_left, self._hungry_for, self._shunned = len(now.food), 0, set()
        self._hungry_for += 1
        if self._hungry_for % _PATIENCE == 0:
            by_distance = sorted(now.food, key=lambda cell: (now.distance(cell, now.me), cell))
            self._shunned = set(by_distance[: len(by_distance) * 2 // 3])
        return self._shunned


def attack(now: Situation, rng: Random, shunned: set[Cell]) -> str:
    """Eat the nearest food from which there is a way out. With none, get away."""
    danger, moves = now.danger(), now.moves()
    if kill := _kill(now):
        return kill
    threats = [
        enemy
        for enemy in now.enemies
        if not now.is_home(enemy) and now.distance(now.me, enemy) <= _THREAT_DISTANCE
    ]
    first = [
        cell
        for cell in now.food
        if all(now.distance(cell, now.me) < now.distance(cell, enemy) for enemy in threats)
    ]
    room = {action: _room(now, cell, threats) for action, cell in moves.items()}
    for goals in (set(first) - shunned, set(now.food) - shunned, now.food):
        way = now.way_to(goals, danger)
        if way and room[way[0]] >= min(_THREAT_DISTANCE, max(room.values())):
            return way[0]
    return max(moves, key=lambda action: (moves[action] not in danger, room[action], rng.random()))


def defend(now: Situation, rng: Random) -> str:
    """Chase the nearest intruder, or wait where the nearest enemy will come in."""
    if kill := _kill(now):
        return kill
    if intruders := [enemy for enemy in now.enemies if now.is_home(enemy)]:
        goal = min(intruders, key=lambda enemy: now.distance(enemy, now.me))
    else:
        goal = post(now)
    danger, moves = now.danger(), now.moves()

    def cost(action: str) -> tuple[bool, int, float]:
        return moves[action] in danger, now.distance(moves[action], goal), rng.random()

    return min(moves, key=cost)


def _kill(now: Situation) -> str | None:
    prey = (way for way, cell in now.moves().items() if cell in now.enemies and now.is_home(cell))
    return next(prey, None)


def post(now: Situation) -> Cell:
    """The cell on the border nearest to an enemy, or with none in sight to the team's food."""
    maze = now.maze
    column = (maze.width + 1) // 2 - 1 + now.team
    gates = [
        (column, y)
        for y in range(maze.height)
        if maze.move((column, y), "left" if now.team else "right") and maze.is_open((column, y))
    ]

    def remoteness(gate: Cell) -> int:
        if now.enemies:
            return min(now.distance(enemy, gate) for enemy in now.enemies)
        return sum(now.distance(cell, gate) for cell in now.own_food)

    return min(gates, key=remoteness, default=now.me)


def _room(now: Situation, cell: Cell, threats: list[Cell]) -> int:
    """How many moves a bot that steps there could run before the threats cut it off."""
    if not threats:
        return FAR
    seen, edge = {cell}, [cell]
    for moves in range(_THREAT_DISTANCE):
        if any(map(now.is_home, edge)):
            return FAR
        edge = [at for at in edge if all(now.distance(at, each) > moves + 1 for each in threats)]
        if not edge:
            return moves
        ahead = {near for at in edge for near in now.maze.neighbours(at).values()}
        edge = list(ahead - seen)
        seen |= ahead
    return FAR
