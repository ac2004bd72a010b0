"""An attacker and a defender. Each searches the duel with its nearest enemy on its way."""

from collections.abc import Callable, Collection

from caverna import Cell, Controller, Observation
from caverna_capture_agents.dead_ends import can_shut_in
from caverna_capture_agents.duel import Duel
from caverna_capture_agents.roles import Patience, post
from caverna_capture_agents.situation import Reader, Situation

_CONTACT = 9  # a bot with an enemy this near is in a duel
_STEP_VALUE = 0.1
_TRAP_VALUE = 6
_DETOUR = 10  # the most steps that it adds to go round an enemy


class Tactician(Controller):
    name = "tactician"
    summary = "An attacker and a defender that search ahead by alpha-beta"
    games = ("capture",)

    def __init__(self) -> None:
        self._reader = Reader()
        self._patience = Patience()

    def act(self, observation: Observation) -> str:
        now = self._reader.read(observation)
        moves, avoided, prey = now.moves(), now.danger(), _prey(now)
        if len(now.food) == 1 and now.lead < -1:  # eating it would end the game, as a loss
            avoided.update(now.food)
        if now.bot:
            goals = {prey or post(now)}
        else:
            goals = {prey} if prey else _safe_food(now, self._patience.shunned(now))
        steps_from = _steps_to(now, goals, avoided)
        foe = min(now.enemies, key=lambda enemy: now.distance(enemy, now.me), default=None)

        def promise(me: Cell, other: Cell | None) -> float:
            steps = now.distance(me, other) if other and prey == foe else steps_from(me)
            traps = _traps(now, me, other) if other else 0
            return _TRAP_VALUE * traps - _STEP_VALUE * steps

        in_contact = foe and now.distance(foe, now.me) <= _CONTACT
        values = Duel(now, foe, promise).values() if foe and in_contact else {}

        def merit(action: str) -> tuple[float, ...]:
            cell, chance = moves[action], observation.rng.random()
            return cell not in avoided, values.get(action, 0), promise(cell, foe), chance

        return max(moves, key=merit)


def _steps_to(now: Situation, goals: Collection[Cell], avoided: set[Cell]) -> Callable[[Cell], int]:
    """How much further from the goals a cell is than the bot is now."""
    direct, safe = now.maze.flood(goals), now.maze.flood(goals, avoid=avoided - {now.me})
    direct.grow()
    safe.grow()

    def steps(cell: Cell) -> int:
        limit, found = (direct.distance(cell) or 0) + _DETOUR, safe.distance(cell)
        return limit if found is None else min(found, limit)

    here = steps(now.me)
    return lambda cell: steps(cell) - here


def _traps(now: Situation, me: Cell, foe: Cell) -> int:
    """1 if the foe can be shut in and -1 if the bot can, when the bot is about to move."""
    theirs = now.is_home(foe) and can_shut_in(now, me, foe)
    return theirs - (not now.is_home(me) and can_shut_in(now, foe, me, delay=1))


def _prey(now: Situation) -> Cell | None:
    """The defender chases any intruder, and the attacker only one that it can shut in."""
    intruders = filter(now.is_home, now.enemies)
    mine = [enemy for enemy in intruders if now.bot or can_shut_in(now, now.me, enemy)]
    return min(mine, key=lambda enemy: now.distance(enemy, now.me), default=None)


def _safe_food(now: Situation, shunned: set[Cell]) -> set[Cell]:
    guards = [enemy for enemy in now.enemies if not now.is_home(enemy)]
    safe = {cell for cell in now.food if not any(can_shut_in(now, each, cell) for each in guards)}
    return safe - shunned or safe or set(now.food)
