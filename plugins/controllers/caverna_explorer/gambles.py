"""Which kill sequence to risk arrows on, when none is sure to pay."""

from heapq import heappop, heappush

from caverna_explorer.kill_sequences import KillSequence
from caverna_explorer.memory import AROUND, CLEAR, EXIT, MONSTER, UNSEEN, WALL, Memory, Place

_MOST_GAMBLES = 40
_MOST_CELLS_BEYOND = 600
_GUESSED_MARGIN = 8

_ARROWS_A_STEP = 0.001
"""The cost of walking compared with shooting. It is small, so it only breaks near ties."""

_PROMISE = {None: 1, UNSEEN: 1, EXIT: 30}
_FADING_A_STEP = 0.93
_STEPS_FOR_A_MONSTER = 8


def best_gamble(memory: Memory, gambles: list[KillSequence]) -> KillSequence:
    """The one that opens most unseen ground for the fewest arrows."""
    if wins := [gamble for gamble in gambles if gamble.wins]:
        return min(wins, key=lambda gamble: len(gamble.kills))
    estimator = _Estimator(memory)
    # While arrows may still be hidden, a cheap kill leaves more in the quiver to reach them.
    thrift = 2 if memory.arrows_left > len(memory.arrows) else 1

    def steps(gamble: KillSequence) -> int:
        return estimator.home[gamble.kills[0]]

    def worth(gamble: KillSequence) -> float:
        cost = max(-gamble.profit, 0.5) + _ARROWS_A_STEP * steps(gamble)
        return (1 + estimator.promise(gamble)) / cost**thrift

    cheapest = sorted(gambles, key=lambda gamble: (-gamble.profit, steps(gamble)))
    return max(cheapest[:_MOST_GAMBLES], key=worth)


class _Estimator:
    def __init__(self, memory: Memory) -> None:
        self._marks = memory.marks
        self.home = _steps_from_here(memory)
        self._xs, self._ys = _likely_extent(memory, 1), _likely_extent(memory, 1j)

    def promise(self, gamble: KillSequence) -> float:
        """Unseen cells behind its monsters, if all the unknown is floor. Far ones count less."""
        marks, total = self._marks, 0.0
        reached = set(gamble.kills)
        frontier = [(0, order, monster) for order, monster in enumerate(gamble.kills)]
        while frontier and len(reached) < _MOST_CELLS_BEYOND:
            steps, _, place = heappop(frontier)
            total += _PROMISE.get(marks.get(place), 0) * _FADING_A_STEP**steps
            for step in AROUND:
                near = place + step
                mark = marks.get(near)
                if mark == WALL or near in reached or near in self.home:
                    continue
                if int(near.real) in self._xs and int(near.imag) in self._ys:
                    reached.add(near)
                    cost = _STEPS_FOR_A_MONSTER if mark == MONSTER else 1
                    heappush(frontier, (steps + cost, len(reached), near))
        return total


def _steps_from_here(memory: Memory) -> dict[Place, int]:
    """To each cell that can be walked to, and to the monsters beside those."""
    steps, queue = {memory.here: 0}, [memory.here]
    for place in queue:
        for step in AROUND:
            near = place + step
            mark = memory.marks.get(near, WALL)
            if mark != WALL and near not in steps:
                steps[near] = steps[place] + 1
                if mark in CLEAR:
                    queue.append(near)
    return steps


def _likely_extent(memory: Memory, axis: Place) -> range:
    """The cave probably ends where the known floor does, unless floor runs on out of sight."""
    floor = [int((place / axis).real) for place, mark in memory.marks.items() if mark != WALL]
    openings = {int((place / axis).real) for place in memory.unexplored}
    low, high = min(floor) - 1, max(floor) + 1
    return range(
        low - _GUESSED_MARGIN * (low in openings), high + 1 + _GUESSED_MARGIN * (high in openings)
    )
